// The options of a match, as the form offers them and as the pages put them in words.

import { hasText, t } from "../lib/i18n.js";
import { DAY, duration, HOUR, MINUTE } from "../lib/time.js";

export const BOT_LEVELS = ["easy", "normal", "hard"];

/** The engine's declarations, which come with the page: `values`, `bounds`, or neither for a yes or no. */
export const RULE_OPTIONS = JSON.parse(document.getElementById("rule-options").textContent);

export const CLOCK_OPTIONS = {
  turn_seconds: [15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, null],
  bank_seconds: [0, MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY],
  bot_seconds: [0, 1, 2, 3, 5, 10],
  max_timeouts: [1, 2, 3, 5, 10],
  on_absence: ["bot", "resign", "keep_passing"],
};

const ANY_PACE = { bank_seconds: 0, max_timeouts: 3, on_absence: "bot" };

export const PACES = {
  live: { clock: { ...ANY_PACE, turn_seconds: MINUTE, bot_seconds: 2, pauses: false }, orders: {} },
  correspondence: {
    clock: { ...ANY_PACE, turn_seconds: DAY, bot_seconds: 0, pauses: true },
    orders: { call_uno: true, catch: true, jump_in: true },
  },
};

/** "Play against bots". The clock leaves a newcomer time to look around. */
export const QUICK_MATCH = {
  size: 3,
  bots: ["easy", "normal"],
  clock: { ...PACES.live.clock, turn_seconds: 5 * MINUTE },
};

export const isSlow = ({ turn_seconds }) => turn_seconds === null || turn_seconds >= HOUR;

export function ruleValue(name, value) {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  return hasText(`rule.${name}.${value}`) ? t(`rule.${name}.${value}`) : String(value);
}

export function clockValue(name, value) {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  if (hasText(`clock.${name}.${value}`)) return t(`clock.${name}.${value}`);
  return name.endsWith("_seconds") ? duration(value) : String(value);
}

/** "Friday night · Latvian rules · 1 day a turn" */
export function summary({ name, preset, clock, rules }) {
  const pace = clock.turn_seconds ? t("pace.per_turn", { time: duration(clock.turn_seconds) }) : t("pace.no_clock");
  return [name, t(`preset.${preset}`), rules.partners && t("side.partners"), pace].filter(Boolean).join(" · ");
}
