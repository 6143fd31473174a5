import { useState } from "preact/hooks";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { arranged } from "../match/cards.js";
import { cardName } from "../match/words.js";
import { Card } from "../ui/card.js";
import { arrowKeys } from "../ui/tabs.js";

/** As few rows as will do, of about equal length. */
const columns = (count, longestRow) => Math.ceil(count / Math.ceil(count / longestRow));

/** One tab stop, with arrow keys between the cards. The cards in `playable` are raised. */
export function Hand({ you, playable = [], marks = {}, onTurn, onPlay }) {
  const [position, setPosition] = useState(0);
  const cards = arranged(you.hand);
  const drawn = cards.findLast(({ card }) => card === you.drawn);
  return html`
    <div
      class=${classes("hand", onTurn && "on-turn")}
      style=${{ "--phone-columns": columns(cards.length, 11), "--wide-columns": columns(cards.length, 20) }}
      role="toolbar"
      aria-label=${t("hand.label", { count: cards.length })}
      data-hand=${you.seat}
      onKeyDown=${arrowKeys}
    >
      ${cards.map((held, index) => {
        const enabled = playable.includes(held.card);
        const name = cardName(held.card);
        const mark = marks[held.key];
        return html`
          <button
            key=${held.key}
            data-card=${held.card}
            aria-label=${held === drawn ? t("hand.just_drawn", { card: name }) : name}
            aria-description=${mark && (mark === "kept" ? t("plan.is_kept") : t("plan.place", { place: mark }))}
            aria-disabled=${!enabled}
            tabindex=${index === Math.min(position, cards.length - 1) ? 0 : -1}
            onFocus=${() => setPosition(index)}
            onClick=${() => onPlay?.(held.card)}
          >
            <${Card} card=${held.card} />
            ${held === drawn && html`<span class="fresh" aria-hidden="true" />`}
            ${mark && html`<span class=${classes("plan-mark", mark === "kept" && mark)} aria-hidden="true">${mark === "kept" ? t("plan.keep") : mark}</span>`}
          </button>
        `;
      })}
    </div>
  `;
}
