// The line above the hand: whose turn it is, what is pending, and what can be done about it.

import { classes, html } from "../lib/html.js";
import { listOf, t } from "../lib/i18n.js";
import { describe, seatName } from "../match/words.js";
import { explain } from "../ui/feedback.js";
import { Countdown } from "../ui/match-parts.js";

function pendingWords(match) {
  const { kind, count, by } = match.partija.pending;
  return t(kind === "skip" ? "pending.skip" : "pending.draw", { count, name: seatName(match, by) });
}

function advice(match, onTurn) {
  const offered = new Set(match.you?.legal_moves.map(({ type }) => type));
  const { phase, pending, turn } = match.partija;
  if (onTurn) {
    const ways = ["play", "challenge", "accept", "draw", "pass", "choose_color"].filter((type) => offered.has(type));
    const words = ways.map((type) => t(type === "play" ? `way.play.${phase}` : `way.${type}`));
    const choice = words.length ? t("way.you_can", { ways: listOf(words, "disjunction") }) : "";
    return pending ? `${pendingWords(match)} ${choice}` : choice;
  }
  if (offered.has("play")) return t("way.jump_in");
  if (pending) return pendingWords(match);
  if (match.seats[turn].paused) return t(`turn.${match.seats[turn].paused}`);
  if (!match.you) return t("turn.watching");
  return match.seats[match.you.seat].status === "resigned" ? t("turn.resigned") : "";
}

export function Prompt({ state: { view: match, log, offset, refusal } }) {
  const { turn, deadline } = match.partija;
  const onTurn = turn === match.you?.seat;
  const words = refusal ? explain(refusal) : advice(match, onTurn);
  // With nothing to advise it tells the latest move, which a screen reader has heard already.
  const latest = log.findLast((entry) => describe(match, entry));
  return html`
    <div class=${classes("prompt", onTurn && "on-turn")}>
      <p role="status">
        <strong>${onTurn ? t("turn.yours") : t("turn.other", { name: seatName(match, turn) })}</strong>
        ${" "}<span class=${refusal ? "refusal" : null}>${words}</span>
        ${!words && latest && html`<span class="latest" aria-hidden="true">${describe(match, latest)}</span>`}
      </p>
      ${deadline && html`<${Countdown} deadline=${deadline} offset=${offset} />`}
    </div>
  `;
}
