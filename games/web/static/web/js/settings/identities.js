// The providers that an account signs in with, and the links by which a member invites others to the server.

import { api } from "../api/client.js";
import { leaveFor } from "../api/providers.js";
import { admission } from "../api/session.js";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { dateAndTime } from "../lib/time.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Field, Form, PasswordField } from "../ui/forms.js";
import { Box } from "../ui/shell.js";

/** Linking needs a recent sign-in. The password is asked for first, so that it need not wait out the redirect. */
function LinkByPassword({ leave }) {
  const submit = (fields) => api.post("/tokens/current/proof", fields).then(leave);
  return html`
    <${Form} onSubmit=${submit} submit=${t("settings.link")} look="">
      <${PasswordField} name="current_password" label=${t("settings.password_to_link")} />
    <//>
  `;
}

function Provider({ me, provider, name, linked, onGone }) {
  const leave = () => leaveFor(provider, { next: "/settings", link: true });
  if (!linked && me.has_password) {
    return html`<li><details><summary>${name}</summary><${LinkByPassword} leave=${leave} /></details></li>`;
  }
  const unlink = () => api.delete(`/me/identities/${provider}`).then(onGone);
  return html`
    <li class="row">
      <span class="grow">${name}</span>
      <${ActionButton} act=${leave}>${t(linked ? "settings.prove" : "settings.link")}<//>
      ${linked && html`<${ActionButton} look="quiet" act=${unlink}>${t("settings.unlink")}<//>`}
    </li>
  `;
}

function LinkedProviders({ me }) {
  const list = usePages("/me/identities");
  const rows = ({ results }) =>
    admission.providers.map((each) => {
      const linked = results.some(({ provider }) => provider === each.provider);
      return html`<${Provider} key=${each.provider} me=${me} ...${each} linked=${linked} onGone=${list.reload} />`;
    });
  return html`
    <${Box} title=${t("settings.identities")} hint=${t("settings.identities.hint")}>
      <${Loaded} from=${list}>${(page) => html`<ul class="stack">${rows(page)}</ul>`}<//>
    <//>
  `;
}

export const Identities = ({ me }) => (!me.guest && admission.providers.length ? html`<${LinkedProviders} me=${me} />` : null);

function SignUpLink({ link, onGone }) {
  const hint = t("settings.link_state", { left: link.uses - link.used, until: dateAndTime(link.expires_at) });
  const withdraw = () => api.delete(`/me/sign-up-links/${link.id}`).then(onGone);
  const select = ({ target }) => target.select();
  return html`
    <li class="stack">
      <${Field} label=${t("settings.sign_up_link")} hint=${hint} value=${link.url} readonly onFocus=${select} />
      <div class="row"><${ActionButton} look="quiet" act=${withdraw}>${t("common.remove")}<//></div>
    </li>
  `;
}

function OwnLinks() {
  const list = usePages("/me/sign-up-links");
  const make = ({ uses }) => api.postOnce("/me/sign-up-links", { uses: Number(uses) }).then(list.reload);
  const rows = ({ results }) =>
    results.map((each) => html`<${SignUpLink} key=${each.id} link=${each} onGone=${list.reload} />`);
  return html`
    <${Box} title=${t("settings.invite")} hint=${t("settings.invite.hint")}>
      <${Loaded} from=${list}>${(page) => html`<ul class="stack">${rows(page)}</ul>`}<//>
      <${Form} onSubmit=${make} submit=${t("settings.make_link")} look="">
        <${Field} name="uses" type="number" label=${t("settings.uses")} min="1" max="100" defaultValue="1" required />
      <//>
    <//>
  `;
}

export const SignUpLinks = ({ me }) => (!me.guest && admission.invitation_required ? html`<${OwnLinks} />` : null);
