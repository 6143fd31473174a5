// The seat's standing orders, saved as they are changed.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useAutosave, useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { PlanEditor } from "../plans/editor.js";
import { Alert, Loaded } from "../ui/feedback.js";
import { OrderSwitches } from "../ui/match-parts.js";

export function Orders({ match, plans }) {
  const path = `/matches/${match.id}/orders`;
  const [planning, setPlanning] = useState(false);
  const stored = useLoad(() => api.get(path), [match.version]);
  const { draft, error, save } = useAutosave(async ({ premoves, ...orders }) => {
    stored.replace(await api.put(path, orders));
  });
  return html`
    <p class="hint">${t("order.hint")}</p>
    <${Alert} error=${error} />
    <${Loaded} from=${stored}>${(orders) => html`<${OrderSwitches} orders=${draft ?? orders} onChange=${save} />`}<//>
    <h2>${t("plan.title")}</h2>
    <p class="hint">${t("plan.about")}</p>
    <button class="button" disabled=${!plans.status} onClick=${() => setPlanning(true)}>${t("plan.open")}</button>
    ${planning && html`<${PlanEditor} match=${match} plans=${plans} onClose=${() => setPlanning(false)} />`}
  `;
}
