import { api } from "../api/client.js";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { PlayerLink } from "../people/links.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded, More } from "../ui/feedback.js";
import { Box } from "../ui/shell.js";

export function Members({ club, me, changes, onChange }) {
  const path = `/clubs/${club.id}/members`;
  const list = usePages(`${path}?limit=50`, [changes]);
  const controls = ({ player, role }) => {
    const other = role === "member" ? "organiser" : "member";
    const remove = () => api.delete(`${path}/${player.id}`).then(onChange);
    return html`
      <${ActionButton} look="quiet" act=${() => api.put(`${path}/${player.id}`, { role: other }).then(onChange)}>${t(`role.make_${other}`)}<//>
      ${player.id !== me.id && html`<${ConfirmButton} label=${t("common.remove")} question=${t("clubs.remove.question", { name: player.display_name })} act=${remove} />`}
    `;
  };
  const rows = ({ results }) => html`
    <ul class="people">
      ${results.map(
        (member) => html`
          <li key=${member.player.id}>
            <span><${PlayerLink} player=${member.player} /> ${member.role === "organiser" && html`<small>${t("role.organiser")}</small>`}</span>
            ${club.role === "organiser" && controls(member)}
          </li>
        `,
      )}
    </ul>
  `;
  return html`<${Box} title=${t("clubs.members_title")}><${Loaded} from=${list}>${rows}<//><${More} of=${list} /><//>`;
}
