// Pieces that several pages use to present a match.

import { useSecondsLeft } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { dateAndTime, timeLeft } from "../lib/time.js";
import { CLOCK_OPTIONS, clockValue, RULE_OPTIONS, ruleValue } from "../match/options.js";
import { seatName } from "../match/words.js";
import { Select, Switch } from "./forms.js";

const URGENT_SECONDS = 10;

export function Avatar({ match, seat }) {
  return html`<span class="avatar seat-${seat}" aria-hidden="true">${[...seatName(match, seat)][0]}</span>`;
}

export function Countdown({ deadline, offset }) {
  const left = useSecondsLeft(deadline, offset);
  return html`
    <span class=${classes("countdown", left <= URGENT_SECONDS && "urgent")} role="timer" title=${dateAndTime(deadline)}>
      ${t("clock.left", { time: timeLeft(left) })}
    </span>
  `;
}

export function RulesInWords({ rules, clock }) {
  const rows = [
    ...Object.keys(RULE_OPTIONS).map((name) => [t(`rule.${name}`), ruleValue(name, rules[name])]),
    ...[...Object.keys(CLOCK_OPTIONS), "pauses"].map((name) => [t(`clock.${name}`), clockValue(name, clock[name])]),
  ];
  return html`
    <details>
      <summary>${t("match.all_rules")}</summary>
      <dl class="facts">
        ${rows.map(
          ([term, value]) =>
            html`<div>
              <dt>${term}</dt>
              <dd>${value}</dd>
            </div>`,
        )}
      </dl>
    </details>
  `;
}

const ORDER_FLAGS = ["forced", "play_drawn", "only_card", "call_uno", "catch", "jump_in"];

/** `onChange` gets only the order that was changed. */
export function OrderSwitches({ orders, onChange }) {
  return html`
    ${ORDER_FLAGS.map(
      (name) => html`
        <${Switch}
          label=${t(`order.${name}`)}
          checked=${orders[name]}
          onChange=${(on) => onChange({ [name]: on })}
        />
      `,
    )}
    <${Select}
      label=${t("order.draw4")}
      values=${["ask", "accept", "challenge"]}
      value=${orders.draw4 ?? "ask"}
      words=${(value) => t(`order.draw4.${value}`)}
      onChange=${(draw4) => onChange({ draw4 })}
    />
  `;
}
