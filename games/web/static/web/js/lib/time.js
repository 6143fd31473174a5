import { language } from "./i18n.js";

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE, second: 1 });

const inUnit = (count, unit, unitDisplay) =>
  new Intl.NumberFormat(language.value, { style: "unit", unit, unitDisplay }).format(count);

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** "3 days", "90 seconds": exact, in the largest unit that divides it. */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size && seconds % size === 0) ?? UNITS.at(-1);
  return inUnit(seconds / size, unit, "long");
}

/** "2 days", "23 hr", and "4:05" within the last hour. */
export function timeLeft(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  if (left >= 2 * DAY) return inUnit(Math.floor(left / DAY), "day", "short");
  if (left >= HOUR) return inUnit(Math.floor(left / HOUR), "hour", "short");
  return `${Math.floor(left / MINUTE)}:${String(left % MINUTE).padStart(2, "0")}`;
}

export const dateAndTime = (moment) =>
  new Intl.DateTimeFormat(language.value, { dateStyle: "medium", timeStyle: "short" }).format(new Date(moment));

/** How far the server's clock is ahead of this device's. Take it as soon as the view arrives. */
export const clockOffset = (match) => Date.parse(match.server_time) - Date.now();
