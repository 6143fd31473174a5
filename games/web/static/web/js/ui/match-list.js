import { useMemo, useState } from "preact/hooks";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { clockOffset } from "../lib/time.js";
import { summary } from "../match/options.js";
import { describe, outcome, seatName, seatNames } from "../match/words.js";
import { Card, CardBack } from "./card.js";
import { Failed, More } from "./feedback.js";
import { Countdown } from "./match-parts.js";

const AT_A_TIME = 20;

function standing(match) {
  if (match.status === "waiting") return t("match.seats_taken", { taken: match.seats.length, size: match.size });
  if (match.status !== "active") return outcome(match);
  if (match.seats[match.you?.seat]?.status === "absent") return t("absent.short");
  const { turn } = match.partija;
  if (turn !== match.you?.seat && match.you?.planned) return t("plan.running_short");
  return turn === match.you?.seat ? t("turn.yours") : t("turn.other", { name: seatName(match, turn) });
}

function MatchRow({ match }) {
  const offset = useMemo(() => match.offset ?? clockOffset(match), [match]);
  const others = match.seats.map(({ seat }) => seat).filter((seat) => seat !== match.you?.seat);
  return html`
    <a class="match-row" href="/m/${match.id}">
      ${match.partija ? html`<${Card} card=${match.partija.top} />` : html`<${CardBack} />`}
      <span class="match-row-text">
        <strong>${others.length ? seatNames(match, others) : t("match.nobody_yet")}</strong>
        <small>${summary(match)}</small>
        ${match.status === "active" && match.last_move && html`<small>${describe(match, match.last_move)}</small>`}
      </span>
      <span class="match-row-state">
        <span>${standing(match)}</span>
        ${match.you?.unread > 0 && html`<span class="unread">${t("chat.unread", { count: match.you.unread })}</span>`}
        ${match.partija?.deadline && html`<${Countdown} deadline=${match.partija.deadline} offset=${offset} />`}
      </span>
    </a>
  `;
}

/** With no `empty` text, an empty list is hidden. */
function Section({ matches, title, tone = "", empty, children }) {
  if (!matches.length) return empty && html`<p class="empty">${empty}</p>`;
  return html`
    <section class="match-list ${tone}">
      ${title && html`<h2>${title}</h2>`}
      <ul>
        ${matches.map((match) => html`<li key=${match.id}><${MatchRow} match=${match} /></li>`)}
      </ul>
      ${children}
    </section>
  `;
}

/** Matches that are already at hand. */
export function MatchRows({ matches, ...look }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const more = () => setShown(shown + AT_A_TIME);
  return html`
    <${Section} matches=${matches.slice(0, shown)} ...${look}>
      ${matches.length > shown && html`<button class="button quiet" onClick=${more}>${t("common.more")}</button>`}
    <//>
  `;
}

/** One of the API's lists of matches, loaded again when `changes` does. */
export function MatchList({ path, changes, ...look }) {
  const list = usePages(path, [changes]);
  if (!list.loaded) return list.error && html`<${Failed} error=${list.error} onRetry=${list.reload} />`;
  return html`<${Section} matches=${list.data.results} ...${look}><${More} of=${list} /><//>`;
}
