import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { seatName } from "../match/words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 196, 12, 150];
const LABELS = RIGHT + 28;
const LABEL_HEIGHT = 13;
const LONGEST_LABEL = 9;
const DASHES = ["", "7 4", "2 4"];

/** Heights for the lines' names: as near as can be to where the lines end, without overlapping. */
function spread(heights) {
  const placed = [];
  const lowestFirst = [...heights.keys()].sort((a, b) => heights[b] - heights[a]);
  let limit = BOTTOM;
  lowestFirst.forEach((seat, rank) => {
    const roomForTheRest = TOP + (heights.length - 1 - rank) * LABEL_HEIGHT;
    placed[seat] = Math.max(roomForTheRest, Math.min(heights[seat], limit));
    limit = placed[seat] - LABEL_HEIGHT;
  });
  return placed;
}

function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

/** `totals[n][seat]` is that seat's score after n partijas. A thread leads from each line to its name and score. */
export function Chart({ match, totals }) {
  const played = totals.length - 1;
  const highest = Math.max(10, ...totals.at(-1));
  const ceiling = match.rules.target <= highest * 4 ? Math.max(highest, match.rules.target) : highest;
  const x = (number) => LEFT + ((RIGHT - LEFT) * number) / played;
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * score) / ceiling;
  const labels = spread(totals.at(-1).map(y));
  const top = Math.min(ceiling, match.rules.target);
  const numbers = [...totals.keys()].filter((number) => number && number % Math.ceil(played / 8) === 0);
  return html`
    <svg class="chart" viewBox="0 0 310 172" role="img" aria-label=${t("scores.chart")}>
      ${[0, Math.round(top / 2), top].map(
        (score) => html`
          <path class=${score === match.rules.target ? "rule target" : "rule"} d="M${LEFT} ${y(score)}H${RIGHT}" />
          <text x=${LEFT - 6} y=${y(score) + 4} text-anchor="end">${score}</text>
        `,
      )}
      ${numbers.map((number) => html`<text x=${x(number)} y=${BOTTOM + 17} text-anchor="middle">${number}</text>`)}
      ${match.seats.map(
        ({ seat }) => html`
          <g class="line seat-${seat}">
            <polyline
              points=${totals.map((scores, number) => `${x(number)},${y(scores[seat])}`).join(" ")}
              stroke-dasharray=${DASHES[seat % 3]}
            />
            <circle cx=${RIGHT} cy=${y(totals.at(-1)[seat])} r="3.5" />
            <line x1=${RIGHT} y1=${y(totals.at(-1)[seat])} x2=${LABELS - 3} y2=${labels[seat]} />
            <text x=${LABELS} y=${labels[seat] + 4}>${totals.at(-1)[seat]} ${shortened(seatName(match, seat))}</text>
          </g>
        `,
      )}
    </svg>
  `;
}
