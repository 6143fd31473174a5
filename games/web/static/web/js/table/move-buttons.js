// The buttons beneath the hand. Each keeps its place whether or not its move is on offer, so none comes under a finger.

import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { isCall } from "../match/sending.js";
import { seatName } from "../match/words.js";
import { ColorButtons } from "./pickers.js";

const KEYS = { draw: "D", pass: "P", accept: "A", challenge: "H", catch: "C" };

const offers = (match, type) => match.you.legal_moves.filter((move) => move.type === type);

function label({ partija: { pending } }, type) {
  if (type === "accept") return pending.count ? t("move.accept", { count: pending.count }) : t("move.accept_skip");
  return t(type === "catch" ? "move.catch_short" : `move.${type}`);
}

function MoveButton({ live, match, type }) {
  const [move] = offers(match, type);
  const catches = move && type === "catch";
  return html`
    <button
      class=${classes("button", type, move && (catches ? "alarm" : "light"))}
      data-move=${move?.type}
      aria-label=${catches ? t("move.catch", { name: seatName(match, match.partija.exposed) }) : null}
      aria-keyshortcuts=${KEYS[type]}
      aria-disabled=${!move}
      onClick=${() => (move || isCall({ type }) ? live.send(move ?? { type }) : live.refuse({ type }))}
    >
      <span>${label(match, type)}</span> <kbd aria-hidden="true">${KEYS[type]}</kbd>
    </button>
  `;
}

/** With two cards it arms the call, which then rides on the play. After a play without it, it calls late. */
function UnoButton({ live, match, held, armed, onArm }) {
  const [late] = offers(match, "call_uno");
  const arms = !late && held === 2;
  return html`
    <button
      class=${classes("button uno", late && "alarm")}
      aria-keyshortcuts="U"
      aria-pressed=${late ? null : armed}
      aria-disabled=${!late && !arms && held === match.you.hand.length}
      title=${t("move.uno_hint")}
      onClick=${() => (arms ? onArm(!armed) : live.send({ type: "call_uno" }))}
    >
      UNO! <kbd aria-hidden="true">U</kbd>
    </button>
  `;
}

/** `held` is how many cards the player has once the play that is on its way has been made. */
export function MoveButtons({ live, match, held, armed, onArm }) {
  const calls = match.rules.uno_penalty > 0;
  const colors = offers(match, "choose_color");
  const either = (usual, answer) => (offers(match, answer).length ? answer : usual);
  const button = (type) => html`<${MoveButton} key=${type} ...${{ live, match, type }} />`;
  return html`
    <div class="moves">
      ${calls && button("catch")}
      <div class="turn-moves">
        ${
          colors.length
            ? html`<${ColorButtons} moves=${colors} onPick=${(move) => live.send(move)} />`
            : [either("draw", "accept"), either("pass", "challenge")].map(button)
        }
      </div>
      ${calls && html`<${UnoButton} ...${{ live, match, held, armed, onArm }} />`}
    </div>
  `;
}
