import { useEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { gainsOf, sentence } from "../match/words.js";

const SHOWN_MS = 7000;

/** The next partija is dealt at once, so how the last one ended stays on the table for a moment. */
export function PartijaNews({ match, log, onScores }) {
  const ending = log.flatMap(({ events }) => events).findLast(({ type }) => type === "partija_ended");
  const [read, setRead] = useState(ending?.number);
  useEffect(() => {
    const timer = setTimeout(() => setRead(ending?.number), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [ending?.number]);
  if (!ending || ending.number === read) return null;

  const openScores = () => {
    setRead(ending.number);
    onScores();
    document.querySelector(".panels").scrollIntoView({ block: "nearest" });
  };
  return html`
    <div class="news">
      <p><strong>${sentence(match, ending)}</strong> <small>${gainsOf(match, ending)}</small></p>
      <button class="button" onClick=${openScores}>${t("panel.scores")}</button>
    </div>
  `;
}
