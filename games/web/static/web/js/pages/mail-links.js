// The pages that mails link to. The token is in the fragment, which browsers send to no server and no log.

import { api } from "../api/client.js";
import { resetPassword, restoreSession } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { Alert, Loaded } from "../ui/feedback.js";
import { Field, Form, PasswordField } from "../ui/forms.js";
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

function NewPassword({ token }) {
  const holder = useLoad(() => api.post("/password-resets/check", { token }), []);
  const submit = async ({ password }) => {
    await resetPassword({ token, password });
    go("/", { replace: true });
  };
  if (holder.error && !holder.error.temporary) {
    return html`<${Alert} error=${holder.error} /><a href="/sign-in">${t("account.sign_in")}</a>`;
  }
  const form = ({ username }) => html`
    <${Form} onSubmit=${submit} submit=${t("mail.set_password")}>
      <${Field} label=${t("account.username")} value=${username} readonly autocomplete="username" />
      <${PasswordField} label=${t("account.new_password")} fresh />
    <//>
  `;
  return html`<${Loaded} from=${holder}>${form}<//>`;
}

export const ResetPassword = () => html`
  <${MailPage} title=${t("mail.reset")}><${NewPassword} key=${linkToken()} token=${linkToken()} /><//>
`;
