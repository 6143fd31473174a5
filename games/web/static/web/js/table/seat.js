import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { timeLeft } from "../lib/time.js";
import { seatName } from "../match/words.js";
import { SeatLink } from "../people/links.js";
import { Avatar } from "../ui/match-parts.js";
import { SideBadge } from "../ui/sides.js";

const MOST_SHOWN = 9;

// Events that get a speech bubble at their seat.
const EXCLAIMED = ["uno_called", "caught", "challenged", "skipped", "passed"];

function exclamation(seat, step) {
  const own = step?.events.filter((event) => event.seat === seat) ?? [];
  return (
    EXCLAIMED.find((type) => own.some((event) => event.type === type)) ??
    (own.some((event) => event.jump_in) && "jumped_in")
  );
}

function HeldCards({ count }) {
  const held = (_, index) => html`<span class="held" style=${{ "--from-middle": index - (count - 1) / 2 }} />`;
  return Array.from({ length: count }, held);
}

export function Seat({ match, seat, step }) {
  const { status, score, card_count, bot, paused, bank_seconds } = match.seats[seat];
  const onTurn = match.partija.turn === seat;
  const said = exclamation(seat, step);
  const notes = [
    status !== "playing" && t(`seat.${status}`),
    paused && t(`seat.${paused}`),
    match.clock.bank_seconds > 0 && t("seat.bank", { time: timeLeft(bank_seconds) }),
  ];
  return html`
    <div class=${classes("seat", status, onTurn && "on-turn", card_count === 1 && "last-card")} data-seat=${seat}>
      <span class="seat-picture">
        <${HeldCards} count=${Math.min(card_count, MOST_SHOWN)} />
        <${Avatar} match=${match} seat=${seat} />
        <span class="seat-count" aria-hidden="true">${card_count}</span>
      </span>
      <span class="seat-text">
        <strong class="seat-name" title=${seatName(match, seat)}><${SeatLink} match=${match} seat=${seat} tabindex="-1" /></strong>
        <span class="visually-hidden">${t("seat.cards", { count: card_count })}. ${onTurn && t("seat.on_turn")}</span>
        <${SideBadge} match=${match} seat=${seat} />
        <small class="seat-score">${t("seat.points", { count: score })}</small>
        ${bot && html`<small class="seat-level">${t(`bot.${bot}`)}</small>`}
        ${notes.filter(Boolean).map((note) => html`<small>${note}</small>`)}
      </span>
      ${said && html`<span key=${step.version} class="bubble" aria-hidden="true">${t(`bubble.${said}`)}</span>`}
    </div>
  `;
}
