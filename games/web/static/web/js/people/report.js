import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Form } from "../ui/forms.js";

const REASONS = ["abuse", "name", "cheating", "stalling", "other"];

export function ReportButton({ player, matchId, message, look = "button", ...rest }) {
  const [stage, setStage] = useState(null);
  async function send({ reason, text }) {
    await api.postOnce("/reports", { player: player.id, reason, text, match_id: matchId, message_id: message?.id });
    setStage("sent");
  }
  return html`
    <button type="button" class=${look} onClick=${() => setStage("asking")} ...${rest}>${t("report.button")}</button>
    <span class="success" role="status">${stage === "sent" && t("report.sent")}</span>
    ${
      stage === "asking" &&
      html`
        <${Dialog} title=${t("report.title", { name: player.display_name })} onClose=${() => setStage(null)}>
          <p class="hint">${t("report.hint")}</p>
          <${Form} onSubmit=${send} submit=${t("report.send")}>
            <${Field} name="reason" label=${t("report.reason")} options=${REASONS.map((each) => [each, t(`report.${each}`)])} />
            <${Field} name="text" label=${t("report.text")} maxlength="1000" autocomplete="off" />
          <//>
        <//>
      `
    }
  `;
}
