// A tournament's tables: one player's, or one round's.

import { useState } from "preact/hooks";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { listOf, t } from "../lib/i18n.js";
import { playerName } from "../match/words.js";
import { Loaded, More } from "../ui/feedback.js";
import { Select } from "../ui/forms.js";
import { Box } from "../ui/shell.js";
import { points } from "./words.js";

function TableRow({ table }) {
  const names = table.players.map((player, seat) =>
    table.points ? `${playerName(player)} (${points(table.points[seat])})` : playerName(player),
  );
  const state = !table.match_id ? "tournament.bye" : table.points ? "status.finished" : "tournament.running";
  return html`
    <${table.match_id ? "a" : "div"} class="match-row cardless" href=${table.match_id && `/m/${table.match_id}`}>
      <span class="match-row-text"><small>${t("tournament.round", table)}</small> <span>${listOf(names, "unit")}</span></span>
      <span class="match-row-state">${t(state)}</span>
    <//>
  `;
}

export function Tables({ tournament, query, changes }) {
  const list = usePages(`/tournaments/${tournament.id}/tables?limit=20&${query}`, [changes]);
  const rows = ({ results }) =>
    results.length
      ? html`<ul>${results.map((table) => html`<li><${TableRow} table=${table} /></li>`)}</ul>`
      : html`<p class="empty">${t("tournament.no_tables")}</p>`;
  return html`<div class="match-list"><${Loaded} from=${list}>${rows}<//><${More} of=${list} /></div>`;
}

export function RoundTables({ tournament, changes }) {
  const [chosen, choose] = useState(null);
  const round = chosen ?? (tournament.format === "swiss" ? tournament.round : 1);
  return html`
    <${Box} title=${t("tournament.tables")}>
      <${Select}
        label=${t("tournament.which_round")}
        values=${Array.from({ length: tournament.round }, (_, index) => index + 1)}
        value=${round}
        words=${(round) => t("tournament.round", { round })}
        onChange=${choose}
      />
      <${Tables} tournament=${tournament} query="round=${round}" changes=${changes} />
    <//>
  `;
}
