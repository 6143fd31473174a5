// Web Push for this browser: its subscription, and the channel that the server keeps for it.

import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { api, Problem, token } from "./client.js";

export const NOTICE_KINDS = JSON.parse(document.getElementById("notice-kinds").textContent);

export const canPush = () => "serviceWorker" in navigator && "PushManager" in window;
export const pushChannelId = () => recall("push-channel");

// The page's security policy lets a script be loaded by its address only through this named policy.
const rules = { createScriptURL: (query) => `/service-worker.js?${query}` };
const policy = window.trustedTypes?.createPolicy("service-worker", rules) ?? rules;

async function register() {
  const words = JSON.stringify(Object.fromEntries(NOTICE_KINDS.map((kind) => [kind, t(`push.${kind}`)])));
  await navigator.serviceWorker.register(policy.createScriptURL(String(new URLSearchParams({ words }))));
  return navigator.serviceWorker.ready;
}

export async function joinPush() {
  if ((await Notification.requestPermission()) !== "granted") throw new Problem({ code: "push_denied" });
  const [{ pushManager }, { public_key }] = await Promise.all([register(), api.get("/push-key")]);
  await (await pushManager.getSubscription())?.unsubscribe(); // One for an earlier key would bar the new one.
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: public_key })
    .catch(() => Promise.reject(new Problem({ code: "push_failed" })));
  const channel = await api.post("/me/channels", { type: "webpush", subscription: subscription.toJSON() });
  remember("push-channel", channel.id);
  await renewPush();
}

/** Has the service worker check the subscription, and tells it enough to do so again with no page open. */
export async function renewPush() {
  const channel = pushChannelId();
  if (!channel || !token.value || !canPush()) return;
  const { port1, port2 } = new MessageChannel();
  const answered = new Promise((resolve) => (port1.onmessage = resolve));
  (await navigator.serviceWorker.ready).active.postMessage({ token: token.value, channel }, [port2]);
  const { data } = await answered;
  if (pushChannelId() === channel) remember("push-channel", data);
}

export async function rewordPush() {
  if (pushChannelId()) await register();
}

export async function leavePush() {
  if (!pushChannelId()) return;
  await api.delete(`/me/channels/${pushChannelId()}`).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
  });
  remember("push-channel", null);
  await caches.delete("push"); // The worker's copy of the token.
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}
