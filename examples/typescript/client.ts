// A whole UNO13 client. In a browser, drop the first import: EventSource is built in.
import { EventSource } from "eventsource";
import createClient from "openapi-fetch";

import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];

const sleep = (seconds: number) => new Promise((wake) => setTimeout(wake, seconds * 1000));

export class Refusal extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }
}

export function must<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (error) throw new Refusal(error);
  return data as T;
}

/** Tries again for as long as it may help, so use it for what is safe to repeat. */
async function patiently<R extends { response: Response }>(call: () => Promise<R>): Promise<R> {
  for (let wait = 0.5; ; wait = Math.min(2 * wait, 15)) {
    const reply = await call().catch(() => null);
    if (reply && ![408, 429, 502, 503, 504].includes(reply.response.status)) return reply;
    await sleep(Number(reply?.response.headers.get("Retry-After") ?? wait));
  }
}

export class Client {
  readonly api;

  constructor(
    readonly baseUrl: string,
    token: string,
  ) {
    this.api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  }

  static async guest(baseUrl: string, display_name: string): Promise<Client> {
    const { token } = must(await createClient<paths>({ baseUrl }).POST("/api/v1/guests", { body: { display_name } }));
    return new Client(baseUrl, token);
  }

  /** Every try has the same key, so the move is made once however many replies are lost. */
  async move(match: Schemas["MatchView"], move: Schemas["Move"]): Promise<Schemas["MoveReply"]> {
    const params = { path: { match_id: match.id }, header: { "Idempotency-Key": crypto.randomUUID() } };
    const body = { ...move, version: match.version };
    return must(await patiently(() => this.api.POST("/api/v1/matches/{match_id}/moves", { params, body })));
  }

  /** Reports every entry after that version once, in order, until `signal` aborts or the match is out of reach. */
  async follow(id: string, after: number, onUpdate: (update: Schemas["Update"]) => void, signal: AbortSignal) {
    while (!signal.aborted) {
      const { ticket } = must(await patiently(() => this.api.POST("/api/v1/stream-tickets")));
      if (signal.aborted) return;
      const source = new EventSource(`${this.baseUrl}/api/v1/matches/${id}/stream?ticket=${ticket}&after=${after}`);
      source.addEventListener("update", ({ data, lastEventId }) => {
        after = Number(lastEventId);
        onUpdate(JSON.parse(data));
      });
      await new Promise((ended) => {
        signal.addEventListener("abort", ended, { once: true });
        // EventSource mends a dropped connection by itself, but gives up on a refusal, and does not say which.
        source.onerror = () => source.readyState === source.CLOSED && ended(null);
      });
      source.close();
      if (signal.aborted) return;
      must(await patiently(() => this.api.GET("/api/v1/matches/{match_id}", { params: { path: { match_id: id } } })));
      await sleep(1 + Math.random());
    }
  }
}
