import { useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Alert } from "./feedback.js";

/** For a change that saves itself. It lies over the page, so it is seen wherever that is scrolled to, and moves nothing. */
export function SaveError({ error }) {
  const [closed, setClosed] = useState(null);
  if (!error || error === closed) return null;
  return html`
    <div class="save-error">
      <div><strong>${t("common.not_saved")}</strong> <${Alert} error=${error} /></div>
      <button type="button" class="button quiet" aria-label=${t("common.close")} onClick=${() => setClosed(error)}>×</button>
    </div>
  `;
}
