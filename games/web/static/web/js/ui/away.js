import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { dateAndTime } from "../lib/time.js";

export function vacationInWords({ starts_at, until }) {
  const time = dateAndTime(until);
  const ahead = Date.parse(starts_at) > Date.now();
  return ahead ? t("vacation.booked", { start: dateAndTime(starts_at), time }) : t("vacation.until", { time });
}

/** Tells whoever invites a player that they are, or will soon be, on vacation. */
export function Away({ player }) {
  const vacation = useLoad(() => api.get(`/players/${player.id}`), [player.id]).data?.vacation;
  return vacation && html`<p class="hint"><bdi>${player.display_name}</bdi>: ${vacationInWords(vacation)}</p>`;
}
