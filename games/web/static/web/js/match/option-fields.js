// The fields for each of the rules' options and the clock's.

import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Field, Select, Switch } from "../ui/forms.js";
import { CLOCK_OPTIONS, clockValue, RULE_OPTIONS, ruleValue } from "./options.js";

/** `changed` holds only what the host has set, so that the server fills in the rest, such as the scoring's target. */
export function RuleFields({ preset, changed, without, onChange }) {
  const rules = { ...preset, ...changed };
  const isSwitch = ([, { values, bounds }]) => !values && !bounds;
  const options = Object.entries(RULE_OPTIONS)
    .filter(([name]) => name !== without)
    .sort((a, b) => isSwitch(a) - isSwitch(b));
  return options.map(([name, { values, bounds: [min, max] = [] }]) => {
    const label = t(`rule.${name}`);
    const set = (value) => onChange({ ...changed, [name]: value });
    if (values) {
      return html`<${Select}
        name="rules.${name}"
        label=${label}
        values=${values}
        value=${rules[name]}
        words=${(value) => ruleValue(name, value)}
        onChange=${set}
      />`;
    }
    if (max === undefined) return html`<${Switch} label=${label} checked=${rules[name]} onChange=${set} />`;
    const usual =
      name === "target" && rules.scoring !== preset.scoring ? t("new.usual") : ruleValue(name, preset[name]);
    return html`
      <${Field}
        type="number"
        name="rules.${name}"
        value=${changed[name] ?? ""}
        placeholder=${usual}
        onInput=${({ target }) => set(target.value === "" ? undefined : Number(target.value))}
        ...${{ label, min, max }}
      />
    `;
  });
}

export function ClockFields({ clock, onChange }) {
  return html`
    ${Object.entries(CLOCK_OPTIONS).map(
      ([name, values]) => html`
        <${Select}
          name="clock.${name}"
          label=${t(`clock.${name}`)}
          values=${values}
          value=${clock[name]}
          words=${(value) => clockValue(name, value)}
          onChange=${(value) => onChange({ ...clock, [name]: value })}
        />
      `,
    )}
    <${Switch}
      label=${t("clock.pauses")}
      checked=${clock.pauses}
      onChange=${(pauses) => onChange({ ...clock, pauses })}
    />
  `;
}
