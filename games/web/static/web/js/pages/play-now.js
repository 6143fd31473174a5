// /play: looking for a quick match.

import { useEffect, useState } from "preact/hooks";
import { api, randomText } from "../api/client.js";
import { createMatch } from "../api/seating.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { sleep } from "../lib/time.js";
import { PACES } from "../match/options.js";
import { ActionButton, Failed } from "../ui/feedback.js";
import { Select } from "../ui/forms.js";
import { Box, Page } from "../ui/shell.js";

const POLL_MS = 1000;
const OFFER_BOTS_MS = 10_000;
const SIZES = [2, 3, 4, 5, 6];
const PRESETS = ["uno13", "classic", "party"];

/** Reclaiming says that the player has come, which gives them a whole first turn. */
async function sitDown(id) {
  await api.post(`/matches/${id}/reclaim`).catch(() => {});
  go(`/m/${id}`, { replace: true });
}

/** Returns the id of its match, if it is too late. */
async function cancel({ id }) {
  try {
    await api.delete(`/seeks/${id}`);
  } catch (problem) {
    if (problem.code !== "match_started") throw problem;
    return (await api.get(`/seeks/${id}`)).match_id;
  }
}

/** A reload or another tab may have left a live seek, and a player has only one. */
async function begin(wish) {
  const left = (await api.get("/seeks?status=waiting")).results.find(({ pace }) => pace === "live");
  if (left?.size === wish.size && left.preset === wish.preset) return left;
  const match_id = left && (await cancel(left));
  return match_id ? { match_id } : api.postOnce("/seeks", { ...wish, pace: "live", luck: randomText() });
}

let previous = Promise.resolve(); // One search ends before the next begins.

/** Looks until it is stopped. A match that is found even so is opened: others are waiting at it. */
function search(wish, onEnd) {
  const { promise: stopped, resolve: stop } = Promise.withResolvers();
  async function look() {
    let seek = await begin(wish);
    while (seek.status === "waiting") {
      if (await Promise.race([stopped, sleep(POLL_MS)])) return cancel(seek);
      seek = await api.get(`/seeks/${seek.id}`).catch((problem) => (problem.temporary ? seek : Promise.reject(problem)));
    }
    return seek.match_id;
  }
  let wanted = true;
  const ended = (previous = previous.then(look).then(
    async (id) => (id ? await sitDown(id) : wanted && onEnd({}), id),
    (error) => void (wanted && onEnd({ error })),
  ));
  return () => {
    wanted = false;
    stop(true);
    return ended;
  };
}

function useSearch(wish) {
  const [round, setRound] = useState(0);
  const [state, setState] = useState({});
  useEffect(() => {
    const stop = search(wish, (end) => setState((before) => ({ ...before, end })));
    setState({ stop });
    // A seek left behind would be kept alive by any page's stream, and seat a player who is not coming.
    const leave = () => (stop(), setState({ stop, end: {} }));
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      stop();
    };
  }, [wish, round]);
  return { ...state, again: () => setRound(round + 1) };
}

export function PlayNow({ me }) {
  const [wish, setWish] = useState({ size: 2, preset: "uno13" });
  const [offering, setOffering] = useState(false);
  const { stop, end, again } = useSearch(wish);
  useEffect(() => {
    const timer = setTimeout(() => setOffering(true), OFFER_BOTS_MS);
    return () => clearTimeout(timer);
  }, []);

  const instead = (act) => async () => {
    if (await stop()) return;
    await act().catch((problem) => (again(), Promise.reject(problem)));
  };
  const playBots = instead(async () => {
    const bots = Array(wish.size - 1).fill("normal");
    go(`/m/${(await createMatch({ ...wish, bots, clock: PACES.live.clock })).id}`, { replace: true });
  });
  const playDaily = instead(async () => {
    const orders = { ...me.orders, ...PACES.correspondence.orders };
    await api.postOnce("/seeks", { ...wish, pace: "daily", orders, luck: randomText() });
    go("/", { replace: true });
  });

  const choice = (name, values, words) => html`
    <${Select}
      label=${t(`seek.${name}`)}
      value=${wish[name]}
      onChange=${(value) => setWish({ ...wish, [name]: value })}
      ...${{ values, words }}
    />
  `;
  return html`
    <${Page} title=${t("home.play_now")} narrow>
      <${Box}>
        <p role="status"><strong>${t(end ? "seek.stopped" : offering ? "seek.nobody_yet" : "seek.looking")}</strong></p>
        ${end?.error && html`<${Failed} error=${end.error} onRetry=${again} />`}
        <div class="pair">
          ${choice("size", SIZES, String)} ${choice("preset", PRESETS, (preset) => t(`preset.${preset}`))}
        </div>
        <div class="row">
          ${end && !end.error && html`<button class="button" onClick=${again}>${t("seek.again")}</button>`}
          ${offering && html`<${ActionButton} look="primary" act=${playBots}>${t("home.play_bots")}<//>`}
          <a class="button quiet" href="/">${t("common.cancel")}</a>
        </div>
      <//>
      <${Box} title=${t("seek.daily")} hint=${t("seek.daily.hint")}>
        <div class="row"><${ActionButton} act=${playDaily}>${t("seek.find_daily")}<//></div>
      <//>
    <//>
  `;
}

/** For the home page. A seek that is paired changes the player's matches, so `changes` tells of it too. */
export function DailySeeks({ changes }) {
  const list = useLoad(() => api.get("/seeks?status=waiting"), [changes]);
  const stop = (seek) => cancel(seek).then(list.reload);
  return list.data?.results
    .filter(({ pace }) => pace === "daily")
    .map(
      (seek) => html`
        <div class="banner" key=${seek.id}>
          <p>${t("seek.waiting_daily", { size: seek.size, preset: t(`preset.${seek.preset}`) })}</p>
          <${ActionButton} act=${() => stop(seek)}>${t("seek.stop")}<//>
        </div>
      `,
    );
}
