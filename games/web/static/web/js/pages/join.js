// /j/{code}: what an invitation link opens. It needs no account.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { joinByCode } from "../api/seating.js";
import { ensurePlayer } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { isSlow, PACES, summary } from "../match/options.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Form, NameField } from "../ui/forms.js";
import { OrderSwitches, RulesInWords } from "../ui/match-parts.js";
import { Box, Page } from "../ui/shell.js";
import { SignInHint } from "./account.js";

/** Joining, with the standing orders that suit the pace. `onJoin` gets the request's body and the guest's name. */
export function JoinForm({ me, clock, onJoin }) {
  const [orders, setOrders] = useState({ ...me?.orders, ...PACES.correspondence.orders });
  const slow = isSlow(clock);
  return html`
    <${Form}
      onSubmit=${({ display_name }) => onJoin(slow ? { orders } : {}, display_name)}
      submit=${t("join.join")}
      look="primary large"
    >
      ${!me && html`<${NameField} />`}
      ${
        slow &&
        html`
          <details>
            <summary>${t("order.title")}</summary>
            <div class="stack"><${OrderSwitches} orders=${orders} onChange=${(changed) => setOrders({ ...orders, ...changed })} /></div>
          </details>
          <p class="hint">${t("join.orders_hint")}</p>
        `
      }
    <//>
  `;
}

const isFull = ({ status, taken, size }) => status === "waiting" && taken >= size;

/** A full match may be holding one of its seats for this player. A preview has no id, so its seed_hash names it. */
async function loadPreview(code, me) {
  const preview = await api.get(`/join/${code}`);
  const invitations = me && isFull(preview) ? (await api.get("/invitations")).results : [];
  return { ...preview, invited: invitations.some(({ seed_hash }) => seed_hash === preview.seed_hash) };
}

function Invitation({ me, code, preview }) {
  const join = async (body, name) => {
    await ensurePlayer(name);
    go(`/m/${(await joinByCode(decodeURIComponent(code), preview, body)).id}`, { replace: true });
  };
  const waiting = preview.status === "waiting";
  if (!waiting || (isFull(preview) && !preview.invited)) {
    const title = waiting ? "join.full" : preview.status === "active" ? "join.started" : "join.ended";
    // Joining again is how those who have a seat find their way back from the link.
    return html`
      <${Page} title=${t(title)} lead=${summary(preview)} narrow>
        ${waiting && html`<p>${t("join.full.hint")}</p>`}
        ${me ? html`<${ActionButton} act=${() => join({})}>${t("join.open")}<//>` : html`<${SignInHint} />`}
        <a href="/">${t("nav.home")}</a>
      <//>
    `;
  }
  return html`
    <${Page} title=${t("join.title", { name: preview.host_name ?? t("seat.deleted") })} lead=${summary(preview)} narrow>
      <${Box}>
        <p>${t("match.seats_taken", preview)}</p>
        <${RulesInWords} ...${preview} />
        <${JoinForm} me=${me} clock=${preview.clock} onJoin=${join} />
        ${!me && html`<${SignInHint} />`}
      <//>
    <//>
  `;
}

export function Join({ me, code }) {
  const preview = useLoad(() => loadPreview(code, me), [code]);
  if (preview.error?.code === "not_found") {
    return html`
      <${Page} title=${t("join.unknown")} lead=${t("join.unknown.hint")} narrow><a href="/">${t("nav.home")}</a><//>
    `;
  }
  const invitation = (data) => html`<${Invitation} me=${me} code=${code} preview=${data} />`;
  return html`<${Loaded} from=${preview}>${invitation}<//>`;
}
