import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

const TYPING_MS = 300;

/** About how long a slow match with these settings takes. With no answer it says nothing: the form works without. */
export function PaceEstimate({ settings }) {
  const [days, setDays] = useState(null);
  useEffect(() => {
    let wanted = true;
    const ask = async () => {
      const reply = await api.post("/pace-estimates", settings).catch(() => null);
      if (wanted) setDays(reply && Math.max(1, Math.round(reply.days)));
    };
    const timer = setTimeout(ask, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(settings)]);
  return html`<p class="hint estimate" role="status">${days && t("pace.estimate", { count: days })}</p>`;
}
