// Shows Web Push notices. It keeps the subscription alive, and handles no request.

// The page passes these when it registers the worker, so that a notice needs no network to be worded.
const settings = new URL(self.location).searchParams;
const words = JSON.parse(settings.get("words") ?? "{}");

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const notice = event.data.json();
  event.waitUntil(
    self.registration.showNotification("UNO13", {
      body: [(notice.inviter ?? notice.sender)?.display_name, words[notice.kind]].filter(Boolean).join(": "),
      tag: notice.match_id ?? notice.id, // A newer notice about a match replaces the older one.
      renotify: true,
      data: { path: notice.match_id ? `/m/${notice.match_id}` : new URL(notice.url).pathname },
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.path));
});

async function show(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

// A subscription ends when the browser says so, or when the server's key changes. The page asks at each start too.
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewing()));
self.addEventListener("message", (event) => {
  event.waitUntil(renewing(event.data).then((channel) => event.ports[0].postMessage(channel)));
});

/** A worker has no localStorage, so it keeps its own `{token, channel}` for when no page is open. */
function renewing(told) {
  return navigator.locks.request("push", async () => {
    const cache = await caches.open("push");
    const kept = await (await cache.match("/push"))?.json();
    // What the page knows is out of date only if this worker has replaced that very channel.
    let state = told && !kept?.replaced.includes(told.channel) ? { ...told, replaced: [] } : kept;
    if (!state) return null;
    const channel = await renew(state).catch(() => state.channel); // Offline, say: the next start tries again.
    if (channel !== state.channel) state = { ...state, channel, replaced: [...state.replaced, state.channel] };
    await (channel ? cache.put("/push", Response.json(state)) : cache.delete("/push"));
    return channel;
  });
}

/** Returns the id of this browser's channel, or null if the player has removed it. */
async function renew({ token, channel }) {
  async function call(method, path, body) {
    const headers = { Authorization: `Bearer ${token}`, ...(body && { "Content-Type": "application/json" }) };
    const response = await fetch(`/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status}`);
    return response.status === 204 ? null : response.json();
  }

  const [{ results }, { public_key }] = await Promise.all([call("GET", "/me/channels"), call("GET", "/push-key")]);
  const old = results.find(({ id }) => id === channel);
  if (!old) return null;
  const { pushManager } = self.registration;
  const current = await pushManager.getSubscription();
  const dead = current?.endpoint === old.url && !old.enabled && old.last_error;
  if (current && (dead || base64url(current.options.applicationServerKey) !== public_key)) await current.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: public_key });
  if (subscription.endpoint === old.url) return channel;

  const body = { type: "webpush", subscription: subscription.toJSON(), kinds: old.kinds };
  const { id } = await call("POST", "/me/channels", body);
  if (!old.enabled && !old.last_error) await call("PATCH", `/me/channels/${id}`, { enabled: false }); // By choice.
  await call("DELETE", `/me/channels/${channel}`);
  return id;
}

function base64url(bytes) {
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
