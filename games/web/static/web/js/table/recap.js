// For a player who comes back: what has happened since they last acted, on whichever device that was.

import { useEffect, useState } from "preact/hooks";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { listOf, t } from "../lib/i18n.js";
import { readLog } from "../match/live.js";
import { describe, gainsOf, playName, seatName, sentence } from "../match/words.js";

const MOST_ENTRIES = 500;
const MOST_CARDS_NAMED = 6;

const eventsOf = (entries, type) => entries.flatMap(({ events }) => events).filter((event) => event.type === type);

function ownPart(match, entries) {
  const own = (type) => eventsOf(entries, type).filter(({ seat }) => seat === match.you.seat);
  const played = own("played").map((event) => playName(match, event));
  const drawn = own("drew").reduce((sum, { count }) => sum + count, 0);
  const missed = entries.filter(({ type, seat }) => type === "timeout" && seat === match.you.seat).length;
  return [
    played.length > MOST_CARDS_NAMED
      ? t("recap.played_many", { count: played.length })
      : played.length && t("recap.played", { cards: listOf(played) }),
    drawn && t("recap.drew", { count: drawn }),
    missed && t("recap.missed", { count: missed }),
  ];
}

function sentences(match, entries) {
  const scores = ({ scores }) => scores.map((score, seat) => `${seatName(match, seat)} ${score}`).join(" · ");
  const endings = eventsOf(entries, "partija_ended");
  const latest = entries.findLast((entry) => describe(match, entry));
  return [
    ownPart(match, entries).filter(Boolean).join(" "),
    ...endings.slice(-3).map((ending) => `${sentence(match, ending)} ${gainsOf(match, ending)}`),
    endings.length > 0 && t("recap.scores", { scores: scores(endings.at(-1)) }),
    ...eventsOf(entries, "challenged")
      .filter(({ seat, accused }) => [seat, accused].includes(match.you.seat))
      .slice(-1)
      .map((event) => sentence(match, event)),
    ...eventsOf(entries, "resigned").map((event) => sentence(match, event)),
    !eventsOf([latest], "partija_ended").length && t("recap.latest", { words: describe(match, latest) }),
  ].filter(Boolean);
}

/** The stretch of the log that the player has missed: taken when the page opens, and when it is looked at again. */
function useAbsence(live) {
  const taken = ({ you, version }) => ({ after: you.since, until: version });
  const [absence, setAbsence] = useState(taken(live.value.view));
  useEffect(() => {
    let seen = live.value.view.version;
    async function onVisibility() {
      if (document.hidden) return void (seen = live.value.view.version);
      await live.refresh();
      await live.shown();
      if (live.value.view.version > seen) setAbsence(taken(live.value.view));
    }
    document.addEventListener("visibilitychange", onVisibility);
    return () => document.removeEventListener("visibilitychange", onVisibility);
  }, [live]);
  return [absence, () => setAbsence({ after: 0, until: 0 })];
}

export function Recap({ live, match, hidden, onWatch }) {
  const [{ after, until }, dismiss] = useAbsence(live);
  const missed = useLoad(() => readLog(match.id, Math.max(after, until - MOST_ENTRIES), until), [after, until]);
  const entries = missed.data?.filter(({ partija }) => partija !== null) ?? [];
  // A single move is plain from the table itself.
  const moves = entries.filter(({ events }) => events.some(({ type }) => type === "turn"));
  const playedOn = match.you.since > until;
  if (hidden || playedOn || (moves.length < 2 && !eventsOf(entries, "partija_ended").length)) return null;
  return html`
    <section class="recap" aria-label=${t("recap.title")}>
      <div tabindex="0">
        <h2>${t("recap.title")}</h2>
        ${sentences(match, entries).map((words) => html`<p>${words}</p>`)}
      </div>
      <button class="button quiet" aria-label=${t("common.close")} onClick=${dismiss}>×</button>
      <button class="button" onClick=${() => onWatch(after)}>${t("recap.watch")}</button>
    </section>
  `;
}
