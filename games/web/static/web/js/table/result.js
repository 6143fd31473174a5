import { useEffect, useRef } from "preact/hooks";
import { rematch } from "../api/seating.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { outcome, winnersOf } from "../match/words.js";
import { SeatLink } from "../people/links.js";
import { ActionButton } from "../ui/feedback.js";
import { Avatar } from "../ui/match-parts.js";

const signed = (number) => (number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "±0");

function Standings({ match, winners }) {
  const rows = match.standings ?? match.seats.toSorted((a, b) => winners.includes(b.seat) - winners.includes(a.seat));
  return html`
    <ol class="standings">
      ${rows.map(({ seat, rank, rating_change = null }) => {
        const { score, status } = match.seats[seat];
        return html`
          <li class=${winners.includes(seat) ? "winner" : null}>
            ${rank && html`<span class="place">${rank}.</span>`} <${Avatar} match=${match} seat=${seat} />
            <span><${SeatLink} match=${match} seat=${seat} /></span> ${status !== "playing" && html`<small>${t(`seat.${status}`)}</small>`}
            <strong>${score}</strong>
            ${rating_change !== null && html`<small class="change">${t("result.rating", { change: signed(rating_change) })}</small>`}
          </li>
        `;
      })}
    </ol>
  `;
}

export function Result({ match, onReplay }) {
  const heading = useRef();
  const winners = winnersOf(match);
  const playAgain = async () => go(`/m/${(await rematch(match)).id}`);

  // The hand has gone, and the focus with it.
  useEffect(
    () => void (document.activeElement === document.body && heading.current.focus({ preventScroll: true })),
    [],
  );

  return html`
    <section class=${classes("result", winners.includes(match.you?.seat) && "won")}>
      <div>
        <h2 ref=${heading} tabindex="-1">${outcome(match)}</h2>
        <p class="hint">
          ${match.result ? t(`result.${match.result.reason}`, match.rules) : t(`ended.${match.end_reason ?? match.status}`)}
        </p>
      </div>
      <${Standings} match=${match} winners=${winners} />
      ${match.standings && !match.rated && html`<p class="hint">${t("result.unrated")}</p>`}
      <div class="row">
        ${match.you && html`<${ActionButton} look="primary" act=${playAgain}>${t(match.rematch ? "result.join_rematch" : "result.rematch")}<//>`}
        <button class="button" onClick=${onReplay}>${t("replay.open")}</button>
      </div>
    </section>
  `;
}
