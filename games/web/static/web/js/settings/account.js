import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { deleteAccount, restoreSession, sendsMail, session, signOut, updateProfile } from "../api/session.js";
import { downloadJson } from "../lib/download.js";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { dateAndTime } from "../lib/time.js";
import { UsernameField } from "../pages/account.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Field, Form, NameField, PasswordField } from "../ui/forms.js";
import { Box } from "../ui/shell.js";

const thenHome = (act) => () => act().then(() => go("/"));

export function Profile({ me }) {
  const [typedEmail, setTypedEmail] = useState(me.email ?? "");
  const newEmail = typedEmail.trim().toLowerCase() !== (me.email ?? "").toLowerCase();
  const save = async ({ display_name, username, email, current_password }) => {
    await updateProfile({
      ...(display_name !== me.display_name && { display_name }),
      ...(username && username !== me.username && { username }),
      ...(newEmail && { email, current_password }),
    });
    setTypedEmail(session.value.email ?? "");
  };
  const standing = me.email && !newEmail && t(me.email_confirmed ? "mail.confirmed" : "settings.unconfirmed");
  return html`
    <${Box} title=${t("settings.profile")} hint=${me.guest ? t("home.guest") : `@${me.username}`}>
      ${
        me.guest &&
        html`<div class="row"><a class="button" href="/sign-up?next=/settings">${t("account.sign_up")}</a></div>`
      }
      <${Form} onSubmit=${save} submit=${t("common.save")} done=${t("common.saved")}>
        <${NameField} defaultValue=${me.display_name} required />
        ${
          !me.guest &&
          html`
            <${UsernameField} defaultValue=${me.username} />
            <${Field}
              name="email"
              type="email"
              label=${t("account.email")}
              hint=${sendsMail ? standing : t("mail.not_set_up")}
              value=${typedEmail}
              onInput=${({ target }) => setTypedEmail(target.value)}
              autocomplete="email"
            />
            ${newEmail && me.has_password && html`<${PasswordField} name="current_password" label=${t("account.current_password")} />`}
          `
        }
      <//>
      ${
        sendsMail &&
        me.email &&
        !me.email_confirmed &&
        html`
          <div class="row">
            <${ActionButton} act=${() => api.post("/me/email-confirmation")} done=${t("settings.sent")}>
              ${t("settings.send_again")}
            <//>
          </div>
        `
      }
    <//>
  `;
}

function Device({ device, onGone }) {
  const remove = () => api.delete(`/tokens/${device.id}`).then(onGone);
  return html`
    <li class="row">
      <span class="grow">
        ${device.device_name || t("settings.unknown_device")}
        <small>${dateAndTime(device.created_at)}</small>
      </span>
      ${
        device.current
          ? html`<b>${t("settings.this_device")}</b>`
          : html`<${ActionButton} look="quiet" act=${remove}>${t("account.sign_out")}<//>`
      }
    </li>
  `;
}

export function Access({ me }) {
  const devices = usePages("/tokens");
  const changePassword = async (fields, form) => {
    await api.post("/me/password", fields);
    form.reset();
    devices.reload();
    await restoreSession();
  };
  if (me.guest) {
    return html`
      <${Box} title=${t("settings.access")}>
        <div class="row">
          <a class="button" href="/sign-in">${t("account.sign_in")}</a>
          <${ConfirmButton}
            label=${t("account.sign_out")}
            question=${t("settings.guest_sign_out")}
            act=${thenHome(signOut)}
          />
        </div>
      <//>
    `;
  }
  return html`
    <${Box} title=${t("settings.access")}>
      <details>
        <summary>${t(me.has_password ? "settings.change_password" : "settings.first_password")}</summary>
        <${Form} onSubmit=${changePassword} submit=${t("mail.set_password")} done=${t("settings.password_changed")}>
          ${me.has_password && html`<${PasswordField} name="current_password" label=${t("account.current_password")} />`}
          <${PasswordField} label=${t("account.new_password")} fresh />
        <//>
      </details>
      <details>
        <summary>${t("settings.devices")}</summary>
        <${Loaded} from=${devices}>
          ${({ results }) => html`
            <ul class="stack">
              ${results.map((each) => html`<${Device} key=${each.id} device=${each} onGone=${devices.reload} />`)}
            </ul>
          `}
        <//>
      </details>
      <div class="row"><${ActionButton} act=${thenHome(signOut)}>${t("account.sign_out")}<//></div>
    <//>
  `;
}

export function OwnData() {
  const download = async () => downloadJson("uno13-my-data.json", await api.get("/me/data"));
  return html`
    <${Box} title=${t("settings.data")}>
      <div class="row">
        <${ActionButton} act=${download}>${t("settings.download")}<//>
        <${ConfirmButton}
          label=${t("settings.delete")}
          question=${t("settings.delete.question")}
          act=${thenHome(deleteAccount)}
        />
      </div>
    <//>
  `;
}
