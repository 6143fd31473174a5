import { api, BASE } from "./client.js";

const LONGEST_WAIT_MS = 5000;

/**
 * Follows a Server-Sent Events stream until the function that it returns is called.
 *
 * EventSource reconnects by itself only after a clean drop: a 401 or a proxy's 502 ends it for good. So every drop is
 * handled here in one way: wait, get a new ticket, and ask for what came after `after()`.
 *
 * A hidden tab holds no stream, because a browser gives all its tabs together six HTTP/1.1 connections to a server.
 */
export function follow(path, { event, after, onMessage, onChat = () => {}, onConnection = () => {} }) {
  const stopped = new AbortController();
  let source, timer, opening;
  let failures = 0;

  async function open() {
    if (document.hidden) return close();
    if (opening) return;
    opening = true;
    close();
    try {
      const { ticket } = await api.post("/stream-tickets");
      if (stopped.signal.aborted || document.hidden) return;
      source = new EventSource(`${BASE}${path}?${new URLSearchParams({ ticket, ...(after && { after: after() }) })}`);
      source.addEventListener("open", () => {
        failures = 0;
        onConnection(true);
      });
      source.addEventListener(event, ({ data }) => onMessage(JSON.parse(data)));
      source.addEventListener("message", ({ data }) => onChat(JSON.parse(data)));
      source.addEventListener("error", retry);
    } catch {
      retry();
    } finally {
      opening = false;
    }
  }

  function retry() {
    close();
    if (stopped.signal.aborted) return;
    onConnection(false);
    // The jitter keeps every client of a restarted server from coming back in the same instant.
    timer = setTimeout(open, Math.min(LONGEST_WAIT_MS, 400 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  // A phone that slept or changed networks can hold a dead connection that reports no error.
  addEventListener("online", open, { signal: stopped.signal });
  document.addEventListener("visibilitychange", open, { signal: stopped.signal });
  open();
  return () => {
    stopped.abort();
    close();
  };
}
