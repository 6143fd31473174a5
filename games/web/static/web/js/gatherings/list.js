// Lists of tournaments and of clubs.

import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Failed, More } from "../ui/feedback.js";
import { progress, shape } from "./words.js";

/** With no `empty` text, an empty list is hidden. `line` gives an item's address and words. */
function LinkList({ path, title, empty, line }) {
  const list = usePages(path);
  if (!list.loaded) return list.error && html`<${Failed} error=${list.error} onRetry=${list.reload} />`;
  if (!list.data.results.length && !empty) return null;
  return html`
    <section class="match-list">
      <h2>${title}</h2>
      ${!list.data.results.length && html`<p class="empty">${empty}</p>`}
      <ul>
        ${list.data.results.map((item) => {
          const { to, about, state } = line(item);
          return html`
            <li key=${item.id}>
              <a class="match-row cardless" href=${to}>
                <span class="match-row-text"><strong>${item.name}</strong> <small>${about}</small></span>
                <span class="match-row-state">${state}</span>
              </a>
            </li>
          `;
        })}
      </ul>
      <${More} of=${list} />
    </section>
  `;
}

export function TournamentList({ query, ...look }) {
  const line = (each) => ({ to: `/t/${each.id}`, about: shape(each), state: progress(each) });
  return html`<${LinkList} path="/tournaments?${query}" line=${line} ...${look} />`;
}

export function ClubList({ query, ...look }) {
  const line = ({ id, members, role }) => ({
    to: `/c/${id}`,
    about: t("clubs.members", { count: members }),
    state: role && t(`role.${role}`),
  });
  return html`<${LinkList} path="/clubs?${query}" line=${line} ...${look} />`;
}
