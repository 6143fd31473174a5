import { api, token, turnedDown } from "../api/client.js";
import { admission, ensurePlayer, invitation, sendsMail, signIn, signUp } from "../api/session.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go, nextPath } from "../lib/router.js";
import { Field, Form, NameField, PasswordField } from "../ui/forms.js";
import { Box, Page } from "../ui/shell.js";
import { ProviderButtons } from "./providers.js";

export function UsernameField({ label = t("account.username"), ...input }) {
  return html`
    <${Field} name="username" label=${label} required autocomplete="username" autocapitalize="none" ...${input} />
  `;
}

export function SignInHint() {
  return html`
    <p class="hint">
      ${t("account.have_one")}${" "}
      <a href="/sign-in?next=${address.value.pathname}">${t("account.sign_in")}</a>
    </p>
  `;
}

/** Stands in for a page that needs a player, until there is one. */
export function WhoAreYou() {
  const signedOut = turnedDown.value === "unauthenticated";
  const signInLink = `/sign-in?next=${address.value.pathname}`;
  return html`
    <${Page} title=${t(signedOut ? "account.signed_out" : "account.who")} narrow>
      ${signedOut && html`<a class="button primary" href=${signInLink}>${t("account.sign_in")}</a>`}
      <${Box}>
        <${Form}
          onSubmit=${({ display_name }) => ensurePlayer(display_name)}
          submit=${t("account.as_guest")}
          look=${signedOut ? "" : "primary"}
        >
          <${NameField} />
        <//>
        ${!signedOut && html`<${SignInHint} />`}
      <//>
    <//>
  `;
}

export function Suspended() {
  const signOut = () => {
    token.set(null);
    location.assign("/");
  };
  return html`
    <${Page} title=${t("account.suspended")} lead=${t("account.suspended_hint")} narrow>
      <div class="row">
        <button class="button primary" onClick=${() => location.reload()}>${t("common.retry")}</button>
        <button class="button" onClick=${signOut}>${t("account.sign_out")}</button>
      </div>
    <//>
  `;
}

function Forgot() {
  if (!sendsMail) return html`<p class="hint">${t("mail.not_set_up")} ${t("account.ask_staff")}</p>`;
  return html`
    <${Form}
      onSubmit=${(fields) => api.post("/password-resets", fields)}
      submit=${t("account.send_reset")}
      done=${t("account.reset_sent")}
      look=""
    >
      <${Field} name="email" type="email" label=${t("account.email")} required autocomplete="email" />
    <//>
    <p class="hint">${t("account.none_confirmed")} ${t("account.ask_staff")}</p>
  `;
}

export function SignIn({ me }) {
  const next = address.value.pathname.startsWith("/sign-in") ? nextPath() : address.value.pathname;
  const submit = async (fields) => {
    await signIn(fields);
    go(next, { replace: true });
  };
  return html`
    <${Page} title=${t("account.sign_in")} narrow>
      <${Box} hint=${me?.guest && t("account.guest_is_lost")}>
        <${Form} onSubmit=${submit} submit=${t("account.sign_in")}>
          <${UsernameField} label=${t("account.username_or_email")} />
          <${PasswordField} />
        <//>
        <${ProviderButtons} next=${next} />
        <p class="hint">
          ${t("account.have_none")}${" "}
          <a href="/sign-up?next=${next}">${t("account.sign_up")}</a>
        </p>
        <details>
          <summary>${t("account.forgot")}</summary>
          <${Forgot} />
        </details>
      <//>
    <//>
  `;
}

export function SignUp({ me }) {
  const uninvited = admission.invitation_required && !invitation().invitation;
  const submit = async ({ email, ...fields }) => {
    // A guest who never chose a name has one like "Guest 1234", and would rather go by the username.
    if (fields.display_name === me?.display_name && /^\S+ \d{4}$/.test(fields.display_name)) {
      fields.display_name = fields.username;
    }
    await signUp(email ? { ...fields, email } : fields);
    go(nextPath(), { replace: true });
  };
  return html`
    <${Page} title=${t("account.sign_up")} lead=${t(me?.guest ? "account.guest_is_kept" : "account.why")} narrow>
      <${Box}>
        <${Form} onSubmit=${submit} submit=${t("account.sign_up")}>
          ${
            uninvited &&
            html`<${Field} name="invitation" label=${t("settings.sign_up_link")} hint=${t("account.by_invitation")} required />`
          }
          ${me?.guest && html`<${NameField} defaultValue=${me.display_name} required />`}
          <${UsernameField} />
          <${PasswordField} fresh />
          <${Field}
            name="email"
            type="email"
            label=${t("account.email")}
            hint=${t(sendsMail ? "account.email_hint" : "mail.not_set_up")}
            autocomplete="email"
          />
        <//>
        ${!uninvited && html`<${ProviderButtons} next=${nextPath()} />`}
        <p class="hint">
          ${t("account.have_one")}${" "}
          <a href="/sign-in?next=${nextPath()}">${t("account.sign_in")}</a>
        </p>
      <//>
    <//>
  `;
}
