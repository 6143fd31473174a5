// Taking a seat, always with fresh luck for the shuffle.
//
// Luck binds the server only if it is sent after the server has shown its `seed_hash`. Whenever that is so, the pair
// is kept in this browser, for `uno13 verify --seed-hash … --luck …` once the match has ended.

import { recall, remember } from "../lib/storage.js";
import { api, randomText } from "./client.js";

const RECEIPTS_KEPT = 200;

export const receiptFor = (match) =>
  recall("receipts")?.find(({ id, luck }) => id === match.id && luck === match.you?.luck);

function keepReceipt(match, seenHash, luck) {
  if (match.you?.luck !== luck) return;
  const others = (recall("receipts") ?? []).filter(({ id }) => id !== match.id);
  remember("receipts", [{ id: match.id, seed_hash: seenHash, luck }, ...others].slice(0, RECEIPTS_KEPT));
}

async function join(path, body, seenHash) {
  const luck = randomText();
  const match = await api.post(path, { ...body, luck });
  keepReceipt(match, seenHash, luck);
  return match;
}

/** A new match takes its host's next seed, unless another tab or device has just used that. */
async function host(send) {
  const { next_seed_hash } = await api.get("/me");
  const luck = randomText();
  const match = await send(luck);
  if (match.seed_hash === next_seed_hash) keepReceipt(match, next_seed_hash, luck);
  return match;
}

export const joinMatch = (match, body = {}) => join(`/matches/${match.id}/join`, body, match.seed_hash);

export const joinByCode = (code, preview, body = {}) => join("/join", { ...body, code }, preview.seed_hash);

/** Whoever asks first makes the new match; for the others its seed_hash is already there to be seen. */
export async function rematch(match) {
  const path = `/matches/${match.id}/rematch`;
  const made = match.rematch && (await api.get(`/matches/${match.rematch}`).catch(() => null));
  return made?.status === "waiting" ? join(path, {}, made.seed_hash) : host((luck) => api.post(path, { luck }));
}

export const MOST_SEATS = 10;

export const createMatch = (settings) => host((luck) => api.postOnce("/matches", { ...settings, luck }));
