// The tabs beside the table, or beneath it on a phone.

import { Chat, ChatLabel, hasChat } from "../chat/chat.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Tabs } from "../ui/tabs.js";
import { isPlaying } from "../match/seats.js";
import { About } from "./about.js";
import { Log } from "./log.js";
import { Orders } from "./orders.js";
import { Scores } from "./scores.js";

export function Panels({ live, match, log, plans, tab, onTab }) {
  const playing = isPlaying(match);
  const talk = hasChat(match) && match.seats.filter(({ player }) => player).length > 1;
  const panels = { log: Log, ...(talk && { chat: Chat }), scores: Scores, ...(playing && { orders: Orders }), about: About };
  const tabs = Object.fromEntries(Object.keys(panels).map((name) => [name, t(`panel.${name}`)]));
  if (talk) tabs.chat = html`<${ChatLabel} live=${live} />`;
  const chosen = tab in panels ? tab : "log";
  return html`
    <section class="panels" aria-label=${t("panel.label")}>
      <${Tabs} tabs=${tabs} chosen=${chosen} onChoose=${onTab}>
        <${panels[chosen]} live=${live} match=${match} log=${log} playing=${playing} plans=${plans} />
      <//>
    </section>
  `;
}
