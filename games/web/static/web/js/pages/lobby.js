import { usePulse } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { MatchList } from "../ui/match-list.js";
import { Page } from "../ui/shell.js";

const RELOAD_MS = 10_000;

export function Lobby() {
  const [changes] = usePulse(RELOAD_MS);
  return html`
    <${Page} title=${t("nav.lobby")} lead=${t("lobby.lead")}>
      <${MatchList} path="/lobby?limit=30" changes=${changes} title=${t("lobby.free")} empty=${t("lobby.empty")} />
      <div class="row"><a class="button primary" href="/new?public">${t("lobby.open_table")}</a> <a class="button" href="/tournaments">${t("nav.tournaments")}</a></div>
      <${MatchList} path="/lobby?status=active&limit=10" changes=${changes} title=${t("lobby.running")} />
    <//>
  `;
}
