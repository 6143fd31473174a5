// Beneath the hand: whether a plan runs or why it stopped, and the one tap that leaves one.

import { useState } from "preact/hooks";
import { useAction } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { explain } from "../ui/feedback.js";
import { PlanEditor } from "./editor.js";
import { NextButton } from "./rounds.js";

function standing({ plan, stopped }) {
  if (plan) return t("plan.running");
  return stopped ? t(`plan.stopped.${stopped}`) : t("plan.none");
}

export function PlanBar({ match, plans }) {
  const [editing, setEditing] = useState(false);
  const suggested = useAction(() => plans.leave({}));
  const { status } = plans;
  const running = !!status?.plan;
  const onTurn = match.partija.turn === match.you.seat;
  const refusal = !running && suggested.error;
  // The buttons keep their places whatever happens, so that none comes under a finger.
  return html`
    <section class=${classes("plan-bar", running && "running")} aria-label=${t("plan.title")}>
      <p role="status" class=${refusal ? "refusal" : null}>${refusal ? explain(refusal) : status && standing(status)}</p>
      <button
        class=${classes("button", !running && !onTurn && "primary")}
        aria-disabled=${running}
        aria-busy=${suggested.busy}
        onClick=${() => running || suggested.run()}
      >
        ${t(running ? "plan.is_left" : onTurn ? "plan.play_now" : "plan.leave")}
      </button>
      <button class="button" disabled=${!status} onClick=${() => setEditing(true)}>${t("plan.rank")}</button>
      <${NextButton} after=${match.id} ready=${running} />
      ${editing && html`<${PlanEditor} match=${match} plans=${plans} onClose=${() => setEditing(false)} />`}
    </section>
  `;
}
