// Cards, seats and log entries in words.

import { listOf, t } from "../lib/i18n.js";
import { timeLeft } from "../lib/time.js";
import { readCard } from "./cards.js";

export const colorName = (color) => t(`color.${color}`);

export function cardName(card) {
  const { color, face } = readCard(card);
  const name = /^\d$/.test(face) ? face : t(`face.${face}`);
  return color ? t("card.colored", { color: t(`card.${color}`), face: name }) : name;
}

export const playerName = (player) => player?.display_name ?? t("seat.deleted");

const BOT_NAMES = ["Lapsa", "Ezis", "Pūce", "Lācis", "Zaķis", "Vilks", "Bebrs", "Lūsis", "Alnis", "Ūdrs"];

export function seatName(match, number) {
  const { bot, player } = match.seats[number];
  if (player || !bot) return playerName(player);
  return BOT_NAMES[match.seats.slice(0, number).filter((seat) => seat.bot && !seat.player).length];
}

export const seatNames = (match, numbers) => listOf(numbers.map((number) => seatName(match, number)));

/** Those whom the match counts as won by: an absent seat's cards win nothing over those who stayed. */
export const winnersOf = ({ standings, result }) =>
  standings?.filter(({ rank }) => rank === 1).map(({ seat }) => seat) ?? result?.winners ?? [];

export function outcome(match) {
  if (!match.result) return t(`status.${match.status}`);
  const winners = winnersOf(match);
  if (match.result.reason === "time" && winners.length === match.seats.length) return t("result.draw");
  if (winners.includes(match.you?.seat)) return t(winners.length > 1 ? "result.you_share" : "result.you_won");
  return t("result.won", { names: seatNames(match, winners) });
}

/** A play with its choices: "Wild → blue", "red 7 → Anna". */
export function playName(match, { card, color, target }) {
  if (color && !readCard(card).color) return `${cardName(card)} → ${colorName(color)}`;
  return Number.isInteger(target) ? `${cardName(card)} → ${seatName(match, target)}` : cardName(card);
}

/** "Anna +23 · Bruno +5", of a partija that has ended. */
export const gainsOf = (match, { points }) =>
  points.flatMap((gain, seat) => (gain ? `${seatName(match, seat)} +${gain}` : [])).join(" · ");

const cardNames = (cards) => listOf(cards.map(cardName));

// Each gets the event, and a function that names a seat.
const SENTENCES = {
  dealt: ({ partija, dealer, top }, who) => t("log.dealt", { number: partija, name: who(dealer), card: cardName(top) }),
  turned_over: ({ top }) => t("log.turned_over", { card: cardName(top) }),
  played: (event, who, match) =>
    t(event.jump_in ? "log.jumped_in" : "log.played", { name: who(event.seat), card: playName(match, event) }),
  drew({ seat, count, cards }, who) {
    if (cards?.length) return t("log.drew_cards", { name: who(seat), cards: cardNames(cards) });
    return t(count ? "log.drew" : "log.drew_nothing", { name: who(seat), count });
  },
  reshuffled: () => t("log.reshuffled"),
  reversed: ({ direction }) => t("log.reversed", { direction: t(`direction.${direction}`) }),
  color_chosen: ({ seat, color }, who) => t("log.color_chosen", { name: who(seat), color: colorName(color) }),
  skipped: ({ seat }, who) => t("log.skipped", { name: who(seat) }),
  passed: ({ seat }, who) => t("log.passed", { name: who(seat) }),
  uno_called: ({ seat }, who) => t("log.uno_called", { name: who(seat) }),
  caught: ({ seat, by }, who) => t("log.caught", { name: who(seat), by: who(by) }),
  challenged({ seat, accused, honest, hand }, who) {
    const verdict = t(honest ? "log.challenge_lost" : "log.challenge_won", { name: who(seat), accused: who(accused) });
    return hand?.length ? `${verdict} ${t("log.hand_shown", { cards: cardNames(hand) })}` : verdict;
  },
  hands_moved: () => t("log.hands_moved"),
  resigned: ({ seat }, who) => t("log.resigned", { name: who(seat) }),
  partija_ended: ({ number, winner }, who) =>
    winner === null ? t("log.partija_blocked", { number }) : t("log.partija_won", { number, name: who(winner) }),
  match_ended: ({ status, result }, who, { standings }) =>
    result ? t("log.match_won", { names: listOf(winnersOf({ standings, result }).map(who)) }) : t(`ended.${status}`),
  seat_changed: ({ seat, status }, who) => status !== "resigned" && t(`log.seat_${status}`, { name: who(seat) }),
  time_given_back: ({ seat, seconds }, who) => t("log.time_given_back", { name: who(seat), time: timeLeft(seconds) }),
  pause_changed: ({ seat, paused }, who) => t(`log.paused_${paused ?? "no_more"}`, { name: who(seat) }),
};

/** `standIn` is the seat whose move a bot made in its player's place. What the move wins is still the player's. */
export function sentence(match, event, standIn = null) {
  const byBot = (seat) => seat === standIn && event.type !== "dealt" && !event.type.endsWith("_ended");
  const who = (seat) => (byBot(seat) ? t("log.stand_in", { name: seatName(match, seat) }) : seatName(match, seat));
  return SENTENCES[event.type]?.(event, who, match);
}

function standInOf(match, { by, seat }) {
  if (by !== "bot") return null;
  const { player, bot } = match.seats[seat];
  return player || !bot ? seat : null;
}

/** What happened in one entry of the log; "" if nothing that a player would care about. */
export function describe(match, entry) {
  if (entry.partija === null && entry.type !== "start") return ""; // In the lobby, seat numbers still shift.
  const sentences = entry.events.map((event) => sentence(match, event, standInOf(match, entry))).filter(Boolean);
  if (entry.by === "timeout") sentences.unshift(t("log.timeout", { name: seatName(match, entry.seat) }));
  if (entry.type === "extend") sentences.push(t("log.extended"));
  if (entry.by === "order") sentences.push(t("log.by_order"));
  if (entry.by === "admin") sentences.unshift(t("log.by_staff"));
  return sentences.join(" ");
}
