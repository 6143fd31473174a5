import { useEffect, useRef } from "preact/hooks";
import { rematch } from "../api/seating.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { outcome, seatName } from "../match/words.js";
import { ActionButton } from "../ui/feedback.js";
import { Avatar } from "../ui/match-parts.js";

export function Result({ match, onReplay }) {
  const heading = useRef();
  const winners = match.result?.winners ?? [];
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
          ${match.result ? t(`result.${match.result.reason}`, match.rules) : t(`ended.${match.status}`)}
        </p>
      </div>
      <ul class="standings">
        ${match.seats
          .toSorted((a, b) => winners.includes(b.seat) - winners.includes(a.seat))
          .map(
            ({ seat, score }) => html`
              <li class=${winners.includes(seat) ? "winner" : null}>
                <${Avatar} match=${match} seat=${seat} /> <span>${seatName(match, seat)}</span>
                <strong>${score}</strong>
              </li>
            `,
          )}
      </ul>
      <div class="row">
        ${match.you && html`<${ActionButton} look="primary" act=${playAgain}>${t(match.rematch ? "result.join_rematch" : "result.rematch")}<//>`}
        <button class="button" onClick=${onReplay}>${t("replay.open")}</button>
      </div>
    </section>
  `;
}
