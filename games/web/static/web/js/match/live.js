// One match, kept up to date: follows its stream, fills gaps from the log, and sends moves.

import { api } from "../api/client.js";
import { follow } from "../api/stream.js";
import { Conversation } from "../chat/conversation.js";
import { Store } from "../lib/store.js";
import { clockOffset, sleep } from "../lib/time.js";
import { applyEntry } from "./reducer.js";
import { awaitedMove, isCall, whyNot } from "./sending.js";
import { stepsOf } from "./steps.js";

const LOG_WINDOW = 100; // Entries loaded at a time: a long match has thousands.
const LONGEST_SHOW = 8; // With more entries waiting than this, the table jumps to the present.
const STEP_MS = 450;
const LAST_CARD_MS = 1400;
const CHECK_MS = 30_000;

export async function readLog(id, after, until) {
  const entries = [];
  for (let version = after; version < until; version = entries.at(-1).version) {
    const { results } = await api.get(`/matches/${id}/moves?after=${version}&limit=${Math.min(500, until - version)}`);
    entries.push(...results);
  }
  return entries;
}

const cardsOf = ({ partija, you }) => JSON.stringify([partija?.top, partija?.turn, you?.hand]);
const differ = (one, other) => cardsOf(one) !== cardsOf(other);

/**
 * Its value is `{view, step, log, offset, connected, sending, refusal, error}`: the match as it is shown, the step
 * that led there (to animate), the latest entries, the server's clock offset, the moves on their way, why the
 * last was not made, and how the connection is doing.
 */
export class LiveMatch extends Store {
  #id;
  #version = 0; // The newest that has arrived. The view on screen may still be catching up with it.
  #newest; // That version's view.
  #arrivals = Promise.resolve();
  #shows = Promise.resolve();
  #sends = Promise.resolve();
  #unfollow;
  #timer;
  #closed = false;

  constructor(id) {
    super({ view: null, step: null, log: [], connected: true, sending: [] });
    this.#id = id;
    this.chat = new Conversation(id);
  }

  open() {
    this.refresh();
    // For a stream that dies without a word, as behind a proxy that buffers it; and a hidden tab has none.
    this.#timer = setInterval(() => this.refresh(), CHECK_MS);
  }

  close() {
    this.#closed = true;
    clearInterval(this.#timer);
    this.#unfollow?.();
  }

  async refresh() {
    try {
      const known = this.#version;
      const match = await api.get(`/matches/${this.#id}`);
      // Known before asking, so only a server that was restored from a backup can be behind it.
      await this.receive({ match, reset: match.version < known });
      if (match.you?.unread) this.#catchUpOnChat();
      if (!this.#closed) this.#unfollow ??= this.#follow();
    } catch (error) {
      if (!error.temporary || !this.value.view) this.#change({ error });
    }
  }

  /** Takes an update from the stream or from a reply. They come twice and out of order, so they wait in line. */
  receive({ match, moves = [], reset = false }) {
    const offset = clockOffset(match);
    const arrival = this.#arrivals.then(() => this.#take(match, moves, offset, reset));
    this.#arrivals = arrival.catch(() => {});
    return arrival;
  }

  /** Sends moves one by one, each with the version that the player saw when choosing it. */
  async send(chosen) {
    const { view, sending } = this.value;
    if (!isCall(chosen) && awaitedMove(this.value)) return this.refuse(chosen);
    if (isCall(chosen) && sending.some(({ type }) => type === chosen.type)) return; // It is being made.
    const move = { ...chosen, version: view.version };
    this.#change({ sending: [...sending, move], refusal: null });
    await (this.#sends = this.#sends.then(() => this.#post(move)));
    await this.#shows;
    this.#change({ sending: this.value.sending.filter((each) => each !== move) });
  }

  /** Answers a tap on a move that cannot be made now. */
  refuse(move) {
    this.#change({ refusal: { code: awaitedMove(this.value) ? "still_sending" : whyNot(this.value.view, move) } });
  }

  /** Resolves once the table shows all that has arrived. */
  shown() {
    return this.#shows;
  }

  async loadEarlier() {
    const until = this.value.log[0].version - 1;
    const earlier = await readLog(this.#id, Math.max(0, until - LOG_WINDOW), until);
    if (this.value.log[0].version === until + 1) this.#change({ log: [...earlier, ...this.value.log] });
  }

  async #post(move) {
    // A call may have waited behind the play that makes it possible, so only now can it be judged.
    const offered = () => !isCall(move) || this.#newest.you.legal_moves.some(({ type }) => type === move.type);
    if (!offered()) return this.#change({ refusal: this.value.refusal ?? { code: whyNot(this.#newest, move) } });
    try {
      await this.receive(await api.postOnce(`/matches/${this.#id}/moves`, move));
    } catch (refusal) {
      this.#change({ refusal });
      await this.refresh();
      if (refusal.code === "move_not_allowed" && !offered()) this.#change({ refusal: { code: whyNot(this.#newest, move) } });
    }
  }

  #follow() {
    return follow(`/matches/${this.#id}/stream`, {
      event: "update",
      after: () => this.#version,
      onMessage: (update) => this.receive(update).catch(() => this.refresh()),
      onChat: (message) => this.chat.add(message),
      onConnection: (connected) => {
        this.#change({ connected });
        if (connected) this.#catchUpOnChat();
        else if (this.#newest.status === "waiting") this.refresh(); // The host may have freed this player's seat.
      },
    });
  }

  #catchUpOnChat() {
    this.chat.catchUp(this.#newest).catch(() => {}); // The next check or connection tries again.
  }

  async #take(match, moves, offset, reset) {
    // A restored server can also reach the version that is shown by other moves.
    if (reset || (match.version === this.#version && differ(match, this.#newest))) this.#version = 0;
    if (match.version === this.#version && match.you?.planned !== this.#newest.you?.planned) {
      // A plan is private, so one set on another device has no version of its own.
      this.#newest = match;
      this.#shows = this.#shows.then(() => this.#change({ view: match }));
    }
    if (match.version <= this.#version) return;
    const after = Math.max(this.#version, match.version - LOG_WINDOW);
    let entries = moves.filter(({ version }) => version > after && version <= match.version);
    if (entries.length < match.version - after) entries = await readLog(this.#id, after, match.version);
    const satDown = match.you && !this.#newest?.you;
    this.#version = match.version;
    this.#newest = match;
    if (satDown) this.#catchUpOnChat();
    this.#shows = this.#shows.then(() => this.#show(match, entries, offset)).catch(reportError);
  }

  /** Walks the table through the entries, and ends on the server's own view. */
  async #show(match, entries, offset) {
    const shown = this.value.view;
    const follows = shown?.version === entries[0].version - 1;
    const log = follows ? this.value.log : [];
    const steps = follows ? entries.flatMap(stepsOf) : [];
    if (shown?.partija) {
      for (const step of steps.slice(0, -1)) {
        if (document.hidden || this.#version - step.version > LONGEST_SHOW) break;
        const told = entries.filter(({ version }) => version <= step.version);
        this.#change({ view: applyEntry(this.value.view, step), step, log: [...log, ...told], offset });
        await sleep(step.endsPartija ? LAST_CARD_MS : STEP_MS);
      }
    }
    const refusal = this.value.sending.length ? this.value.refusal : null;
    this.#change({ view: match, step: steps.at(-1), log: [...log, ...entries], offset, refusal, error: null });
  }

  #change(changes) {
    this.set({ ...this.value, ...changes });
  }
}
