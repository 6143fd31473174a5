// The channels that tell a player of their turn, and which kinds of notice each one carries.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { canPush, joinPush, leavePush, NOTICE_KINDS, pushChannelId } from "../api/push.js";
import { sendsMail } from "../api/session.js";
import { useAutosave, usePages, usePulse } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Field, Form, Switch } from "../ui/forms.js";
import { SaveError } from "../ui/save-error.js";
import { Box } from "../ui/shell.js";
import { CHECK_MS } from "./stored-profile.js";

/** `switched` says of some kinds whether they are wanted. */
const kindsAfter = ({ kinds }, switched) =>
  [...new Set([...kinds, ...Object.keys(switched)])].filter((kind) => switched[kind] ?? true);

async function change(channel, { enabled, ...switched }) {
  const path = `/me/channels/${channel.id}`;
  if (enabled !== undefined) return api.patch(path, { enabled });
  // The API takes the kinds as a whole, and another device may have changed them.
  const { results } = await api.get("/me/channels");
  return api.patch(path, { kinds: kindsAfter(results.find(({ id }) => id === channel.id) ?? channel, switched) });
}

function Channel({ me, channel, onSaved, onGone }) {
  const path = `/me/channels/${channel.id}`;
  const { draft, error, save } = useAutosave(async (changes) => onSaved(await change(channel, changes)));
  const { enabled = channel.enabled, ...switched } = draft;
  const kinds = kindsAfter(channel, switched);
  const here = channel.id === pushChannelId();
  const where = {
    email: me.email_confirmed ? me.email : t("settings.unconfirmed"),
    webpush: t(here ? "settings.this_device" : "notices.other_device"),
    webhook: channel.url,
  };
  const remove = () => (here ? leavePush() : api.delete(path)).then(onGone);
  return html`
    <li class="channel stack">
      <${Switch}
        label=${t(`notices.${channel.type}`)}
        hint=${where[channel.type] ?? t("notices.other_device")}
        checked=${enabled}
        onChange=${(on) => save({ enabled: on })}
      />
      ${
        channel.last_error && html`<p class="field-error">${t("notices.last_error", { error: channel.last_error })}</p>`
      }
      <details>
        <summary>${t("notices.kinds")}</summary>
        <div class="stack">
          ${NOTICE_KINDS.map(
            (kind) => html`
              <${Switch}
                label=${t(`kind.${kind}`)}
                checked=${kinds.includes(kind)}
                onChange=${(on) => save({ [kind]: on })}
              />
            `,
          )}
          <${ActionButton} look="danger" act=${remove}>${t("common.remove")}<//>
        </div>
      </details>
      <${SaveError} error=${error} />
    </li>
  `;
}

function NewWebhook({ onAdded }) {
  const [secret, setSecret] = useState(null);
  async function add({ url }, form) {
    setSecret((await api.post("/me/channels", { type: "webhook", url })).secret);
    form.reset();
    onAdded();
  }
  return html`
    <details>
      <summary>${t("notices.add_webhook")}</summary>
      <${Form} onSubmit=${add} submit=${t("common.add")} look="">
        <${Field} name="url" type="url" label=${t("notices.url")} required />
        <div role="status">
          ${
            secret &&
            html`
              <p class="hint">${t("notices.secret")}</p>
              <code>${secret}</code>
            `
          }
        </div>
      <//>
    </details>
  `;
}

export function Notices({ me }) {
  const [checks] = usePulse(CHECK_MS);
  const list = usePages("/me/channels", [me.email, checks]);
  const addEmail = () => api.post("/me/channels", { type: "email" }).then(list.reload);

  function channels({ results }) {
    const replace = (saved) => list.replace({ results: results.map((each) => (each.id === saved.id ? saved : each)) });
    const offerEmail = sendsMail && me.email && !results.some(({ type }) => type === "email");
    const hasPush = results.some(({ id }) => id === pushChannelId());
    return html`
      ${
        results.length > 0 &&
        html`
          <ul class="stack">
            ${results.map(
              (each) => html`
                <${Channel} key=${each.id} me=${me} channel=${each} onSaved=${replace} onGone=${list.reload} />
              `,
            )}
          </ul>
        `
      }
      <div class="row">
        ${
          canPush() &&
          !hasPush &&
          html`<${ActionButton} act=${() => joinPush().then(list.reload)}>${t("notices.add_push")}<//>`
        }
        ${offerEmail && html`<${ActionButton} act=${addEmail}>${t("notices.add_email")}<//>`}
      </div>
      ${!canPush() && html`<p class="hint">${t("notices.no_push")}</p>`}
      ${!(sendsMail && me.email) && html`<p class="hint">${t(sendsMail ? "notices.no_email" : "mail.not_set_up")}</p>`}
      <${NewWebhook} onAdded=${list.reload} />
    `;
  }
  return html`
    <${Box} title=${t("notices.title")} hint=${t("notices.hint")}><${Loaded} from=${list}>${channels}<//><//>
  `;
}
