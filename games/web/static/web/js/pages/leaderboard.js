import { api } from "../api/client.js";
import { useLoad, usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { PlayerLink } from "../people/links.js";
import { Tally } from "../people/record.js";
import { Loaded, More } from "../ui/feedback.js";
import { Box, Page } from "../ui/shell.js";

function Ranking({ me, players }) {
  if (!players.length) return html`<p class="empty">${t("leaders.empty")}</p>`;
  return html`
    <${Box}>
      <table>
        <thead>
          <tr>
            <th scope="col">${t("leaders.player")}</th>
            <th scope="col">${t("stats.rating")}</th>
            <th scope="col">${t("stats.matches")}</th>
          </tr>
        </thead>
        <tbody>
          ${players.map(
            (player, index) => html`
              <tr class=${player.id === me.id ? "own" : null}>
                <th scope="row">
                  <span class="rank">${index + 1}</span> <${PlayerLink} player=${player} /> <small>@${player.username}</small>
                </th>
                <td><strong>${player.rating}</strong></td>
                <td>${player.rated_matches}</td>
              </tr>
            `,
          )}
        </tbody>
      </table>
    <//>
  `;
}

function OwnRecord({ rating, stats }) {
  const bots = stats.against_bots;
  return html`
    <${Box} title=${t("leaders.own")}><${Tally} rating=${rating ?? "–"} tally=${stats} /><//>
    ${bots.matches > 0 && html`<${Box} title=${t("leaders.against_bots")}><${Tally} tally=${bots} /><//>`}
  `;
}

export function Leaderboard({ me }) {
  const list = usePages("/leaderboard?limit=50");
  const own = useLoad(() => api.get(`/players/${me.id}`), [me.id]);
  return html`
    <${Page} title=${t("nav.leaderboard")} lead=${t("leaders.lead")}>
      <${Loaded} from=${own}>${OwnRecord}<//>
      <${Loaded} from=${list}>${({ results }) => html`<${Ranking} me=${me} players=${results} />`}<//>
      <${More} of=${list} />
    <//>
  `;
}
