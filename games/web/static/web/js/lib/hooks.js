import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client.js";

/** Loads again whenever `inputs` change. What was loaded before stays on screen in the meantime. */
export function useLoad(load, inputs) {
  const [state, setState] = useState({ loaded: false });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ loaded: true, data }),
      (error) => wanted && setState((before) => ({ ...before, error })),
    );
    return () => (wanted = false);
  }, [...inputs, round]);
  return {
    ...state,
    reload: () => setRound((count) => count + 1),
    replace: (data) => setState({ loaded: true, data }),
  };
}

/** A paged list of the API as `{results, next}`; `more()` adds a page. */
export function usePages(path, inputs = []) {
  const [wanted, setWanted] = useState(1);
  const list = useLoad(async () => {
    let { results, next } = await api.get(path);
    for (let pages = 1; pages < wanted && next; pages++) {
      // Behind a proxy the link may name another host; only its query matters.
      const page = await api.get(path.split("?")[0] + new URL(next, location).search);
      [results, next] = [[...results, ...page.results], page.next];
    }
    return { results, next };
  }, [path, wanted, ...inputs]);
  return { ...list, more: () => setWanted(wanted + 1) };
}

/** Runs `act` at most once at a time, so a double tap does it once, and keeps how it went. */
export function useAction(act) {
  const [state, setState] = useState({});
  const running = useRef(false);
  async function run(...values) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      setState({ done: true, result: await act(...values) });
    } catch (error) {
      setState({ error });
    } finally {
      running.current = false;
    }
  }
  return { ...state, run };
}

/** For switches that save themselves: `draft` is the latest change until it is stored, and saves go one by one. */
export function useAutosave(store) {
  const [draft, setDraft] = useState(null);
  const [error, setError] = useState(null);
  const line = useRef(Promise.resolve());
  function save(value) {
    setDraft(value);
    setError(null);
    line.current = line.current
      .then(() => store(value))
      .catch(setError)
      .then(() => setDraft((latest) => (latest === value ? null : latest)));
  }
  return { draft, error, save };
}

/** Seconds until `deadline` by the server's clock, redrawn as they pass. */
export function useSecondsLeft(deadline, offset) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, (Date.parse(deadline) - offset - Date.now()) / 1000);
}

/** A number that grows when asked to, and every `milliseconds` while the page is seen: for what has no stream. */
export function usePulse(milliseconds) {
  const [count, setCount] = useState(0);
  const beat = () => setCount((before) => before + 1);
  useEffect(() => {
    const timer = milliseconds && setInterval(() => document.hidden || beat(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return [count, beat];
}

export function useTitle(title) {
  useEffect(() => {
    document.title = `${title} · UNO13`;
  }, [title]);
}
