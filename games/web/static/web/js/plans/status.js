// The seat's plan as the server has it, and the calls that change it.

import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { isPlaying } from "../match/seats.js";

/**
 * `{status, leave, withdraw}`. `status` is the reply of GET plan, and undefined until that has come.
 * A spectator, and a seat that is out of play, get null.
 */
export function usePlan(live, match) {
  const path = `/matches/${match.id}/plan`;
  const { you, partija } = match;
  const playing = isPlaying(match);
  const changes = [you?.planned, you?.hand.join(), partija.number, partija.turn === you?.seat];
  const stored = useLoad(async () => playing && api.get(path), changes);
  if (!playing) return null;

  async function changing(call) {
    try {
      stored.replace(await call());
    } finally {
      await live.refresh(); // The plan may have moved; or the table has, and the plan was refused for it.
      stored.reload();
    }
  }
  return {
    status: stored.data,
    leave: (plan) => changing(() => api.put(path, { ...plan, version: match.version })),
    withdraw: () => changing(() => api.delete(path).then(() => api.get(path))),
  };
}

/** Each ranked card with a key that tells equal cards apart, and that outlasts the other cards' coming and going. */
export function keyed(ranking) {
  const copies = (card, before) => ranking.slice(0, before).filter((each) => each.card === card).length;
  return ranking.map((ranked, index) => ({ ...ranked, key: `${ranked.card}:${copies(ranked.card, index)}` }));
}

/** By the key of each card in the hand: its place in the running plan, or "kept". */
export function marksOf(status) {
  if (!status?.plan) return {};
  const [kept, played] = [true, false].map((keep) =>
    keyed(status.ranking).filter(({ card }) => status.plan.keep.includes(card) === keep),
  );
  return Object.fromEntries([...kept.map(({ key }) => [key, "kept"]), ...played.map(({ key }, at) => [key, at + 1])]);
}
