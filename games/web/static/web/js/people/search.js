import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { sleep } from "../lib/time.js";
import { Alert } from "../ui/feedback.js";
import { Field } from "../ui/forms.js";

const PAUSE_MS = 200;

/** Searches as one types, and shows `children(players)`. */
export function PlayerSearch({ me, children }) {
  const [typed] = useState({ text: "" });
  const [query, setQuery] = useState("");
  const found = useLoad(async () => {
    if ([...query.replace(/^@/, "")].length < 2) return null;
    return (await api.get(`/players?${new URLSearchParams({ q: query, limit: 10 })}`)).results;
  }, [query]);
  async function onInput({ target }) {
    const text = (typed.text = target.value.trim());
    await sleep(PAUSE_MS);
    if (text === typed.text) setQuery(text);
  }
  const players = found.data?.filter(({ id }) => id !== me?.id);
  return html`
    <${Field}
      type="search"
      label=${t("people.search")}
      maxlength="60"
      autocomplete="off"
      autocapitalize="none"
      onInput=${onInput}
      onKeyDown=${(event) => event.key === "Enter" && event.preventDefault()}
    />
    <${Alert} error=${found.error} />
    <div aria-live="polite">
      ${players && (players.length ? children(players) : html`<p class="hint">${t("people.none_found")}</p>`)}
    </div>
  `;
}
