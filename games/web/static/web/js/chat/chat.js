import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { api } from "../api/client.js";
import { session } from "../api/session.js";
import { useLoad, useQueue } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { language, t } from "../lib/i18n.js";
import { useStore } from "../lib/store.js";
import { dateAndTime } from "../lib/time.js";
import { PlayerLink } from "../people/links.js";
import { ReportButton } from "../people/report.js";
import { Alert } from "../ui/feedback.js";
import { Field, Form } from "../ui/forms.js";

export const hasChat = (match) => Boolean(match.you) && match.chat !== "off";

/** The tab's label, with how many messages wait. */
export function ChatLabel({ live }) {
  useStore(live.chat);
  const count = live.chat.unread(session.value).length;
  return html`${t("panel.chat")}${count > 0 && html` <span class="unread">${count}</span>`}`;
}

function Line({ match, message, words }) {
  const { player, text, phrase, at } = message;
  return html`
    <li>
      <span title=${dateAndTime(at)}>
        <strong><${PlayerLink} player=${player} match=${match} /></strong> <bdi>${text ?? words[phrase]}</bdi>
      </span>
      ${player.id !== session.value.id && html`<${ReportButton} player=${player} matchId=${match.id} message=${message} look="small-link" />`}
    </li>
  `;
}

export function Chat({ live, match }) {
  const { messages, read } = useStore(live.chat);
  const phrases = useLoad(() => api.get("/phrases"), [language.value]).data?.results ?? [];
  const words = Object.fromEntries(phrases.map(({ phrase, text }) => [phrase, text]));
  const list = useRef();
  const field = useRef();
  const outbox = useQueue(async (body) => {
    try {
      await live.chat.say(body);
    } catch (problem) {
      if (body.text) field.current.value = `${body.text} ${field.current.value}`.trim(); // Nothing typed is lost.
      throw problem;
    }
  });
  useEffect(() => void live.chat.markRead(), [messages, read]);
  useLayoutEffect(() => void (list.current.scrollTop = list.current.scrollHeight), [messages.length, phrases.length]);

  function sayText({ text }, form) {
    field.current = form.elements.text;
    form.reset();
    outbox.run({ text });
  }
  const buttons = html`
    <div class="row chips">
      ${phrases.map(({ phrase, text }) => html`<button class="button" onClick=${() => outbox.run({ phrase })}>${text}</button>`)}
    </div>
  `;
  return html`
    <div class="chat" ref=${list} role="log" aria-label=${t("chat.messages")} tabindex="0">
      <ul>
        ${messages.map((message) => html`<${Line} key=${message.id} ...${{ match, message, words }} />`)}
      </ul>
      ${!messages.length && html`<p class="hint">${t("chat.empty")}</p>`}
    </div>
    ${
      match.chat === "text"
        ? html`
            <${Form} onSubmit=${sayText} submit=${t("chat.send")} look="">
              <${Field} name="text" label=${t("chat.message")} maxlength="500" autocomplete="off" required />
            <//>
            <details><summary>${t("chat.mode.phrases")}</summary>${buttons}</details>
          `
        : buttons
    }
    <p class="hint" role="status">${outbox.waiting.length > 0 && t("move.sending")}</p>
    <${Alert} error=${outbox.error} />
  `;
}
