// view + events -> view. It knows no rules: each event says all that changed.
// It leaves `legal_moves` empty and `tag` stale: only the server can tell those. This module imports nothing.

/** The view after one entry of the log. Neither argument is changed. */
export function applyEntry(view, entry) {
  const next = structuredClone(view);
  next.version = entry.version;
  next.updated_at = entry.at;
  if (TURN_MOVES.includes(entry.type)) next.last_move = structuredClone(entry);
  if (entry.events.some(({ type }) => type === "match_ended")) next.ended_at = entry.at;
  if (next.you) next.you.legal_moves = [];
  for (const event of entry.events) EVENTS[event.type]?.(next, structuredClone(event));
  return next;
}

export const TURN_MOVES = ["play", "draw", "pass", "accept", "challenge", "choose_color", "timeout"];
const NO_TURN = { turn: null, phase: null, pending: null, exposed: null, deadline: null };

const ownSeat = (view, seat) => (view.you?.seat === seat ? view.you : null);

function dropInvitation(view, { invitation }) {
  if (invitation !== null) view.invited.splice(invitation, 1);
}

function setHands(view, { card_counts, hand }) {
  view.seats.forEach((seat, number) => (seat.card_count = card_counts[number]));
  if (view.you && hand) view.you.hand = hand;
}

function setScores(view, { scores }) {
  view.seats.forEach((seat, number) => (seat.score = scores[number]));
}

// Each changes the copy that it is given. Events that only tell a story (skipped, caught …) need nothing here.
const EVENTS = {
  joined(view, { seat, player, bot, bank_seconds, invitation }) {
    const fresh = { side: null, status: "playing", score: 0, card_count: 0, paused: null };
    view.seats.push({ seat, player, bot, bank_seconds, ...fresh });
    dropInvitation(view, { invitation });
  },
  invited: (view, { player }) => view.invited.push(player),
  declined: dropInvitation,
  left(view, { seat }) {
    view.seats.splice(seat, 1);
    view.seats.forEach((each, number) => (each.seat = number));
    if (ownSeat(view, seat)) Object.assign(view, { you: null, join_code: null });
    else if (view.you?.seat > seat) view.you.seat -= 1;
  },
  luck_set(view, { luck }) {
    if (view.you && luck !== undefined) view.you.luck = luck;
  },
  started: (view, { size, rated = view.rated }) =>
    Object.assign(view, { status: "active", size, rated, invited: [], join_code: null }),
  side_chosen: (view, { seat, side }) => (view.seats[seat].side = side),
  reseated(view, { order, sides }) {
    view.seats = order.map((before, seat) => ({ ...view.seats[before], seat, side: sides[seat] }));
    if (view.host !== null) view.host = order.indexOf(view.host);
    if (view.you) view.you.seat = order.indexOf(view.you.seat);
  },

  dealt(view, event) {
    const { partija: number, dealer, top, color, direction, draw_count, discard_count } = event;
    const deadline = view.partija?.deadline ?? null;
    view.partija = { ...NO_TURN, number, dealer, top, color, direction, draw_count, discard_count, deadline };
    setHands(view, event);
    setScores(view, event);
  },
  turned_over: (view, { top, color }) => Object.assign(view.partija, { top, color }),
  played(view, { seat, card, color }) {
    const hand = ownSeat(view, seat)?.hand;
    hand?.splice(hand.indexOf(card), 1);
    view.seats[seat].card_count -= 1;
    Object.assign(view.partija, { top: card, color, discard_count: view.partija.discard_count + 1 });
  },
  drew(view, { seat, count, cards = [] }) {
    ownSeat(view, seat)?.hand.push(...cards);
    view.seats[seat].card_count += count;
    view.partija.draw_count -= count;
  },
  reshuffled(view, { count }) {
    view.partija.discard_count -= count;
    view.partija.draw_count += count;
  },
  reversed: (view, { direction }) => (view.partija.direction = direction),
  color_chosen: (view, { color }) => (view.partija.color = color),
  hands_moved: setHands,
  resigned(view, { seat, count }) {
    ownSeat(view, seat)?.hand.splice(0);
    Object.assign(view.seats[seat], { status: "resigned", card_count: 0 });
    view.partija.draw_count += count;
  },
  turn(view, { seat, phase, pending, exposed, drawn = null }) {
    Object.assign(view.partija, { turn: seat, phase, pending, exposed });
    if (view.you) view.you.drawn = drawn;
  },
  partija_ended: setScores,
  match_ended(view, { status, result }) {
    Object.assign(view, { status, result, rated: false, invited: [], join_code: null });
    view.seats.forEach((seat) => (seat.paused = null));
    if (view.partija) Object.assign(view.partija, NO_TURN);
    if (view.you) view.you.drawn = null;
  },
  ranked: (view, { standings, rated }) => Object.assign(view, { standings, rated }),
  called_off: (view, { reason }) => (view.end_reason = reason),

  deadline_set: (view, { deadline }) => view.partija && (view.partija.deadline = deadline),
  bank_spent: (view, { seat, bank_seconds }) => (view.seats[seat].bank_seconds = bank_seconds),
  pause_changed: (view, { seat, paused }) => (view.seats[seat].paused = paused),
  seat_changed: (view, { seat, status }) => (view.seats[seat].status = status),
  player_changed(view, { seat, invitation, player }) {
    if (seat !== null) view.seats[seat].player = player;
    if (invitation !== null) view.invited[invitation] = player;
  },
  rematch_made: (view, { match_id }) => (view.rematch = match_id),
};
