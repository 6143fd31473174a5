// The pages that mails link to. The token is in the fragment, which browsers send to no server and no log.

import { api } from "../api/client.js";
import { resetPassword, restoreSession } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { Alert, Loaded } from "../ui/feedback.js";
import { Form, PasswordField } from "../ui/forms.js";
import { Box, Page } from "../ui/shell.js";

const linkToken = () => new URLSearchParams(address.value.hash.slice(1)).get("token");

function MailPage({ title, children }) {
  return html`
    <${Page} title=${title} narrow>
      <${Box}>${linkToken() ? children : html`<${Alert} error=${{ code: "cut_link" }} />`}<//>
      <a href="/">${t("nav.home")}</a>
    <//>
  `;
}

function Confirmation() {
  const confirmed = useLoad(() => api.post("/email-confirmations", { token: linkToken() }).then(restoreSession), []);
  const success = () => html`<p class="success" role="status">${t("mail.confirmed")}</p>`;
  return html`<${Loaded} from=${confirmed}>${success}<//>`;
}

export const ConfirmEmail = () => html`<${MailPage} title=${t("mail.confirm")}><${Confirmation} /><//>`;

export function ResetPassword() {
  const submit = async ({ password }) => {
    await resetPassword({ token: linkToken(), password });
    go("/", { replace: true });
  };
  return html`
    <${MailPage} title=${t("mail.reset")}>
      <${Form} onSubmit=${submit} submit=${t("mail.set_password")}>
        <${PasswordField} label=${t("account.new_password")} fresh />
      <//>
    <//>
  `;
}
