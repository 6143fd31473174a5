// The buttons that lead to a sign-in provider, and the page that it leads back to.

import { comeBack, leaveFor } from "../api/providers.js";
import { admission } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { ActionButton, Alert } from "../ui/feedback.js";
import { Box, Page } from "../ui/shell.js";

export function ProviderButtons({ next }) {
  if (!admission.providers.length) return null;
  return html`
    <div class="row">
      ${admission.providers.map(
        ({ provider, name }) => html`
          <${ActionButton} act=${() => leaveFor(provider, { next })}>
            ${t("account.continue_with", { name })}
          <//>
        `,
      )}
    </div>
  `;
}

export function ProviderCallback({ me }) {
  const { error } = useLoad(() => comeBack(address.value.searchParams).then((next) => go(next, { replace: true })), []);
  const [back, label] = me && !me.guest ? ["/settings", "nav.settings"] : ["/sign-in", "account.sign_in"];
  return html`
    <${Page} title=${t("account.sign_in")} narrow>
      ${error && html`<${Box}><${Alert} error=${error} /><a href=${back}>${t(label)}</a><//>`}
    <//>
  `;
}
