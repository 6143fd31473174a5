// Every call to the API goes through here.

import { language } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { Store } from "../lib/store.js";
import { sleep } from "../lib/time.js";

export const BASE = "/api/v1";
const TIMEOUT_MS = 15_000;
const RETRY_WAITS_MS = [300, 700, 1500, 3000, 5000, 5000];

export const token = new Store(recall("token"));
token.subscribe((value) => remember("token", value));

/** Why the server has turned this browser's token down, if it has: "unauthenticated" or "suspended". */
export const turnedDown = new Store(null);
token.subscribe((value) => value && turnedDown.set(null));
// These refuse the account that their body names, whoever sends them.
const SIGN_INS = ["/tokens", "/tokens/oidc", "/password-resets/check", "/password-resets/confirm"];

/** False from a request that got no reply, until one does or the device is back online. */
export const reachable = new Store(true);
addEventListener("online", () => reachable.set(true));

/** The server's problem reply; or, with the code "offline", the lack of any. */
export class Problem extends Error {
  constructor({ code, detail, errors }, status = 0) {
    super(detail ?? code);
    Object.assign(this, { code, detail, errors: errors ?? {}, status });
  }

  /** Whether the same request may well succeed in a moment. */
  get temporary() {
    return this.code === "offline" || this.status === 408 || this.status >= 500;
  }
}

// Not crypto.randomUUID(), which is missing from plain-HTTP pages such as a server on the home network.
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

async function request(method, path, body, { extraHeaders, asFile } = {}) {
  const sentToken = token.value;
  const headers = { "Accept-Language": language.value, ...extraHeaders };
  if (sentToken) headers.Authorization = `Bearer ${sentToken}`;
  if (body) headers["Content-Type"] = "application/json";

  let response, data;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const keepalive = method === "DELETE"; // It may be a closing page's last word.
    const options = { method, headers, body: JSON.stringify(body), cache: "no-store", signal, keepalive };
    response = await fetch(BASE + path, options);
    if (response.ok && asFile) return await response.blob();
    const text = await response.text();
    data = text ? JSON.parse(text) : null;
  } catch {
    reachable.set(false);
    throw new Problem({ code: "offline" }); // No reply, half of one, or a proxy's error page.
  }
  reachable.set(true);
  if (response.ok) return data;
  if (sentToken && token.value === sentToken && !(method === "POST" && SIGN_INS.includes(path))) {
    // A suspended token is kept: it is all that a guest has, and it works again once the suspension is lifted.
    if (response.status === 401) token.set(null);
    if (response.status === 401 || data?.code === "suspended") turnedDown.set(data?.code);
  }
  throw new Problem(data ?? { code: "offline" }, response.status);
}

/** Posts until there is an answer. Each try carries the same Idempotency-Key, so the server acts once. */
async function postOnce(path, body) {
  const keyed = { extraHeaders: { "Idempotency-Key": randomText() } };
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await request("POST", path, body, keyed);
    } catch (problem) {
      if (!problem.temporary) throw problem;
      await sleep(wait);
    }
  }
  return request("POST", path, body, keyed);
}

export const api = {
  get: (path) => request("GET", path),
  file: (path) => request("GET", path, undefined, { asFile: true }),
  post: (path, body = {}) => request("POST", path, body),
  put: (path, body) => request("PUT", path, body),
  patch: (path, body) => request("PATCH", path, body),
  delete: (path) => request("DELETE", path),
  postOnce,
};
