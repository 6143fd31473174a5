// /friends: requests, friends, recent opponents, blocks, and who may send invitations.

import { api } from "../api/client.js";
import { useAutosave, useLoad, usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useStoredProfile } from "../settings/stored-profile.js";
import { ActionButton, Alert, Loaded, More } from "../ui/feedback.js";
import { Select } from "../ui/forms.js";
import { SaveError } from "../ui/save-error.js";
import { Box, Page } from "../ui/shell.js";
import { PlayerLink } from "./links.js";
import { PlayerSearch } from "./search.js";

export function FriendButtons({ player, status, onChange }) {
  const path = `/me/friends/${player.id}`;
  const yes = (words) => html`<${ActionButton} key="yes" act=${() => api.put(path).then(onChange)}>${t(words)}<//>`;
  const no = (words) =>
    html`<${ActionButton} key="no" look="quiet" act=${() => api.delete(path).then(onChange)}>${t(words)}<//>`;
  if (status === "received") return [yes("friends.accept"), no("friends.decline")];
  if (status === "sent") return no("friends.withdraw");
  return status === "friends" ? no("friends.remove") : yes("friends.add");
}

function People({ rows, extra = () => null }) {
  return html`
    <ul class="people">
      ${rows.map(
        (row) => html`
          <li key=${row.player.id}>
            <span>
              <${PlayerLink} player=${row.player} /> ${row.player.username && html`<small>@${row.player.username}</small>`}
            </span>
            ${extra(row)}
          </li>
        `,
      )}
    </ul>
  `;
}

const asRows = (players) => players.map((player) => ({ player }));

function Friendships() {
  const list = usePages("/me/friends");
  const buttons = (row) => html`<${FriendButtons} ...${row} onChange=${list.reload} />`;
  const group = (results, status) => {
    const rows = results.filter((row) => row.status === status);
    if (!rows.length && status !== "friends") return null;
    return html`
      <${Box} title=${t(`friends.${status}`)} hint=${!rows.length && t("friends.empty")}>
        ${rows.length > 0 && html`<${People} rows=${rows} extra=${buttons} />`}
      <//>
    `;
  };
  return html`
    <${Loaded} from=${list}>${({ results }) => ["received", "friends", "sent"].map((each) => group(results, each))}<//>
    <${More} of=${list} />
  `;
}

function Opponents() {
  const list = usePages("/me/opponents?limit=10");
  const record = ({ won, lost }) => html`<small>${t("friends.record", { won, lost })}</small>`;
  if (!list.data?.results.length) return html`<${Alert} error=${list.error} />`;
  return html`
    <${Box} title=${t("friends.opponents")}><${People} rows=${list.data.results} extra=${record} /><${More} of=${list} /><//>
  `;
}

function Privacy({ me }) {
  const [profile, update] = useStoredProfile(me);
  const { draft, error, save } = useAutosave(update);
  const blocks = usePages("/me/blocks");
  const unblock = ({ player }) =>
    html`<${ActionButton} act=${() => api.delete(`/me/blocks/${player.id}`).then(blocks.reload)}>${t("player.unblock")}<//>`;
  return html`
    <${Box} title=${t("friends.privacy")}>
      <${Select}
        label=${t("friends.invitations")}
        values=${["anyone", "friends", "nobody"]}
        value=${draft.invitations ?? profile.invitations}
        words=${(value) => t(`friends.invitations.${value}`)}
        onChange=${(invitations) => save({ invitations })}
      />
      <${SaveError} error=${error} />
      <${Alert} error=${blocks.error} />
      ${
        blocks.data?.results.length > 0 &&
        html`<h3>${t("friends.blocked")}</h3>
          <${People} rows=${asRows(blocks.data.results)} extra=${unblock} /><${More} of=${blocks} />`
      }
    <//>
  `;
}

/** For the home page, so that a request is seen by those who take no notices. */
export function RequestsWaiting() {
  const first = useLoad(() => api.get("/me/friends?limit=49"), []);
  const waiting = first.data?.results.some(({ status }) => status === "received");
  return waiting && html`<a class="button" href="/friends">${t("push.friend_request")}</a>`;
}

export function Friends({ me }) {
  return html`
    <${Page} title=${t("nav.friends")} narrow>
      <${Box}><${PlayerSearch} me=${me}>${(players) => html`<${People} rows=${asRows(players)} />`}<//><//>
      <${Friendships} />
      <${Opponents} />
      <${Privacy} me=${me} />
    <//>
  `;
}
