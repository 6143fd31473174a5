// A match, or its latest stretch, step by step: its log, folded by the reducer.

import { useEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { readLog } from "../match/live.js";
import { replayFrames } from "../match/steps.js";
import { describe } from "../match/words.js";
import { Loaded } from "../ui/feedback.js";
import { Hand } from "./hand.js";
import { Table } from "./table.js";

const AUTOPLAY_MS = 1000;
const ADDRESS_MS = 400; // Safari allows a page only so many changes of address, and the slider makes hundreds.

const numberInAddress = (name) => Math.max(0, parseInt(new URL(location).searchParams.get(name)) || 0);

/** A replay is at `?replay=<the version that it begins after>&step=<n>`, so Back closes it and a link opens it. */
export function useReplayAddress() {
  const { pathname, searchParams } = useStore(address);
  const cameFromTable = useRef(false);
  return {
    shown: searchParams.has("replay"),
    after: numberInAddress("replay"),
    open(after) {
      cameFromTable.current = true;
      go(`${pathname}?replay=${after}`);
    },
    close: () => (cameFromTable.current ? history.back() : go(pathname, { replace: true })),
  };
}

function useStepInAddress(step) {
  useEffect(() => {
    const timer = setTimeout(() => {
      const url = new URL(location);
      if (!url.searchParams.has("replay")) return;
      url.searchParams.set("step", step);
      history.replaceState(null, "", url);
    }, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [step]);
}

function Player({ frames, atOnce, onClose }) {
  const last = frames.length - 1;
  const [index, setIndex] = useState(() => Math.min(last, Math.max(0, numberInAddress("step") - 1)));
  const [playing, setPlaying] = useState(atOnce && index === 0);
  const forward = useRef();
  const { view, step } = frames[index];
  useStepInAddress(index + 1);

  function jump(to) {
    setPlaying(false);
    setIndex(Math.max(0, Math.min(last, to)));
  }
  function togglePlaying() {
    if (index === last) setIndex(0);
    setPlaying(!playing);
  }
  useEffect(() => forward.current.focus({ preventScroll: true }), []);
  useEffect(() => {
    if (index === last) setPlaying(false);
    const timer = playing && index < last && setTimeout(() => setIndex(index + 1), AUTOPLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, index]);

  const position = t("replay.position", { step: index + 1, count: frames.length });
  return html`
    <${Table} match=${view} step=${step}>
      <section class="play-area replay" aria-label=${t("replay.open")}>
        <div class="prompt">
          <p role="status"><strong>${position}</strong> <span>${describe(view, step)}</span></p>
        </div>
        ${view.you && html`<${Hand} you=${view.you} />`}
        <input
          type="range"
          min="0"
          max=${last}
          value=${index}
          aria-label=${t("replay.step")}
          aria-valuetext=${position}
          onInput=${({ target }) => jump(Number(target.value))}
        />
        <div class="row">
          <button class="button" aria-label=${t("replay.back")} onClick=${() => jump(index - 1)}>‹</button>
          <button class="button light" onClick=${togglePlaying}>${t(playing ? "replay.pause" : "replay.play")}</button>
          <button class="button" ref=${forward} aria-label=${t("replay.forward")} onClick=${() => jump(index + 1)}>
            ›
          </button>
          <button class="button quiet" onClick=${onClose}>${t("common.close")}</button>
        </div>
      </section>
    <//>
  `;
}

/** With `after` above 0 it begins at that version, and runs by itself. */
export function Replay({ match, after, onClose }) {
  const frames = useLoad(async () => {
    const all = replayFrames(match, await readLog(match.id, 0, match.version));
    const told = all.filter(({ view, step }) => describe(view, step));
    return told.slice(Math.max(0, told.findLastIndex(({ step }) => step.version <= after)));
  }, [match.id]);
  return html`<${Loaded} from=${frames}>${(data) => html`<${Player} frames=${data} atOnce=${after > 0} onClose=${onClose} />`}<//>`;
}
