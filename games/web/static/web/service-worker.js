// Shows Web Push notices. It caches nothing and handles no request.

// The page passes these when it registers the worker, so that a notice needs no network to be worded.
const settings = new URL(self.location).searchParams;
const words = JSON.parse(settings.get("words") ?? "{}");

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const notice = event.data.json();
  event.waitUntil(
    self.registration.showNotification("UNO13", {
      body: words[notice.kind] ?? "",
      tag: notice.match_id, // A newer notice about a match replaces the older one.
      renotify: true,
      data: { path: `/m/${notice.match_id}` },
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
