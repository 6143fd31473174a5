// The seat's standing orders, saved as they are changed.

import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useAutosave, useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { arranged, COLORS, readCard } from "../match/cards.js";
import { playName } from "../match/words.js";
import { Card } from "../ui/card.js";
import { Alert, Loaded } from "../ui/feedback.js";
import { Select } from "../ui/forms.js";
import { OrderSwitches } from "../ui/match-parts.js";

/** Each way to write a play of a card in the hand. Whether it is legal, the server decides when the turn comes. */
function plannablePlays({ you, seats, rules }) {
  const others = seats.filter(({ seat, status }) => seat !== you.seat && status !== "resigned");
  return arranged([...new Set(you.hand)]).flatMap(({ card }) => {
    const { color, face } = readCard(card);
    if (!color) return COLORS.map((color) => ({ type: "play", card, color }));
    if (face === "7" && rules.seven_zero) return others.map(({ seat }) => ({ type: "play", card, target: seat }));
    return { type: "play", card };
  });
}

function Premoves({ match, premoves, onChange }) {
  const planned = (play) =>
    premoves.some((each) => ["card", "color", "target"].every((key) => (each[key] ?? null) === (play[key] ?? null)));
  const offered = plannablePlays(match).filter((play) => !planned(play));
  const [chosen, choose] = useState(0);
  const play = offered[chosen] ?? offered[0];
  return html`
    <h2>${t("premove.title")}</h2>
    <p class="hint">${t("premove.hint")}</p>
    <ol class="premoves">
      ${premoves.map(
        (each, index) => html`
          <li>
            <${Card} card=${each.card} /> <span>${index + 1}. ${playName(match, each)}</span>
            <button
              class="button quiet"
              aria-label=${t("premove.remove", { card: playName(match, each) })}
              onClick=${() => onChange(premoves.toSpliced(index, 1))}
            >
              ×
            </button>
          </li>
        `,
      )}
    </ol>
    ${
      play &&
      html`
        <div class="field-and-button">
          <${Select}
            label=${t("premove.card")}
            values=${offered}
            value=${play}
            words=${(each) => playName(match, each)}
            onChange=${(each) => choose(offered.indexOf(each))}
          />
          <button class="button" onClick=${() => onChange([...premoves, play])}>${t("common.add")}</button>
        </div>
      `
    }
  `;
}

export function Orders({ match }) {
  const path = `/matches/${match.id}/orders`;
  // Read again after every move, because a turn uses the premoves up. Saving quotes the version that they were read
  // at, so that the server refuses to bring back one that has been played since.
  const stored = useLoad(async () => ({ orders: await api.get(path), version: match.version }), [match.version]);
  const { draft, error, save } = useAutosave(async (orders) => {
    const { version } = stored.data;
    stored.replace({ orders: await api.put(path, orders.premoves.length ? { ...orders, version } : orders), version });
    stored.reload();
  });
  return html`
    <p class="hint">${t("order.hint")}</p>
    <${Loaded} from=${stored}>
      ${(data) => {
        const orders = draft ?? data.orders;
        return html`
          <${OrderSwitches} orders=${orders} onChange=${save} />
          <${Premoves}
            match=${match}
            premoves=${orders.premoves}
            onChange=${(premoves) => save({ ...orders, premoves })}
          />
        `;
      }}
    <//>
    <${Alert} error=${error} />
  `;
}
