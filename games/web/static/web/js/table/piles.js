import { useRef } from "preact/hooks";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { cardName, colorName } from "../match/words.js";
import { Card, CardBack, ColorIcon } from "../ui/card.js";

const ARROW = "M-62-73A96 96 0 0 1 62-73m-3-11 3 11-11-1";

/** The last few cards seen on top, so that the pile looks played on. */
function useDiscards({ number, top, discard_count: count }) {
  const seen = useRef([]);
  const beneath = seen.current.filter((each) => each.number === number && each.count < count);
  seen.current = [...beneath.slice(-2), { number, count, card: top }];
  return seen.current;
}

export function Piles({ partija, onDraw }) {
  const { top, color, direction, draw_count, pending } = partija;
  const discards = useDiscards(partija);
  const way = t(`direction.${direction}`);
  return html`
    <div class=${classes("piles", color)}>
      <svg class=${classes("direction", direction < 0 && "reversed")} viewBox="-100 -100 200 200" aria-hidden="true">
        <path d=${ARROW} />
        <path d=${ARROW} transform="rotate(180)" />
      </svg>
      <div
        class=${classes("draw-pile", onDraw && "ready")}
        role="img"
        aria-label=${t("table.draw_pile", { count: draw_count })}
        onClick=${onDraw}
      >
        <${CardBack} /><span class="pile-count">${draw_count}</span>
      </div>
      <div class="discards" role="img" aria-label=${t("table.top", { card: cardName(top) })}>
        ${discards.map(
          ({ count, card }) =>
            html`<div key=${count} style=${{ rotate: `${((count * 11) % 25) - 12}deg` }}>
              <${Card} card=${card} />
            </div>`,
        )}
        ${pending?.count > 0 && html`<span class="pending-count">+${pending.count}</span>`}
      </div>
      <p class="active-color">
        ${color && html`<${ColorIcon} color=${color} />`}
        <span class="visually-hidden">${t("table.color")}: </span>${color ? colorName(color) : t("table.no_color")}
        <span class="visually-hidden">. ${t("table.direction", { direction: way })}</span>
      </p>
    </div>
  `;
}
