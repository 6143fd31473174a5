// The hand and the buttons. All that they offer comes from `you.legal_moves`, and is sent as it came.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { isSlow } from "../match/options.js";
import { seatName } from "../match/words.js";
import { PlanBar } from "../plans/bar.js";
import { marksOf } from "../plans/status.js";
import { Alert } from "../ui/feedback.js";
import { Hand } from "./hand.js";
import { shortcuts, useFocusKeeper } from "./input.js";
import { ColorButtons, Picker } from "./pickers.js";
import { Prompt } from "./prompt.js";

const KEYS = { draw: "D", pass: "P", accept: "A", challenge: "H", catch: "C" };

function moveLabel(match, type) {
  const { pending, exposed } = match.partija;
  if (type === "accept") return pending.count ? t("move.accept", { count: pending.count }) : t("move.accept_skip");
  return type === "catch" ? t("move.catch", { name: seatName(match, exposed) }) : t(`move.${type}`);
}

function MoveButtons({ match, send }) {
  return match.you.legal_moves
    .filter(({ type }) => type in KEYS)
    .map(
      (move) => html`
        <button
          key=${move.type}
          class="button ${move.type === "catch" ? "alarm" : "light"}"
          data-move=${move.type}
          aria-keyshortcuts=${KEYS[move.type]}
          onClick=${() => send(move)}
        >
          <span>${moveLabel(match, move.type)}</span> <kbd aria-hidden="true">${KEYS[move.type]}</kbd>
        </button>
      `,
    );
}

/** With two cards it arms the call, which then rides on the play. After a play without it, it calls late. */
function UnoButton({ you, armed, onArm, send }) {
  const late = you.legal_moves.find(({ type }) => type === "call_uno");
  const enabled = late || you.hand.length === 2;
  return html`
    <button
      class="button uno ${late ? "alarm" : ""}"
      aria-keyshortcuts="U"
      aria-pressed=${late ? null : armed}
      aria-disabled=${!enabled}
      title=${t("move.uno_hint")}
      onClick=${() => enabled && (late ? send(late) : onArm(!armed))}
    >
      UNO! <kbd aria-hidden="true">U</kbd>
    </button>
  `;
}

/** An order that plays the card would not know of the lit button, so from then on it makes the call itself. */
async function letOrdersCall({ id, version }) {
  const path = `/matches/${id}/orders`;
  const orders = await api.get(path);
  if (!orders.call_uno && (orders.only_card || orders.play_drawn || orders.jump_in)) {
    await api.put(path, { ...orders, call_uno: true, version });
  }
}

/** `plans` is from usePlan(), for a seat that is in play. */
export function PlayArea({ state, send, plans }) {
  const { view: match, sending } = state;
  const { you } = match;
  const area = useRef();
  const [picking, setPicking] = useState(null);
  const [armed, setArmed] = useState(false);
  const movesOf = (type) => you?.legal_moves.filter((move) => move.type === type) ?? [];
  const playsOf = (card) => movesOf("play").filter((move) => move.card === card);
  const choices = playsOf(picking);

  useFocusKeeper(area);
  useLayoutEffect(() => setArmed(false), [you?.hand.length]);
  useLayoutEffect(() => void (choices.length || setPicking(null)), [choices.length]);

  const calling = useAction(() => letOrdersCall(match));
  function arm(on) {
    setArmed(on);
    if (on) calling.run();
  }
  function play(move) {
    setPicking(null);
    send(armed ? { ...move, uno: true } : move);
  }
  const choose = (card) => (playsOf(card).length > 1 ? setPicking(card) : play(playsOf(card)[0]));

  return html`
    <section
      class="play-area"
      ref=${area}
      tabindex="-1"
      aria-label=${t("hand.area")}
      data-sending=${sending}
      onKeyDown=${shortcuts}
    >
      <${Prompt} state=${state} />
      ${
        plans &&
        html`
          <${Hand}
            you=${you}
            playable=${movesOf("play").map(({ card }) => card)}
            marks=${marksOf(plans.status)}
            onTurn=${match.partija.turn === you.seat}
            onPlay=${choose}
          />
          <div class="moves">
            <div class="row">
              <${MoveButtons} match=${match} send=${send} />
              <${ColorButtons} moves=${movesOf("choose_color")} onPick=${send} />
            </div>
            ${match.rules.uno_penalty > 0 && html`<${UnoButton} you=${you} armed=${armed} onArm=${arm} send=${send} />`}
          </div>
          <${Alert} error=${calling.error} />
          ${(isSlow(match.clock) || plans.status?.plan || plans.status?.stopped) && html`<${PlanBar} match=${match} plans=${plans} />`}
        `
      }
      ${choices.length > 0 && html`<${Picker} match=${match} moves=${choices} onPick=${play} onClose=${() => setPicking(null)} />`}
    </section>
  `;
}
