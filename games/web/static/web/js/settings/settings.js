import { useAutosave } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { OrderSwitches } from "../ui/match-parts.js";
import { SaveError } from "../ui/save-error.js";
import { Box, Page } from "../ui/shell.js";
import { Access, OwnData, Profile } from "./account.js";
import { Identities, SignUpLinks } from "./identities.js";
import { Notices } from "./notices.js";
import { useStoredProfile } from "./stored-profile.js";
import { QuietHours, Vacation } from "./time-off.js";

function DefaultOrders({ me }) {
  const [profile, update] = useStoredProfile(me);
  const { draft, error, save } = useAutosave((orders) => update({ orders }));
  return html`
    <${Box} title=${t("order.title")} hint=${t("settings.orders.hint")}>
      <${OrderSwitches} orders=${{ ...profile.orders, ...draft }} onChange=${save} />
      <${SaveError} error=${error} />
    <//>
  `;
}

export function Settings({ me }) {
  const sections = [Profile, Notices, DefaultOrders, QuietHours, Vacation, Access, Identities, SignUpLinks, OwnData];
  return html`
    <${Page} title=${t("nav.settings")}>
      <div class="flowing-columns" key=${me.id}>${sections.map((Section) => html`<${Section} me=${me} />`)}</div>
    <//>
  `;
}
