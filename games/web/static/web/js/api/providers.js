// Signing in by redirect. What the return needs waits in this tab's storage, which no other site or tab can read.

import { api, Problem } from "./client.js";
import { invitation, restoreSession, signInByProvider } from "./session.js";

const KEY = "uno13.redirect";

/** With `link`, the identity is added to the signed-in account, or shows that its owner is here. */
export async function leaveFor(provider, { next, link = false }) {
  const { url, state, nonce } = await api.post("/oidc-redirects", { provider });
  sessionStorage.setItem(KEY, JSON.stringify({ provider, state, nonce, next, link }));
  location.assign(url);
}

/** Finishes what `leaveFor` began, and says where to go on to. */
export async function comeBack(query) {
  const begun = JSON.parse(sessionStorage.getItem(KEY));
  if (!begun || begun.state !== query.get("state")) throw new Problem({ code: "foreign_redirect" });
  sessionStorage.removeItem(KEY);
  if (!query.get("code")) throw new Problem({ code: "redirect_declined" });
  const proof = { provider: begun.provider, nonce: begun.nonce, code: query.get("code") };
  if (begun.link) await api.post("/me/identities", proof).then(restoreSession);
  else await signInByProvider({ ...proof, ...invitation() });
  return begun.next;
}
