// The cards, drawn in SVG. Each colour has a shape of its own, so that colour vision is not needed.

import { html } from "../lib/html.js";
import { COLORS, readCard } from "../match/cards.js";

// Centred on 0,0 and about 80 across.
const SHAPES = {
  red: "M0-41 35 0 0 41-35 0z",
  yellow: "M0-33a33 33 0 1 0 .01 0z",
  green: "M0-43 36 24H-36z",
  blue: "M-28-28h56v56h-56z",
};
const SYMBOLS = {
  skip: "M0-15a15 15 0 1 0 .01 0zM-10 10 10-10",
  reverse: "M-13-8h25m-7-7 7 7-7 7M13 9h-25m7-7-7 7 7 7",
};
const NUMERALS = { draw2: "+2", "wild-draw4": "+4", wild: "" };
// Auseklis, the morning star of Latvian ornament.
const STAR = "M0-14 10-24v14h14L14 0l10 10H10v14L0 14-10 24V10h-14L-14 0l-10-10h14v-14z";

const Shape = ({ color, at }) => html`<path class="shape ${color}" d=${SHAPES[color]} transform=${at} />`;

function Mark({ face, at }) {
  if (face in SYMBOLS) return html`<path class="symbol" d=${SYMBOLS[face]} transform=${at} />`;
  const text = NUMERALS[face] ?? face;
  return html`<text class=${text.length > 1 ? "numeral long" : "numeral"} dy=".35em" transform=${at}>${text}</text>`;
}

const FOUR_PLACES = ["-1 -1", "1 -1", "1 1", "-1 1"].map((place) => place.split(" "));

function FourShapes({ x, y, size }) {
  return COLORS.map((color, index) => {
    const [across, down] = FOUR_PLACES[index];
    const at = `translate(${x + across * size * 42} ${y + down * size * 42 + (color === "green") * size * 8}) scale(${size})`;
    return html`<${Shape} color=${color} at=${at} />`;
  });
}

function Corner({ color, face, turned }) {
  return html`
    <g class="corner" transform=${turned ? "rotate(180 50 75)" : null}>
      <${Mark} face=${face} at=${`translate(${face in NUMERALS ? 23 : 19} 20) scale(.56)`} />
      ${color && !turned && html`<${Shape} color=${color} at="translate(17 43) scale(.17)" />`}
      ${face === "wild" && html`<${FourShapes} x=${20} y=${20} size=${0.12} />`}
    </g>
  `;
}

/** Only a picture: whatever holds it says the card's name. */
export function Card({ card }) {
  const { color, face } = readCard(card);
  return html`
    <svg class="card ${color ?? "wild"}" viewBox="0 0 100 150" aria-hidden="true">
      <rect class="face" x="2" y="2" width="96" height="146" rx="10" />
      ${
        color
          ? html`
              <g class="middle">
                <${Shape} color=${color} at="translate(50 80)" />
                <${Mark} face=${face} at="translate(50 80)" />
              </g>
            `
          : html`<${FourShapes} x=${50} y=${75} size=${0.42} />`
      }
      <${Corner} color=${color} face=${face} />
      <${Corner} color=${color} face=${face} turned />
    </svg>
  `;
}

export function CardBack() {
  return html`
    <svg class="card back" viewBox="0 0 100 150" aria-hidden="true">
      <rect class="face" x="2" y="2" width="96" height="146" rx="10" />
      <rect class="frame" x="12" y="12" width="76" height="126" rx="4" />
      <path class="star" d=${STAR} transform="translate(50 75) scale(1.15)" />
      <path class="star" d=${STAR} transform="translate(50 29) scale(.3)" />
      <path class="star" d=${STAR} transform="translate(50 121) scale(.3)" />
    </svg>
  `;
}

export function ColorIcon({ color }) {
  return html`<svg class="color-icon" viewBox="-46 -48 92 92" aria-hidden="true"><${Shape} color=${color} /></svg>`;
}
