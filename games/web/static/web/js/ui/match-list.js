import { useMemo } from "preact/hooks";
import { usePages } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { clockOffset } from "../lib/time.js";
import { summary } from "../match/options.js";
import { outcome, seatName, seatNames } from "../match/words.js";
import { Card, CardBack } from "./card.js";
import { Failed, More } from "./feedback.js";
import { Countdown } from "./match-parts.js";

function standing(match) {
  if (match.status === "waiting") return t("match.seats_taken", { taken: match.seats.length, size: match.size });
  if (match.status !== "active") return outcome(match);
  if (match.seats[match.you?.seat]?.status === "absent") return t("absent.short");
  const { turn } = match.partija;
  if (turn !== match.you?.seat && match.you?.planned) return t("plan.running_short");
  return turn === match.you?.seat ? t("turn.yours") : t("turn.other", { name: seatName(match, turn) });
}

function MatchRow({ match }) {
  const offset = useMemo(() => clockOffset(match), [match]);
  const others = match.seats.map(({ seat }) => seat).filter((seat) => seat !== match.you?.seat);
  return html`
    <a class="match-row" href="/m/${match.id}">
      ${match.partija ? html`<${Card} card=${match.partija.top} />` : html`<${CardBack} />`}
      <span class="match-row-text">
        <strong>${others.length ? seatNames(match, others) : t("match.nobody_yet")}</strong>
        <small>${summary(match)}</small>
      </span>
      <span class="match-row-state">
        <span>${standing(match)}</span>
        ${match.you?.unread > 0 && html`<span class="unread">${t("chat.unread", { count: match.you.unread })}</span>`}
        ${match.partija?.deadline && html`<${Countdown} deadline=${match.partija.deadline} offset=${offset} />`}
      </span>
    </a>
  `;
}

/** One of the API's lists of matches, loaded again when `changes` does. With no `empty` text, an empty one is hidden. */
export function MatchList({ path, title, tone = "", empty, changes, keep = () => true }) {
  const list = usePages(path, [changes]);
  if (!list.loaded) return list.error && html`<${Failed} error=${list.error} onRetry=${list.reload} />`;
  const matches = list.data.results.filter(keep);
  if (!matches.length && !list.data.next) return empty && html`<p class="empty">${empty}</p>`;
  return html`
    <section class="match-list ${tone}">
      ${title && html`<h2>${title}</h2>`}
      <ul>
        ${matches.map((match) => html`<li key=${match.id}><${MatchRow} match=${match} /></li>`)}
      </ul>
      <${More} of=${list} />
    </section>
  `;
}
