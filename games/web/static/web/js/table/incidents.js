// What the table itself does not show: a challenge's verdict, a catch, a timeout, an outage.
// It stays up until the player next moves.

import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { arranged } from "../match/cards.js";
import { seatName, sentence } from "../match/words.js";
import { Card } from "../ui/card.js";

function incidentsOf({ by, seat, events }) {
  if (by === "timeout") return [{ type: "timeout", seat }];
  return events.filter(({ type }) => ["challenged", "caught", "time_given_back"].includes(type));
}

/** The latest in this partija since the player's last move; but one that befell them comes first. */
export function latestIncident({ you, partija }, log) {
  if (!you) return null;
  const all = log.filter((entry) => entry.version >= you.since && entry.partija === partija.number).flatMap(incidentsOf);
  return all.findLast(({ seat, accused }) => seat === you.seat || accused === you.seat) ?? all.at(-1);
}

function words(match, event) {
  if (event.type !== "timeout") return sentence(match, { ...event, hand: null });
  return event.seat === match.you.seat ? t("turn.missed") : t("log.timeout", { name: seatName(match, event.seat) });
}

/** A screen reader has heard it already, with the hand in words. */
export function Incident({ match, event }) {
  const cards = arranged(event.hand ?? []).map(({ card }) => html`<${Card} card=${card} />`);
  return html`
    <span class="incident" aria-hidden="true">
      ${words(match, event)} ${cards.length > 0 && html`<span class="small-cards">${cards}</span>`}
    </span>
  `;
}
