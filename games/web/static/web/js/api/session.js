// Who is playing. `session` holds the profile, or null.

import { language, LANGUAGES, setLanguage } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { Store } from "../lib/store.js";
import { api, token } from "./client.js";
import { leavePush, rewordPush } from "./push.js";

export const sendsMail = JSON.parse(document.getElementById("sends-mail").textContent);
export const admission = JSON.parse(document.getElementById("admission").textContent);

/** The field for the sign-up link that this browser was last opened by. It is kept for the way through a provider. */
export function invitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("invitation") ?? recall("invitation");
  remember("invitation", code);
  return code ? { invitation: code } : {};
}

export const session = new Store(null);
token.subscribe((value) => value || (session.set(null), remember("guest-token", null)));

export async function restoreSession() {
  token.set(recall("token"));
  try {
    if (token.value) await bringSeatsAlong();
    if (token.value) session.set(await api.get("/me"));
  } catch (problem) {
    if (problem.status !== 401) throw problem;
  }
}

export async function updateProfile(changes) {
  session.set(await api.patch("/me", changes));
}

/** The profile's language is that of the server's messages and mail, so it follows the page's. */
export async function chooseLanguage(code) {
  await setLanguage(code);
  if (session.value) await Promise.all([updateProfile({ language: code }), rewordPush()]);
}

async function enterAsNew(reply) {
  token.set(reply.token);
  if (reply.player.language === language.value) session.set(reply.player);
  else await updateProfile({ language: language.value });
}

/** The guest's token is kept until the server has answered: it is the only way to those seats. */
async function bringSeatsAlong() {
  const guest_token = recall("guest-token");
  if (!guest_token) return;
  const problem = await api.post("/me/seats", { guest_token }).then(() => null, (problem) => problem);
  if (!problem || problem.code === "invalid") remember("guest-token", null);
}

async function enterAsKnown(reply) {
  const guest_token = session.value?.guest && session.value.id !== reply.player.id && token.value;
  token.set(reply.token);
  if (guest_token) remember("guest-token", guest_token);
  await bringSeatsAlong();
  session.set(reply.player);
  if (reply.player.language in LANGUAGES) await setLanguage(reply.player.language);
}

/** Makes a guest of a visitor who is nobody yet. */
export async function ensurePlayer(name = "") {
  if (!session.value) await enterAsNew(await api.post("/guests", name.trim() ? { display_name: name } : {}));
}

/** A guest who signs up keeps their matches. */
export async function signUp(fields) {
  if (session.value?.guest) await updateProfile({ ...invitation(), ...fields });
  else await enterAsNew(await api.post("/players", { ...invitation(), ...fields }));
  remember("invitation", null);
}

export async function signInByProvider(proof) {
  const reply = await api.post("/tokens/oidc", proof);
  await (reply.created ? enterAsNew : enterAsKnown)(reply);
  remember("invitation", null);
}

export const signIn = async (fields) => enterAsKnown(await api.post("/tokens", fields));

export const resetPassword = async (fields) => enterAsKnown(await api.post("/password-resets/confirm", fields));

export async function signOut() {
  await leavePush();
  await api.delete("/tokens/current");
  token.set(null);
}

export async function deleteAccount() {
  await leavePush();
  await api.delete("/me");
  token.set(null);
}
