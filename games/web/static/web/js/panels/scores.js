// The score sheet: totals, their chart, and the cards left at the end of each partija.

import { useEffect } from "preact/hooks";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { listOf, t } from "../lib/i18n.js";
import { arranged } from "../match/cards.js";
import { ruleValue } from "../match/options.js";
import { cardName, seatName, sentence } from "../match/words.js";
import { SeatLink } from "../people/links.js";
import { Card } from "../ui/card.js";
import { Loaded } from "../ui/feedback.js";
import { Avatar } from "../ui/match-parts.js";
import { Chart } from "./chart.js";

/** Each seat's score before the first partija and after each. Counted back from now: a sandbox may start above 0. */
function history(match, partijas) {
  const totals = [match.seats.map(({ score }) => score)];
  for (const { points } of partijas.toReversed()) totals.unshift(totals[0].map((score, seat) => score - points[seat]));
  return totals;
}

function Sheet({ match, partija, open }) {
  return html`
    <details open=${open}>
      <summary>${sentence(match, { type: "partija_ended", ...partija })}</summary>
      <table class="sheet">
        <thead class="visually-hidden">
          <tr>
            ${["leaders.player", "scores.cards_left", "scores.points"].map((key) => html`<th scope="col">${t(key)}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${partija.hands.map(
            (hand, seat) => html`
              <tr>
                <th scope="row">${seatName(match, seat)}</th>
                <td>
                  <span class="small-cards">${arranged(hand).map(({ card }) => html`<${Card} card=${card} />`)}</span>
                  <span class="visually-hidden">${listOf(hand.map(cardName))}</span>
                </td>
                <td><strong>+${partija.points[seat]}</strong></td>
              </tr>
            `,
          )}
        </tbody>
      </table>
    </details>
  `;
}

export function Scores({ match }) {
  const scores = match.seats.map(({ score }) => score).join();
  const list = usePages(`/matches/${match.id}/partijas?limit=500`, [match.partija.number, match.status, scores]);
  useEffect(() => void (list.data?.next && list.more()), [list.data?.next]);

  function sheets({ results }) {
    const ended = results.filter(({ status }) => status === "finished").sort((a, b) => a.number - b.number);
    if (!ended.length) return html`<p class="empty">${t("scores.none")}</p>`;
    return html`
      <${Chart} match=${match} totals=${history(match, ended)} />
      ${ended.reverse().map((partija, index) => html`<${Sheet} key=${partija.number} match=${match} partija=${partija} open=${!index} />`)}
    `;
  }
  return html`
    <p class="hint">${ruleValue("scoring", match.rules.scoring)}. ${t(`scores.${match.rules.scoring}`, match.rules)}</p>
    <ul class="roster">
      ${match.seats.map(
        ({ seat, score }) =>
          html`<li>
            <${Avatar} match=${match} seat=${seat} /> <span><${SeatLink} match=${match} seat=${seat} /></span> <b>${score}</b>
          </li>`,
      )}
    </ul>
    <${Loaded} from=${list}>${sheets}<//>
  `;
}
