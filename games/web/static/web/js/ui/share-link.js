import { useRef, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Box } from "./shell.js";

/** `code` is for those who are told it aloud. */
export function ShareLink({ path, code, hint }) {
  const url = location.origin + path;
  const input = useRef();
  const [copied, setCopied] = useState(false);
  async function copy() {
    input.current.select();
    // A plain-HTTP page has no clipboard API.
    const oldWay = () => document.execCommand("copy");
    setCopied(await (navigator.clipboard?.writeText(url).then(() => true, oldWay) ?? oldWay()));
  }
  const share = () => navigator.share({ title: "UNO13", url }).catch(() => {}); // It rejects when dismissed.
  return html`
    <${Box} title=${t("room.invite")} hint=${hint}>
      ${code && html`<p class="join-code">${code}</p>`}
      <input
        ref=${input}
        readonly
        value=${url}
        aria-label=${t("room.link")}
        onFocus=${({ target }) => target.select()}
      />
      <div class="row">
        <button class="button primary" onClick=${copy}>${t("room.copy")}</button>
        ${navigator.share && html`<button class="button" onClick=${share}>${t("room.share")}</button>`}
        <span class="success" role="status">${copied && t("room.copied")}</span>
      </div>
    <//>
  `;
}
