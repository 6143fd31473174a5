// A tournament's standings and podium. A name opens that player's tables.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { download } from "../lib/download.js";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { playerName } from "../match/words.js";
import { PlayerLink } from "../people/links.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded, More } from "../ui/feedback.js";
import { Box } from "../ui/shell.js";
import { Tables } from "./tables.js";
import { points } from "./words.js";

function Podium({ lines }) {
  return html`
    <ol class="podium" aria-label=${t("tournament.podium")}>
      ${lines
        .filter(({ rank }) => rank <= 3)
        .map(
          (line) => html`
            <li class="place-${line.rank}">
              <span class="medal">${line.rank}.</span> <strong><${PlayerLink} player=${line.player} /></strong>
              <small>${t("tournament.points_of", { points: points(line.points) })}</small>
            </li>
          `,
        )}
    </ol>
  `;
}

function Line({ tournament, line, me, changes, onChange }) {
  const [open, setOpen] = useState(false);
  const { player } = line;
  const removable = tournament.organises && !tournament.ended_at && !line.withdrawn;
  const remove = () => api.delete(`/tournaments/${tournament.id}/players/${player.id}`).then(onChange);
  return html`
    <tr class=${player?.id === me.id ? "own" : null}>
      <th scope="row">
        <div class="ranked">
          <span class="rank">${tournament.round > 0 && line.rank}</span>
          <button class="name-button" disabled=${!player} aria-expanded=${open} onClick=${() => setOpen(!open)}>
            <bdi>${playerName(player)}</bdi>
          </button>
        </div>
        ${line.withdrawn && html`<small> ${t("tournament.withdrawn")}</small>`}
      </th>
      <td><strong>${points(line.points)}</strong></td>
      <td>${points(line.tiebreak)}</td>
      <td>${line.played}</td>
    </tr>
    ${
      open &&
      html`
        <tr>
          <td colspan="4">
            <div class="stack">
              <${Tables} tournament=${tournament} query="player=${player.id}" changes=${changes} />
              <div class="row">
                <${PlayerLink} player=${player}>${t("tournament.players_page")}<//>
                ${removable && html`<${ConfirmButton} label=${t("room.remove", { name: player.display_name })} question=${t("tournament.remove.question")} act=${remove} />`}
              </div>
            </div>
          </td>
        </tr>
      `
    }
  `;
}

export function Standings({ tournament, changes, ...rest }) {
  const path = `/tournaments/${tournament.id}/standings`;
  const list = usePages(`${path}?limit=50`, [changes]);
  const save = async () => download(`uno13-standings-${tournament.id.slice(0, 8)}.csv`, await api.file(`${path}.csv`));
  const table = ({ results }) => html`
    ${tournament.status === "finished" && html`<${Podium} lines=${results} />`}
    <${Box} title=${t(tournament.round ? "tournament.standings" : "new.players")} hint=${tournament.round > 0 && t("tournament.standings.hint")}>
      ${
        results.length
          ? html`
              <table>
                <thead>
                  <tr>
                    ${["leaders.player", "tournament.points", "tournament.tiebreak", "stats.matches"].map((key) => html`<th scope="col">${t(key)}</th>`)}
                  </tr>
                </thead>
                <tbody>
                  ${results.map((line, index) => html`<${Line} key=${line.player?.id ?? index} ...${{ tournament, line, changes, ...rest }} />`)}
                </tbody>
              </table>
            `
          : html`<p class="empty">${t("match.nobody_yet")}</p>`
      }
      <div class="row">
        <${More} of=${list} /> ${tournament.round > 0 && html`<${ActionButton} act=${save}>${t("tournament.download")}<//>`}
      </div>
    <//>
  `;
  return html`<${Loaded} from=${list}>${table}<//>`;
}
