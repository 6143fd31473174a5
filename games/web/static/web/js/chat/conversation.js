// A match's messages, kept up to date by the match's own stream.

import { api } from "../api/client.js";
import { Store } from "../lib/store.js";

/** Its value is `{messages, read}`: all that is known, oldest first, and the id up to which they have been read. */
export class Conversation extends Store {
  #path;
  #fetched = 0; // Nothing up to this id is missing. The stream's messages can come ahead of it.

  constructor(matchId) {
    super({ messages: [], read: null });
    this.#path = `/matches/${matchId}/messages`;
  }

  /** A stream brings only what is said while it is open, so each connection is followed by this. */
  async catchUp({ you, chat }) {
    if (!you || chat === "off") return;
    for (let more = true; more; ) {
      const { results, next } = await api.get(`${this.#path}?after=${this.#fetched}`);
      this.#fetched = Math.max(this.#fetched, results.at(-1)?.id ?? 0);
      this.add(...results);
      more = next;
    }
    const others = this.value.messages.filter(({ seat }) => seat !== you.seat);
    this.set({ ...this.value, read: this.value.read ?? others.at(-you.unread - 1)?.id ?? 0 });
  }

  add(...arrived) {
    const byId = new Map([...this.value.messages, ...arrived].map((message) => [message.id, message]));
    this.set({ ...this.value, messages: [...byId.values()].sort((one, other) => one.id - other.id) });
  }

  async say(body) {
    this.add(await api.postOnce(this.#path, body));
  }

  unread(me) {
    const { messages, read } = this.value;
    return read === null ? [] : messages.filter(({ id, player }) => id > read && player.id !== me.id);
  }

  async markRead() {
    const { messages, read } = this.value;
    const id = messages.at(-1)?.id ?? 0;
    if (read === null || id <= read || document.hidden) return;
    this.set({ messages, read: id });
    await api.put(`${this.#path}/read`, { id }).catch(() => {}); // They then count as unread at the next visit.
  }
}
