import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { dateAndTime } from "../lib/time.js";
import { stepsOf } from "../match/steps.js";
import { describe } from "../match/words.js";
import { Card, CardBack } from "../ui/card.js";
import { ActionButton } from "../ui/feedback.js";

function Picture({ events }) {
  const shown = events.find(({ type }) => type === "played" || type === "dealt");
  if (shown) return html`<${Card} card=${shown.card ?? shown.top} />`;
  return events.some(({ type }) => type === "drew") ? html`<${CardBack} />` : html`<span class="dot" />`;
}

const isMilestone = ({ events }) => events.some(({ type }) => ["dealt", "partija_ended", "match_ended"].includes(type));

/** The moves in words, newest first. */
export function Log({ live, match, log }) {
  const lines = log.flatMap(stepsOf).map((step) => ({ step, words: describe(match, step) }));
  return html`
    <ol class="log" reversed>
      ${lines
        .filter(({ words }) => words)
        .reverse()
        .map(
          ({ step, words }) => html`
            <li
              key=${`${step.version}:${step.type}`}
              class=${classes(isMilestone(step) && "milestone")}
              title=${dateAndTime(step.at)}
            >
              <${Picture} events=${step.events} /> <span>${words}</span>
            </li>
          `,
        )}
    </ol>
    ${log[0]?.version > 1 && html`<${ActionButton} look="quiet" act=${() => live.loadEarlier()}>${t("log.earlier")}<//>`}
  `;
}
