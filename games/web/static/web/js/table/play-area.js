// The hand and the buttons. All that they offer comes from `you.legal_moves`, and is sent as it came.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { isSlow } from "../match/options.js";
import { awaitedMove } from "../match/sending.js";
import { PlanBar } from "../plans/bar.js";
import { marksOf } from "../plans/status.js";
import { SaveError } from "../ui/save-error.js";
import { Hand } from "./hand.js";
import { shortcuts, useFocusKeeper } from "./input.js";
import { MoveButtons } from "./move-buttons.js";
import { Picker } from "./pickers.js";
import { Prompt } from "./prompt.js";

/** An order that plays the card would not know of the lit button, so from then on it makes the call itself. */
async function letOrdersCall({ id }) {
  const path = `/matches/${id}/orders`;
  const orders = await api.get(path);
  if (!orders.call_uno && (orders.only_card || orders.play_drawn || orders.jump_in)) {
    await api.patch(path, { call_uno: true });
  }
}

/** `plans` is from usePlan(), for a seat that is in play. */
export function PlayArea({ live, state, plans }) {
  const { view: match, sending } = state;
  const { you } = match;
  const area = useRef();
  const [picking, setPicking] = useState(null);
  const [armed, setArmed] = useState(false);
  const movesOf = (type) => you?.legal_moves.filter((move) => move.type === type) ?? [];
  const playsOf = (card) => movesOf("play").filter((move) => move.card === card);
  const choices = playsOf(picking);
  const held = you?.hand.length - (awaitedMove(state)?.type === "play" ? 1 : 0);

  useFocusKeeper(area);
  useLayoutEffect(() => void (you?.hand.length === 2 || setArmed(false)), [you?.hand.length]);
  useLayoutEffect(() => void (choices.length || setPicking(null)), [choices.length]);

  const calling = useAction(() => letOrdersCall(match));
  function arm(on) {
    setArmed(on);
    if (on) calling.run();
  }
  function play(move) {
    setPicking(null);
    live.send(armed && held === 2 ? { ...move, uno: true } : move);
  }
  function choose(card) {
    const plays = playsOf(card);
    if (plays.length > 1) setPicking(card);
    else if (plays.length) play(plays[0]);
    else live.refuse({ type: "play", card });
  }

  return html`
    <section
      class="play-area"
      ref=${area}
      tabindex="-1"
      aria-label=${t("hand.area")}
      data-sending=${sending.length > 0}
      onKeyDown=${shortcuts}
    >
      <${Prompt} live=${live} state=${state} />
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
          <${MoveButtons} ...${{ live, match, held, armed }} onArm=${arm} />
          <${SaveError} error=${calling.error} />
          ${(isSlow(match.clock) || plans.status?.plan || plans.status?.stopped) && html`<${PlanBar} match=${match} plans=${plans} />`}
        `
      }
      ${choices.length > 0 && html`<${Picker} match=${match} moves=${choices} onPick=${play} onClose=${() => setPicking(null)} />`}
    </section>
  `;
}
