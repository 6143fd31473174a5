// The log as a series of tables to show, for the live table and the replay alike.

import { applyEntry } from "./reducer.js";

const indexOfEvent = (entry, type) => entry.events.findIndex((event) => event.type === type);

/** One step an entry; but a partija's last card gets a step of its own, or the next deal would hide it. */
export function stepsOf(entry) {
  const cut = indexOfEvent(entry, "dealt");
  if (cut < 0 || indexOfEvent(entry, "partija_ended") < 0) return [entry];
  return [
    { ...entry, events: entry.events.slice(0, cut), endsPartija: true },
    { ...entry, type: "deal", events: entry.events.slice(cut) },
  ];
}

/** Every `{view, step}` of a match from its first deal, as its viewer saw them. */
export function replayFrames(match, log) {
  const first = log.findIndex((entry) => indexOfEvent(entry, "dealt") >= 0);
  const deal = { ...log[first], events: log[first].events.slice(indexOfEvent(log[first], "dealt")) };
  const seats = match.seats.map((seat) => ({ ...seat, status: "playing", bank_seconds: match.clock.bank_seconds }));
  let view = { ...match, status: "active", result: null, rematch: null, partija: null, seats };
  return [deal, ...log.slice(first + 1)].flatMap(stepsOf).map((step) => {
    view = applyEntry(view, step);
    return { view, step };
  });
}
