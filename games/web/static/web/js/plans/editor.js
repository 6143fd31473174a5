// Ranking the hand. Nothing is sent until the player says so, and the server says which choices a card has.

import { useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { cardName, colorName, seatName } from "../match/words.js";
import { Card } from "../ui/card.js";
import { Dialog } from "../ui/dialog.js";
import { ActionButton } from "../ui/feedback.js";
import { Select } from "../ui/forms.js";
import { Sortable } from "../ui/sortable.js";
import { keyed } from "./status.js";

const SUGGESTED = { cards: [], keep: [], turns: null, wake_at: 1, draw4: "accept" };
const SETTINGS = { wake_at: [1, 2, 3, 0], turns: [null, 1, 2, 3, 5, 10], draw4: ["accept", "challenge", "ask"] };

function settingWords(name, value) {
  if (name === "draw4") return t(`order.draw4.${value}`);
  return value ? t(`plan.${name}.count`, { count: value }) : t(`plan.${name}.never`);
}

/** The hand as it is now: the cards that the player has placed, and then any that have come since. */
function merged(placed, ranking) {
  const held = keyed(ranking);
  const among = (rows) => (row) => rows.some(({ key }) => key === row.key);
  return [...placed.filter(among(held)), ...held.filter((row) => !among(placed)(row))];
}

function Choice({ match, row, choices, onChange }) {
  if (!choices.length) return null;
  const chosen = choices.findIndex(({ color, target }) => color === row.color && target === row.target);
  const choose = ({ target: { value } }) => onChange({ card: row.card, key: row.key, ...choices[value] });
  return html`
    <select aria-label=${t("plan.choice", { card: cardName(row.card) })} value=${chosen} onChange=${choose}>
      <option value="-1">${t(choices[0].color ? "plan.longest_color" : "plan.smallest_hand")}</option>
      ${choices.map(
        ({ color, target }, index) =>
          html`<option value=${index}>${color ? colorName(color) : seatName(match, target)}</option>`,
      )}
    </select>
  `;
}

export function PlanEditor({ match, plans, onClose }) {
  const { status } = plans;
  const [partija] = useState(match.partija.number);
  const [plan, setPlan] = useState(status.plan ?? SUGGESTED);
  const [placed, setPlaced] = useState(plan.cards.length ? keyed(status.ranking) : []);
  const rows = merged(placed, status.ranking);
  const kept = plan.keep.filter((card) => rows.some((row) => row.card === card));

  const toggleKept = (card) =>
    setPlan({ ...plan, keep: kept.includes(card) ? kept.filter((each) => each !== card) : [...kept, card] });
  const then = (act) => async () => {
    await act();
    onClose();
  };
  // Left alone, the order is the server's, which follows the table from turn to turn.
  const cards = placed.length ? rows.map(({ key, ...ranked }) => ranked) : [];
  const save = then(() => plans.leave({ ...plan, cards, keep: kept }));

  return html`
    <${Dialog} title=${t("plan.title")} onClose=${onClose}>
      <p class="hint">${t("plan.hint")}</p>
      ${match.partija.number !== partija && html`<p class="alert" role="alert">${t("plan.dealt_meanwhile")}</p>`}
      <${Sortable} label=${t("plan.ranking")} items=${rows} nameOf=${({ card }) => cardName(card)} onChange=${setPlaced}>
        ${(row) => html`
          <${Card} card=${row.card} />
          <span class="ranked-card">
            ${cardName(row.card)}
            <${Choice}
              match=${match}
              row=${row}
              choices=${status.choices.filter(({ card }) => card === row.card)}
              onChange=${(changed) => setPlaced(rows.map((each) => (each === row ? changed : each)))}
            />
          </span>
          <button
            class="button quiet keep"
            aria-pressed=${kept.includes(row.card)}
            aria-label=${t("plan.keep_card", { card: cardName(row.card) })}
            onClick=${() => toggleKept(row.card)}
          >
            ${t("plan.keep")}
          </button>
        `}
      <//>
      <details>
        <summary>${t("plan.settings")}</summary>
        <div class="stack">
          ${Object.entries(SETTINGS).map(
            ([name, usual]) => html`
              <${Select}
                label=${t(`plan.${name}`)}
                values=${[...new Set([...usual, plan[name]])]}
                value=${plan[name]}
                words=${(value) => settingWords(name, value)}
                onChange=${(value) => setPlan({ ...plan, [name]: value })}
              />
            `,
          )}
        </div>
      </details>
      <${ActionButton} look="primary" act=${save}>
        ${t(match.partija.turn === match.you.seat ? "plan.save_and_play" : "plan.save")}
      <//>
      ${status.plan && html`<${ActionButton} look="danger" act=${then(plans.withdraw)}>${t("plan.withdraw")}<//>`}
    <//>
  `;
}
