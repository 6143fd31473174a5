import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { rematch } from "../api/seating.js";
import { useLoad, usePulse } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { outcome, winnersOf } from "../match/words.js";
import { SeatLink } from "../people/links.js";
import { ActionButton } from "../ui/feedback.js";
import { Avatar } from "../ui/match-parts.js";

const CHECK_MS = 10_000;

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

/** Asks for a rematch, or offers what can still be done about the one that was asked for. */
function Rematch({ match }) {
  const [settled, setSettled] = useState(false);
  const [checks] = usePulse(match.rematch && !settled ? CHECK_MS : null);
  const next = useLoad(async () => match.rematch && api.get(`/matches/${match.rematch}`), [match.rematch, checks]);
  const status = next.data?.status;
  const leftOut = next.error?.code === "not_found"; // Until that rematch is cancelled, the server refuses this player.
  useEffect(() => setSettled(!!next.data?.ended_at), [status]);

  if (leftOut) return null;
  if (status && status !== "waiting" && status !== "cancelled") {
    const running = status === "active";
    return html`<a class=${classes("button", running && "primary")} href="/m/${next.data.id}">${t(running ? "result.to_rematch" : "result.rematch_result")}</a>`;
  }
  const playAgain = async () => go(`/m/${(await rematch(match)).id}`);
  return html`<${ActionButton} look="primary" act=${playAgain}>${t(status === "waiting" ? "result.join_rematch" : "result.rematch")}<//>`;
}

export function Result({ match, onReplay }) {
  const heading = useRef();
  const winners = winnersOf(match);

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
        ${match.you && html`<${Rematch} match=${match} />`}
        <button class="button" onClick=${onReplay}>${t("replay.open")}</button>
      </div>
    </section>
  `;
}
