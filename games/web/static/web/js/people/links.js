// Names that lead to their player's page.

import { html } from "../lib/html.js";
import { playerName, seatName } from "../match/words.js";

/** With `match`, a report made from that page names the match. */
export function PlayerLink({ player, match, children = playerName(player) }) {
  if (!player) return children;
  return html`<a class="player-link" href=${`/p/${player.id}${match ? `?match=${match.id}` : ""}`}>${children}</a>`;
}

export function SeatLink({ match, seat }) {
  return html`<${PlayerLink} player=${match.seats[seat].player} match=${match}>${seatName(match, seat)}<//>`;
}
