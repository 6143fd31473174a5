// The seat's standing orders, saved as they are changed.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useAutosave, useLoad, usePulse } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { PlanEditor } from "../plans/editor.js";
import { Loaded } from "../ui/feedback.js";
import { OrderSwitches } from "../ui/match-parts.js";
import { SaveError } from "../ui/save-error.js";

const CHECK_MS = 5000; // Orders are private, so no stream tells of a change on another device.

export function Orders({ match, plans }) {
  const path = `/matches/${match.id}/orders`;
  const [planning, setPlanning] = useState(false);
  const [checks] = usePulse(CHECK_MS);
  const stored = useLoad(() => api.get(path), [match.version, checks]);
  const { draft, error, save } = useAutosave((changes) => api.patch(path, changes).then(stored.replace));
  return html`
    <p class="hint">${t("order.hint")}</p>
    <${SaveError} error=${error} />
    <${Loaded} from=${stored}>${(orders) => html`<${OrderSwitches} orders=${{ ...orders, ...draft }} onChange=${save} />`}<//>
    <h2>${t("plan.title")}</h2>
    <p class="hint">${t("plan.about")}</p>
    <button class="button" disabled=${!plans.status} onClick=${() => setPlanning(true)}>${t("plan.open")}</button>
    ${planning && html`<${PlanEditor} match=${match} plans=${plans} onClose=${() => setPlanning(false)} />`}
  `;
}
