// Names that lead to their player's page.

import { html } from "../lib/html.js";
import { playerName, seatName } from "../match/words.js";

/** With `match`, a report made from that page names the match. */
export function PlayerLink({ player, match, tabindex, children = playerName(player) }) {
  if (!player) return children;
  return html`<a class="player-link" tabindex=${tabindex} href=${`/p/${player.id}${match ? `?match=${match.id}` : ""}`}>${children}</a>`;
}

/** Around the felt `tabindex` is -1, so that Tab goes straight to the hand. The scores have the same links. */
export function SeatLink({ match, seat, tabindex }) {
  return html`<${PlayerLink} player=${match.seats[seat].player} ...${{ match, tabindex }}>${seatName(match, seat)}<//>`;
}
