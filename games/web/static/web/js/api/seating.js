// Taking a seat, always with fresh luck for the shuffle.
//
// Luck binds the server only if it is sent after the server has shown its `seed_hash`. Whenever that is so, the pair
// is kept in this browser, for `uno13 verify --seed-hash … --luck …` once the match has ended.

import { recall, remember } from "../lib/storage.js";
import { api, randomText } from "./client.js";

const RECEIPTS_KEPT = 200;

export const receiptFor = (match) =>
  recall("receipts")?.find(({ id, luck }) => id === match.id && luck === match.you?.luck);

async function sendLuck(path, body, seenHash) {
  const luck = randomText();
  const match = await api.post(path, { ...body, luck });
  if (seenHash && match.you?.luck === luck) {
    const others = (recall("receipts") ?? []).filter(({ id }) => id !== match.id);
    remember("receipts", [{ id: match.id, seed_hash: seenHash, luck }, ...others].slice(0, RECEIPTS_KEPT));
  }
  return match;
}

/** Joins; or, before the start, joins again, which replaces the seat's luck. */
export const joinMatch = (match, body = {}) => sendLuck(`/matches/${match.id}/join`, body, match.seed_hash);

export const joinByCode = (code, preview, body = {}) => sendLuck("/join", { ...body, code }, preview.seed_hash);

/** Whoever asks first makes the new match; for the others its seed_hash is already there to be seen. */
export async function rematch(match) {
  const made = match.rematch && (await api.get(`/matches/${match.rematch}`).catch(() => null));
  return sendLuck(`/matches/${match.id}/rematch`, {}, made?.status === "waiting" && made.seed_hash);
}

export const MOST_SEATS = 10;

export async function createMatch(settings) {
  // A table of bots would be full, and dealt, before its seed_hash was seen. One spare seat keeps it waiting.
  const spare = settings.bots.length === settings.size - 1 && settings.size < MOST_SEATS;
  const match = await api.postOnce("/matches", { ...settings, size: settings.size + spare, luck: randomText() });
  if (!spare) return match;
  await joinMatch(match);
  return api.post(`/matches/${match.id}/start`);
}
