// What stops a player's clock in slow matches.

import { useMemo, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { updateProfile } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { dateAndTime } from "../lib/time.js";
import { vacationInWords } from "../ui/away.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Field, Form, Switch } from "../ui/forms.js";
import { Box } from "../ui/shell.js";

const NIGHT = { start: "23:00", end: "07:00" };

export function QuietHours({ me }) {
  const [on, setOn] = useState(me.quiet_hours !== null);
  const [zone, setZone] = useState(me.quiet_hours ? me.time_zone : Intl.DateTimeFormat().resolvedOptions().timeZone);
  const zones = useMemo(() => [...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort(), []);
  const { start, end } = me.quiet_hours ?? NIGHT;
  const save = ({ time_zone, ...hours }) =>
    updateProfile(on ? { time_zone, quiet_hours: hours } : { quiet_hours: null });
  return html`
    <${Box} title=${t("quiet.title")} hint=${t("quiet.hint")}>
      <${Form} onSubmit=${save} submit=${t("common.save")} done=${t("common.saved")}>
        <${Switch} label=${t("quiet.on")} checked=${on} onChange=${setOn} />
        ${
          on &&
          html`
            <div class="pair">
              <${Field} name="start" type="time" label=${t("quiet.start")} defaultValue=${start} required />
              <${Field} name="end" type="time" label=${t("quiet.end")} defaultValue=${end} required />
            </div>
            <${Field}
              name="time_zone"
              label=${t("quiet.zone")}
              options=${zones.map((name) => [name, name.replaceAll("_", " ")])}
              value=${zone}
              onChange=${({ target }) => setZone(target.value)}
            />
          `
        }
      <//>
    <//>
  `;
}

export function Vacation() {
  const vacation = useLoad(() => api.get("/me/vacation"), []);
  const begin = ({ days, starts_at }) => {
    const midnight = starts_at ? new Date(`${starts_at}T00:00`) : null; // This device's.
    return api.put("/me/vacation", { days: Number(days), starts_at: midnight }).then(vacation.replace);
  };
  const end = () => api.delete("/me/vacation").then(vacation.reload);

  const controls = ({ until, booked, days_left }) => html`
    <p role="status">
      ${until && html`<strong>${t("vacation.until", { time: dateAndTime(until) })} </strong>`}
      ${booked && html`<strong>${vacationInWords(booked)} </strong>`}
      ${t("vacation.left", { count: Math.floor(days_left) })}
    </p>
    ${(until || booked) && html`<div class="row"><${ActionButton} act=${end}>${t(until ? "vacation.end" : "vacation.cancel")}<//></div>`}
    ${
      !until &&
      !booked &&
      days_left >= 1 &&
      html`
        <${Form} onSubmit=${begin} submit=${t("vacation.begin")} look="">
          <${Field}
            name="days"
            type="number"
            label=${t("vacation.days")}
            min="1"
            max=${Math.floor(days_left)}
            required
          />
          <${Field} name="starts_at" type="date" label=${t("vacation.start")} hint=${t("vacation.start.hint")} />
        <//>
      `
    }
  `;
  return html`
    <${Box} title=${t("vacation.title")} hint=${t("vacation.hint")}><${Loaded} from=${vacation}>${controls}<//><//>
  `;
}
