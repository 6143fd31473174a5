import { useState } from "preact/hooks";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { PlayerLink } from "../people/links.js";
import { Alert, Loaded, More } from "../ui/feedback.js";
import { Field } from "../ui/forms.js";
import { Box } from "../ui/shell.js";
import { points } from "./words.js";

/** The moment at which a day begins where the reader is. */
function midnight(day, daysLater = 0) {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + daysLater);
  return moment.toJSON();
}

/** A club's table over the matches that ended between two days, both included. */
export function Season({ club, me }) {
  const [days, setDays] = useState({ from: "", to: "" });
  const bounds = Object.entries({ from: midnight(days.from), to: midnight(days.to, 1) }).filter(([name, at]) => days[name] && at);
  const list = usePages(`/clubs/${club.id}/standings?${new URLSearchParams([["limit", 50], ...bounds])}`);
  const day = (name) =>
    html`<${Field} type="date" label=${t(`season.${name}`)} max="9998-12-31" onChange=${({ target }) => setDays({ ...days, [name]: target.value })} />`;
  const table = ({ results }) =>
    results.length
      ? html`
          <table>
            <thead>
              <tr>
                ${["leaders.player", "tournament.points", "stats.matches"].map((key) => html`<th scope="col">${t(key)}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${results.map(
                (line) => html`
                  <tr class=${line.player?.id === me.id ? "own" : null}>
                    <th scope="row"><span class="rank">${line.rank}</span> <${PlayerLink} player=${line.player} /></th>
                    <td><strong>${points(line.points)}</strong></td>
                    <td>${line.played}</td>
                  </tr>
                `,
              )}
            </tbody>
          </table>
        `
      : html`<p class="empty">${t("season.empty")}</p>`;
  return html`
    <${Box} title=${t("season.title")} hint=${t("season.hint")}>
      <div class="field-grid">${day("from")} ${day("to")}</div>
      ${list.loaded && html`<${Alert} error=${list.error} />`}
      <${Loaded} from=${list}>${table}<//>
      <${More} of=${list} />
    <//>
  `;
}
