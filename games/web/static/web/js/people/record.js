import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** Each prop is a figure, whose words are under `stats.<name>`. */
export function Figures(figures) {
  return html`
    <dl class="figures">
      ${Object.entries(figures).map(
        ([name, value]) =>
          html`<div>
            <dt>${t(`stats.${name}`)}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
  `;
}

export const Tally = ({ tally: { matches, wins, partijas_won }, ...first }) =>
  Figures({ ...first, matches, wins, partijas_won });
