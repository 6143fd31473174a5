// Waiting, success and failure.

import { reachable } from "../api/client.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { hasText, t } from "../lib/i18n.js";
import { useStore } from "../lib/store.js";

/** The server words its own problems, in the player's language. A few codes have gentler words here. */
export function explain(error, shownElsewhere = []) {
  if (!error.code) reportError(error); // Not a reply but a fault of this client: let the console have it.
  if (error.code === "offline" && reachable.value) return t("problem.back_online");
  if (hasText(`problem.${error.code}`)) return t(`problem.${error.code}`);
  const causes = Object.entries(error.errors ?? {});
  if (!causes.length) return error.detail || t("problem.unknown");
  // Not `detail`, which repeats these for programmers, each after its field's name in the API.
  return causes.flatMap(([path, messages]) => (shownElsewhere.includes(path) ? [] : messages)).join(" ");
}

export function Alert({ error, shownElsewhere }) {
  useStore(reachable);
  const words = error && explain(error, shownElsewhere);
  return words && html`<p class="alert" role="alert">${words}</p>`;
}

export const Loading = () => html`<p class="loading" role="status">${t("common.loading")}</p>`;

export function Failed({ error, onRetry }) {
  return html`
    <div class="stack failed">
      <${Alert} error=${error} />
      <button class="button" onClick=${onRetry}>${t("common.retry")}</button>
    </div>
  `;
}

/** Shows `children(data)` once a useLoad() has its data. */
export function Loaded({ from, children }) {
  if (from.loaded) return children(from.data);
  return from.error ? html`<${Failed} error=${from.error} onRetry=${from.reload} />` : html`<${Loading} />`;
}

/** A button that does something on the server, and says so if that fails. */
export function ActionButton({ act, look = "", done, children, ...rest }) {
  const action = useAction(act);
  return html`
    <button type="button" class="button ${look}" aria-busy=${action.busy} onClick=${() => action.run()} ...${rest}>
      ${children}
    </button>
    <${Alert} error=${action.error} />
    ${done && html`<span class="success" role="status">${action.done && done}</span>`}
  `;
}

export function More({ of: list }) {
  return list.data?.next && html`<button class="button quiet" onClick=${list.more}>${t("common.more")}</button>`;
}
