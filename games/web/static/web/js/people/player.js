// /p/{id or username}: a player's record, and all that one can do about them.

import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address } from "../lib/router.js";
import { vacationInWords } from "../ui/away.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Box, Page } from "../ui/shell.js";
import { FriendButtons } from "./friends.js";
import { Figures, Tally } from "./record.js";
import { ReportButton } from "./report.js";

function Actions({ player, matchId, onChange }) {
  const block = `/me/blocks/${player.id}`;
  return html`
    ${player.blocked && html`<p class="hint">${t("player.blocked")}</p>`}
    <div class="row">
      ${
        player.blocked
          ? html`<${ActionButton} act=${() => api.delete(block).then(onChange)}>${t("player.unblock")}<//>`
          : html`
              <a class="button primary" href="/new?invite=${player.id}">${t("player.invite")}</a>
              <${FriendButtons} player=${player} status=${player.friendship} onChange=${onChange} />
              <${ConfirmButton}
                label=${t("player.block")}
                question=${t("player.block.question", { name: player.display_name })}
                act=${() => api.put(block).then(onChange)}
              />
            `
      }
      <${ReportButton} player=${player} matchId=${matchId} />
    </div>
  `;
}

export function PlayerPage({ me, name }) {
  const profile = useLoad(() => api.get(`/players/${name}`), [name, me.id]);
  const matchId = address.value.searchParams.get("match")?.match(/^[\da-f-]{36}$/)?.[0];
  if (profile.error?.code === "not_found") return html`<${Page} title=${t("player.not_found")} narrow />`;
  const show = (player) => {
    const { played, won, lost } = player.head_to_head;
    const other = player.id !== me.id;
    return html`
      <${Page} title=${player.display_name} lead=${player.username ? `@${player.username}` : t("player.guest")}>
        ${player.vacation && html`<p class="hint">${vacationInWords(player.vacation)}</p>`}
        ${other && html`<${Actions} player=${player} matchId=${matchId} onChange=${profile.reload} />`}
        <${Box} title=${t("player.record")}><${Tally} rating=${player.rating ?? "–"} tally=${player.stats} /><//>
        ${other && html`<${Box} title=${t("player.together")}><${Figures} matches=${played} you_won=${won} you_lost=${lost} /><//>`}
        ${matchId && html`<a href="/m/${matchId}">${t("player.back")}</a>`}
      <//>
    `;
  };
  return html`<${Loaded} from=${profile}>${show}<//>`;
}
