// What can be said of the player's moves while they are on their way, or when they cannot be made.

import { TURN_MOVES } from "./reducer.js";

export const isCall = ({ type }) => type === "call_uno" || type === "catch";

/** The turn move among those being sent that the table does not show yet. */
export const awaitedMove = ({ sending, view }) =>
  sending.find(({ type, version }) => TURN_MOVES.includes(type) && (view.last_move?.version ?? 0) <= version);

/** The problem code for a move that `legal_moves` does not offer. */
export function whyNot({ you, partija }, { type }) {
  if (type === "catch") return "late_catch";
  if (type === "call_uno") return you.hand.length === 1 ? "call_not_needed" : "no_call_now";
  if (partija.turn !== you.seat) return "wait_for_turn";
  return type === "play" ? "card_not_offered" : "move_not_offered";
}
