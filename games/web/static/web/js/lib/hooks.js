import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client.js";

/** Loads again whenever `inputs` change. What was loaded before stays on screen in the meantime. */
export function useLoad(load, inputs) {
  const [state, setState] = useState({ loaded: false });
  const [round, setRound] = useState(0);
  const wanted = useRef(null);
  const reload = () => setRound((count) => count + 1);
  useEffect(() => {
    const loading = (wanted.current = load());
    function settle(outcome) {
      if (wanted.current !== loading) return;
      wanted.current = null;
      setState(outcome);
    }
    loading.then(
      (data) => settle({ loaded: true, data }),
      (error) => settle((before) => ({ ...before, error })),
    );
    return () => (wanted.current = null);
  }, [...inputs, round]);
  useEffect(() => {
    if (state.error?.temporary) addEventListener("online", reload);
    return () => removeEventListener("online", reload);
  }, [state.error]);
  function replace(data) {
    if (wanted.current) reload(); // What is on its way may have been read before this was stored.
    wanted.current = null;
    setState({ loaded: true, data });
  }
  return { ...state, reload, replace };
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

/** Runs `act` for each value in turn, so none is lost while another is `waiting`. A double tap still counts once. */
export function useQueue(act) {
  const [, redraw] = useState();
  const [error, setError] = useState(null);
  const { current: queue } = useRef({ waiting: [], line: Promise.resolve() });
  function run(value) {
    if (JSON.stringify(value) === JSON.stringify(queue.waiting.at(-1))) return;
    redraw((queue.waiting = [...queue.waiting, value]));
    setError(null);
    queue.line = queue.line
      .then(() => act(value))
      .catch(setError)
      .then(() => redraw((queue.waiting = queue.waiting.slice(1))));
  }
  return { waiting: queue.waiting, error, run };
}

/** For switches that save themselves. `save` takes only what has changed, and `draft` holds all that is not yet stored. */
export function useAutosave(store) {
  const { waiting, error, run } = useQueue(store);
  return { draft: Object.assign({}, ...waiting), error, save: run };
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

/** For what has no stream: a number that grows when asked to, every `milliseconds` while seen, and on coming back. */
export function usePulse(milliseconds) {
  const [count, setCount] = useState(0);
  const beat = () => setCount((before) => before + 1);
  useEffect(() => {
    if (!milliseconds) return;
    const beatIfSeen = () => document.hidden || beat();
    const timer = setInterval(beatIfSeen, milliseconds);
    document.addEventListener("visibilitychange", beatIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", beatIfSeen);
    };
  }, [milliseconds]);
  return [count, beat];
}

export function useTitle(title) {
  useEffect(() => {
    document.title = `${title} · UNO13`;
  }, [title]);
}
