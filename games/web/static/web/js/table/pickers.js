// Choosing among the legal moves that differ only in colour or target.

import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { colorName, seatName } from "../match/words.js";
import { ColorIcon } from "../ui/card.js";
import { Dialog } from "../ui/dialog.js";
import { Avatar } from "../ui/match-parts.js";
import { arrowKeys } from "../ui/tabs.js";

export function ColorButtons({ moves, onPick }) {
  return moves.map(
    (move) => html`
      <button key=${move.color} class="button color-button ${move.color}" onClick=${() => onPick(move)}>
        <${ColorIcon} color=${move.color} />
        ${colorName(move.color)}
      </button>
    `,
  );
}

function TargetButtons({ match, moves, onPick }) {
  return moves.map(
    (move) => html`
      <button key=${move.target} class="button target-button" onClick=${() => onPick(move)}>
        <${Avatar} match=${match} seat=${move.target} />
        <span>
          ${seatName(match, move.target)}
          <small>${t("seat.cards", { count: match.seats[move.target].card_count })}</small>
        </span>
      </button>
    `,
  );
}

export function Picker({ match, moves, onPick, onClose }) {
  const [title, Buttons] = moves[0].color ? [t("pick.color"), ColorButtons] : [t("pick.target"), TargetButtons];
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <div class="picker" onKeyDown=${arrowKeys}><${Buttons} match=${match} moves=${moves} onPick=${onPick} /></div>
    <//>
  `;
}
