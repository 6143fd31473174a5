// Sides, in a match with partners. Each has a letter, so that colour is never the only sign.

import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { seatName } from "../match/words.js";
import { ActionButton } from "./feedback.js";

const letterOf = (side) => "ABCDE"[side];

export function SideBadge({ match, seat }) {
  const { side } = match.seats[seat];
  if (side === null) return null;
  const ours = side === match.seats[match.you?.seat]?.side;
  const words = ours && seat !== match.you.seat ? t("side.partner") : t("side.named", { letter: letterOf(side) });
  return html`<small class=${classes("side-badge", ours && "ours")}>${words}</small>`;
}

/** In the waiting room. Those who choose nothing fill the seats that are left. */
export function SideChoice({ match, onChoose }) {
  const button = (_, side) => {
    const seated = match.seats.filter((each) => each.side === side).map(({ seat }) => seat);
    const own = seated.includes(match.you.seat);
    const names = seated.map((seat) => seatName(match, seat)).join(" + ");
    return html`
      <${ActionButton} look=${own ? "light" : ""} aria-pressed=${own} act=${() => onChoose(side)}>
        ${t("side.named", { letter: letterOf(side) })}${names && `: ${names}`}
      <//>
    `;
  };
  return html`
    <p class="hint">${t("side.hint")}</p>
    <div class="row">${Array.from({ length: match.size / 2 }, button)}</div>
  `;
}
