// The line above the hand: whose turn it is, what is pending, and what can be done about it.

import { api, reachable } from "../api/client.js";
import { classes, html } from "../lib/html.js";
import { listOf, t } from "../lib/i18n.js";
import { useStore } from "../lib/store.js";
import { describe, seatName } from "../match/words.js";
import { Card } from "../ui/card.js";
import { ActionButton, explain } from "../ui/feedback.js";
import { Countdown } from "../ui/match-parts.js";
import { Incident, latestIncident } from "./incidents.js";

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

function absenceWords({ you, clock }, log) {
  const byStaff = log.findLast(({ type, seat }) => type === "absent" && seat === you.seat)?.by === "admin";
  return t(`absent.${byStaff ? "staff" : clock.on_absence}`);
}

/** The one thing that the player most needs to know. */
function Detail({ state: { view: match, log, sending, refusal }, absent, onTurn }) {
  const online = useStore(reachable);
  if (sending.length && !online) return html`<span class="refusal">${t("move.retrying")}</span>`;
  if (refusal) return html`<span class="refusal">${explain(refusal)}</span>`;
  if (absent) return html`<span role="alert">${absenceWords(match, log)}</span>`;
  const words = advice(match, onTurn);
  const incident = latestIncident(match, log);
  if (incident) {
    const urgent = match.partija.pending || (!onTurn && match.you.legal_moves.some(({ type }) => type === "play"));
    return html`<${Incident} match=${match} event=${incident} />${urgent && html`<span>${words}</span>`}`;
  }
  if (words) return html`<span>${words}</span>`;
  // A screen reader has heard the latest move already.
  const latest = log.findLast((entry) => describe(match, entry));
  return latest && html`<span class="latest" aria-hidden="true">${describe(match, latest)}</span>`;
}

export function Prompt({ live, state }) {
  const { view: match, offset, sending } = state;
  const { turn, deadline } = match.partija;
  const onTurn = turn === match.you?.seat;
  const absent = match.seats[match.you?.seat]?.status === "absent";
  const reclaim = async () => live.receive({ match: await api.post(`/matches/${match.id}/reclaim`) });
  return html`
    <div class=${classes("prompt", onTurn && "on-turn", absent && "absent")}>
      <span class="top-again" aria-hidden="true"><${Card} card=${match.partija.top} /></span>
      <p role="status">
        <strong>${onTurn ? t("turn.yours") : t("turn.other", { name: seatName(match, turn) })}</strong>
        ${" "}${sending.length > 0 && html`<small class="sending" aria-hidden="true">${t("move.sending")}</small>`}
        <${Detail} state=${state} absent=${absent} onTurn=${onTurn} />
      </p>
      ${deadline && (onTurn || !absent) && html`<${Countdown} deadline=${deadline} offset=${offset} />`}
      ${absent && html`<${ActionButton} look="primary" act=${reclaim}>${t("absent.reclaim")}<//>`}
    </div>
  `;
}
