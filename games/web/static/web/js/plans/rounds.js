// Doing the rounds: from one match that needs a move or a plan to the next.

import { useEffect } from "preact/hooks";
import { api } from "../api/client.js";
import { useAction } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { isSlow } from "../match/options.js";

/** Those passed since the home page was last open, so that a match left without a plan does not come round for ever. */
const passed = new Set();

/** Ids: first the matches that wait for a move, nearest deadline first, then the slow ones with no plan. */
const inOrder = (turns, unplanned) => [
  ...new Set([...turns, ...unplanned.filter(({ clock }) => isSlow(clock))].map(({ id }) => id)),
];

async function inNeed() {
  const [turns, unplanned] = await Promise.all(
    ["turn=mine", "plan=none"].map(async (filter) => (await api.get(`/matches?${filter}&limit=50`)).results),
  );
  return inOrder(turns, unplanned);
}

export function NextButton({ after, ready }) {
  const next = useAction(async () => {
    passed.add(after);
    const ids = await inNeed().catch(() => []); // The home page says what is wrong.
    const id = ids.find((each) => !passed.has(each));
    go(id ? `/m/${id}` : "/");
  });
  return html`
    <button class=${classes("button", ready && "primary")} aria-busy=${next.busy} onClick=${() => next.run()}>
      ${t("rounds.next")}
    </button>
  `;
}

export function Rounds({ yours, running }) {
  useEffect(() => passed.clear(), []);
  const ids = inOrder(yours, running.filter(({ you, seats }) => !you.planned && seats[you.seat].status !== "resigned"));
  return (
    ids.length > 0 &&
    html`
      <div class="banner rounds">
        <p>${t("rounds.waiting", { count: ids.length })}</p>
        <a class="button primary" href="/m/${ids[0]}">${t("rounds.next")}</a>
      </div>
    `
  );
}
