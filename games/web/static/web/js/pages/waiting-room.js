import { api } from "../api/client.js";
import { joinMatch } from "../api/seating.js";
import { Chat, hasChat } from "../chat/chat.js";
import { useQueue } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { summary } from "../match/options.js";
import { PlayerLink, SeatLink } from "../people/links.js";
import { PlayerPicker } from "../people/picker.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Alert } from "../ui/feedback.js";
import { Avatar, RulesInWords } from "../ui/match-parts.js";
import { ShareLink } from "../ui/share-link.js";
import { Box, Page } from "../ui/shell.js";
import { SideChoice } from "../ui/sides.js";
import { JoinForm } from "./join.js";

const remove = (live, match, player) => api.delete(`/matches/${match.id}/players/${player.id}`).then(() => live.refresh());

/** Picking a player invites them, and picking them again withdraws that. */
function InviteMore({ live, match, me }) {
  const change = useQueue(async (chosen) => {
    const missingFrom = (players) => (player) => !players.some(({ id }) => id === player.id);
    const added = chosen.find(missingFrom(match.invited));
    if (added) await live.receive({ match: await api.post(`/matches/${match.id}/invitations`, { player: added.id }) });
    else await remove(live, match, match.invited.find(missingFrom(chosen)));
  });
  return html`
    <${Box}>
      <${PlayerPicker} me=${me} club=${match.club} chosen=${match.invited} onChange=${change.run} />
      <${Alert} error=${change.error} />
    <//>
  `;
}

function Roster({ live, match, hosting }) {
  const free = match.size - match.seats.length - match.invited.length;
  const removal = (player) =>
    hosting &&
    player &&
    html`
      <${ActionButton}
        key=${player.id}
        look="quiet"
        aria-label=${t("room.remove", { name: player.display_name })}
        act=${() => remove(live, match, player)}
      >
        ×
      <//>
    `;
  const vacant = (name, note, player) =>
    html`<li class="vacant"><span class="avatar" /> <span>${name}</span> <small>${note}</small> ${removal(player)}</li>`;
  return html`
    <ul class="roster" aria-live="polite">
      ${match.seats.map(
        ({ seat, bot, player }) => html`
          <li>
            <${Avatar} match=${match} seat=${seat} /> <strong><${SeatLink} match=${match} seat=${seat} /></strong>
            <small>${bot ? t(`bot.${bot}`) : seat === match.host && t("room.host")}</small>
            ${seat !== match.host && removal(player)}
          </li>
        `,
      )}
      ${match.invited.map((player) => vacant(html`<${PlayerLink} player=${player} />`, t("room.invited"), player))}
      ${Array.from({ length: free }, () => vacant(t("room.free")))}
    </ul>
  `;
}

export function WaitingRoom({ live, match, me }) {
  const { hosting } = match;
  const invited = match.invited.some((player) => player?.id === me.id);
  const outside = !match.you && !hosting;
  const full = match.seats.length + match.invited.length >= match.size;
  const join = async (body) => live.receive({ match: await joinMatch(match, body) });
  const chooseSide = async (side) => live.receive({ match: await api.post(`/matches/${match.id}/join`, { side }) });
  const start = async () => live.receive({ match: await api.post(`/matches/${match.id}/start`) });
  const leave = async () => {
    await api.post(`/matches/${match.id}/leave`);
    go("/");
  };

  return html`
    <${Page} title=${t("status.waiting")} lead=${summary(match)}>
      <div class="columns">
        ${match.join_code && html`<${ShareLink} path="/j/${match.join_code}" code=${match.join_code} hint=${t(match.club ? "tournament.invite.members" : "room.invite.hint")} />`}
        <${Box} title=${t("match.seats_taken", { taken: match.seats.length, size: match.size })}>
          ${match.you && match.rules.partners && html`<${SideChoice} match=${match} onChoose=${chooseSide} />`}
          <${Roster} live=${live} match=${match} hosting=${hosting} />
          ${(match.you || hosting) && html`<p class="hint">${t("room.starts_itself")}</p>`}
          ${outside && (invited || !full ? html`<${JoinForm} me=${me} clock=${match.clock} onJoin=${join} />` : html`<p>${t("join.full.hint")}</p>`)}
          ${outside && !invited && html`<p class="hint">${t("room.watch")}</p>`}
          <div class="row">
            ${hosting && match.seats.length > 1 && html`<${ActionButton} look="primary" act=${start}>${t("room.start")}<//>`}
            ${hosting && html`<${ConfirmButton} label=${t("room.cancel")} question=${t("room.cancel.question")} act=${leave} />`}
            ${!hosting && (match.you || invited) && html`<${ActionButton} act=${leave}>${t(invited ? "room.decline" : "room.leave")}<//>`}
          </div>
        <//>
      </div>
      ${hosting && html`<${InviteMore} live=${live} match=${match} me=${me} />`}
      ${hasChat(match) && html`<${Box} title=${t("panel.chat")}><${Chat} live=${live} match=${match} /><//>`}
      <${Box}><${RulesInWords} rules=${match.rules} clock=${match.clock} /><//>
    <//>
  `;
}
