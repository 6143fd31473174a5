// The seats around the piles. What goes beneath them (the hand, the result, the replay's controls) is its child.

import { useLayoutEffect, useRef } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { animate } from "./animate.js";
import { useDoubleTapGuard } from "./input.js";
import { PartijaNews } from "./news.js";
import { Piles } from "./piles.js";
import { Seat } from "./seat.js";

/** Clockwise from the viewer's seat at the bottom: up the left side, along the top, down the right. */
function placeSeats(match) {
  const count = match.seats.length;
  const own = match.you?.seat ?? 0;
  const others = Array.from({ length: count - 1 }, (_, index) => (own + 1 + index) % count);
  const side = [0, 0, 1, 1, 1, 1, 2, 2, 3, 3][others.length];
  const end = others.length - side;
  return { left: others.slice(0, side), top: others.slice(side, end), right: others.slice(end), bottom: [own] };
}

export function Table({ match, step, log = [], onScores, children }) {
  const table = useRef();
  const guard = useDoubleTapGuard();
  useLayoutEffect(() => {
    if (step) animate(table.current, step.events);
  }, [step?.events]);

  // The pile is a second, bigger button for the hand's own "Draw".
  const drawButton = () => table.current.querySelector("[data-move='draw']");
  const canDraw = match.you?.legal_moves.some(({ type }) => type === "draw");
  return html`
    <div class="table" ref=${table} data-version=${match.version} onClickCapture=${guard}>
      <section class="felt" data-seats=${match.seats.length} aria-label=${t("table.label")}>
        ${Object.entries(placeSeats(match)).map(
          ([side, seats]) => html`
            <div class="side ${side}">
              ${seats.map((seat) => html`<${Seat} key=${seat} match=${match} seat=${seat} step=${step} />`)}
            </div>
          `,
        )}
        <${Piles} partija=${match.partija} onDraw=${canDraw ? () => drawButton()?.click() : null} />
        ${match.status === "active" && onScores && html`<${PartijaNews} match=${match} log=${log} onScores=${onScores} />`}
      </section>
      ${children}
    </div>
  `;
}
