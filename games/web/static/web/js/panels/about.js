// The match's rules, its proof of fair play, and the way out.

import { api } from "../api/client.js";
import { receiptFor } from "../api/seating.js";
import { downloadJson } from "../lib/download.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { summary } from "../match/options.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton } from "../ui/feedback.js";
import { RulesInWords } from "../ui/match-parts.js";

function FairPlay({ match }) {
  const receipt = receiptFor(match);
  const file = `uno13-${match.id.slice(0, 8)}.json`;
  const download = async () => downloadJson(file, await api.get(`/matches/${match.id}/export`));
  const pinned = receipt ? ` --seed-hash ${receipt.seed_hash} --luck ${receipt.luck}` : "";
  return html`
    <h2>${t("fair.title")}</h2>
    <p class="hint">${t(receipt ? "fair.bound" : "fair.unbound")} ${t("fair.check")}</p>
    <code>uno13 verify ${file}${pinned}</code>
    ${match.status !== "active" && html`<${ActionButton} act=${download}>${t("fair.download")}<//>`}
  `;
}

export function About({ match, playing, live }) {
  const resign = async () => live.receive(await api.postOnce(`/matches/${match.id}/moves`, { type: "resign" }));
  return html`
    <p><strong>${summary(match)}</strong></p>
    <${RulesInWords} rules=${match.rules} clock=${match.clock} />
    ${match.visibility === "public" && html`<p class="hint">${t("match.is_public")}</p>`}
    <details>
      <summary>${t("help.title")}</summary>
      <p class="hint">${t("help.play")}</p>
    </details>
    <details>
      <summary>${t("help.keyboard")}</summary>
      <p class="hint">${t("help.keys")}</p>
    </details>
    <${FairPlay} match=${match} />
    ${playing && html`<${ConfirmButton} label=${t("move.resign")} question=${t("move.resign.question")} act=${resign} />`}
  `;
}
