// Choosing whom to invite: friends and recent opponents, or a club's members, and whoever a search finds.

import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Away } from "../ui/away.js";
import { Alert } from "../ui/feedback.js";
import { PlayerSearch } from "./search.js";

const unique = (players) => [...new Map(players.map((player) => [player.id, player])).values()];

async function acquaintances() {
  const [friends, opponents] = await Promise.all([api.get("/me/friends?limit=100"), api.get("/me/opponents?limit=12")]);
  const accepted = friends.results.filter(({ status }) => status === "friends");
  return unique([...accepted, ...opponents.results].map(({ player }) => player));
}

async function fellowMembers(club, me) {
  const { results } = await api.get(`/clubs/${club}/members?limit=100`);
  return results.map(({ player }) => player).filter(({ id }) => id !== me.id);
}

export function PlayerPicker({ me, club, chosen, onChange }) {
  const known = useLoad(() => (club ? fellowMembers(club, me) : acquaintances()), [me.id]);
  const isChosen = (player) => chosen.some(({ id }) => id === player.id);
  const toggle = (player) => onChange(isChosen(player) ? chosen.filter(({ id }) => id !== player.id) : [...chosen, player]);
  const chips = (players) => html`
    <div class="row chips">
      ${players.map(
        (player) => html`
          <button key=${player.id} type="button" class="button" aria-pressed=${isChosen(player)} onClick=${() => toggle(player)}>
            <bdi>${player.display_name}</bdi> ${player.username && html`<small>@${player.username}</small>`}
          </button>
        `,
      )}
    </div>
  `;
  const offered = unique([...(known.data ?? []), ...chosen]);
  return html`
    <fieldset class="stack invitees">
      <legend>${t("people.invite")}</legend>
      ${offered.length > 0 && chips(offered)}
      ${chosen.map((player) => html`<${Away} key=${player.id} player=${player} />`)}
      <${Alert} error=${known.error} />
      <${PlayerSearch} me=${me}>${chips}<//>
      <p class="hint">${t("people.invite.hint")}</p>
    </fieldset>
  `;
}
