// /tournaments and /clubs: one's own, and the public ones.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { Field, Form, Switch } from "../ui/forms.js";
import { Box, Page } from "../ui/shell.js";
import { ClubList, TournamentList } from "./list.js";

export function Tournaments() {
  return html`
    <${Page} title=${t("nav.tournaments")} lead=${t("tournament.lead")}>
      <div class="row"><a class="button primary" href="/tournaments/new">${t("tournament.new")}</a></div>
      <${TournamentList} query="mine=true&limit=10" title=${t("tournament.yours")} />
      <${TournamentList} query="status=waiting&limit=10" title=${t("status.waiting")} empty=${t("tournament.none_open")} />
      <${TournamentList} query="status=active&limit=10" title=${t("tournament.running")} />
      <${TournamentList} query="status=finished&limit=5" title=${t("status.finished")} />
    <//>
  `;
}

export function Clubs() {
  const [open, setOpen] = useState(false);
  const found = async ({ name }) =>
    go(`/c/${(await api.postOnce("/clubs", { name, visibility: open ? "public" : "private" })).id}`);
  return html`
    <${Page} title=${t("nav.clubs")} lead=${t("clubs.lead")}>
      <${ClubList} query="limit=20" title=${t("clubs.yours_and_public")} empty=${t("clubs.none")} />
      <${Box} title=${t("clubs.new")}>
        <${Form} onSubmit=${found} submit=${t("clubs.found")}>
          <${Field} name="name" label=${t("clubs.name")} required maxlength="60" autocomplete="off" />
          <${Switch} label=${t("clubs.public")} hint=${t("clubs.public.hint")} checked=${open} onChange=${setOpen} />
        <//>
      <//>
    <//>
  `;
}
