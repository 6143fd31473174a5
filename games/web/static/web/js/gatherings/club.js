// /c/{id}, and /c/{id}/{code}, which is its invitation link.

import { api } from "../api/client.js";
import { useLoad, usePulse } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { MatchList } from "../ui/match-list.js";
import { ShareLink } from "../ui/share-link.js";
import { Page } from "../ui/shell.js";
import { TournamentList } from "./list.js";
import { Members } from "./members.js";
import { Season } from "./season.js";
import { withCode } from "./words.js";

function Inside({ club, me, changes, onChange }) {
  const path = `/clubs/${club.id}`;
  const leave = () => api.post(`${path}/leave`).then(() => go("/clubs"));
  const matches = (status, title, limit) =>
    html`<${MatchList} path="${path}/matches?status=${status}&limit=${limit}" title=${title} />`;
  return html`
    <div class="row">
      <a class="button primary" href="/new?club=${club.id}">${t("clubs.new_match")}</a>
      ${club.role === "organiser" && html`<a class="button" href="/tournaments/new?club=${club.id}">${t("tournament.new")}</a>`}
    </div>
    ${matches("waiting", t("status.waiting"), 10)} ${matches("active", t("tournament.running"), 10)}
    <${TournamentList} query="club=${club.id}&limit=5" title=${t("nav.tournaments")} />
    <${Season} club=${club} me=${me} />
    ${matches("finished", t("status.finished"), 5)}
    <${Members} ...${{ club, me, changes, onChange }} />
    <${ShareLink} path="/c/${club.id}/${club.join_code}" hint=${t("clubs.invite.hint")} />
    <div class="row"><${ConfirmButton} label=${t("clubs.leave")} question=${t("clubs.leave.question")} act=${leave} /></div>
  `;
}

export function ClubPage({ id, code, me }) {
  const [changes, refresh] = usePulse(null);
  const loaded = useLoad(() => api.get(`/clubs/${id}${withCode(code)}`), [me.id, changes]);
  if (loaded.error?.code === "not_found") {
    return html`<${Page} title=${t("clubs.not_found")} lead=${t("tournament.not_found.hint")} narrow><a href="/clubs">${t("nav.clubs")}</a><//>`;
  }
  const join = () => api.post(`/clubs/${id}/join`, { code }).then(() => (code ? go(`/c/${id}`, { replace: true }) : refresh()));
  const page = (club) => html`
    <${Page} title=${club.name} lead=${t("clubs.members", { count: club.members })}>
      ${
        club.role
          ? html`<${Inside} ...${{ club, me, changes }} onChange=${refresh} />`
          : html`<div class="row"><${ActionButton} look="primary large" act=${join}>${t("clubs.join")}<//></div>`
      }
    <//>
  `;
  return html`<${Loaded} from=${loaded}>${page}<//>`;
}
