import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { createMatch, MOST_SEATS } from "../api/seating.js";
import { ensurePlayer } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { BOT_LEVELS, CLOCK_OPTIONS, clockValue, isSlow, PACES, RULE_OPTIONS, ruleValue } from "../match/options.js";
import { PlayerPicker } from "../people/picker.js";
import { Loaded } from "../ui/feedback.js";
import { Field, Form, NameField, Select, Switch, Tiles } from "../ui/forms.js";
import { OrderSwitches } from "../ui/match-parts.js";
import { Box, Page } from "../ui/shell.js";
import { PaceEstimate } from "./pace-estimate.js";

/** The seats besides the host's: each a "person" or a bot's level. */
function Opponents({ seats, onChange }) {
  const add = (kind, label) => html`
    <button
      type="button"
      class="button"
      disabled=${seats.length + 1 >= MOST_SEATS}
      onClick=${() => onChange([...seats, kind])}
    >
      + ${label}
    </button>
  `;
  return html`
    <div class="field-grid">
      ${seats.map(
        (kind, index) => html`
          <div class="opponent">
            <${Select}
              label=${t("new.seat", { number: index + 2 })}
              values=${["person", ...BOT_LEVELS]}
              value=${kind}
              words=${(value) => (value === "person" ? t("new.person") : t(`bot.${value}`))}
              onChange=${(value) => onChange(seats.with(index, value))}
            />
            <button
              type="button"
              class="button quiet"
              aria-label=${t("new.remove_seat", { number: index + 2 })}
              disabled=${seats.length === 1}
              onClick=${() => onChange(seats.toSpliced(index, 1))}
            >
              ×
            </button>
          </div>
        `,
      )}
    </div>
    <div class="row">${add("person", t("new.person"))} ${add("normal", t("new.bot"))}</div>
  `;
}

/** `changed` holds only what the host has set, so that the server fills in the rest, such as the scoring's target. */
function RuleFields({ preset, changed, onChange }) {
  const rules = { ...preset, ...changed };
  const isSwitch = ([, { values, bounds }]) => !values && !bounds;
  const options = Object.entries(RULE_OPTIONS).sort((a, b) => isSwitch(a) - isSwitch(b));
  return options.map(([name, { values, bounds: [min, max] = [] }]) => {
    const label = t(`rule.${name}`);
    const set = (value) => onChange({ ...changed, [name]: value });
    if (values) {
      return html`<${Select}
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

function ClockFields({ clock, onChange }) {
  return html`
    ${Object.entries(CLOCK_OPTIONS).map(
      ([name, values]) => html`
        <${Select}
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

function NewMatchForm({ me, presets }) {
  const paced = (pace) => ({
    pace,
    clock: PACES[pace].clock,
    orders: { ...me?.orders, ...PACES[pace].orders },
  });
  const [form, setForm] = useState({
    seats: ["person"],
    invited: [],
    chat: null,
    friendly: false,
    open: address.value.searchParams.has("public"),
    preset: "uno13",
    rules: {},
    ...paced("live"),
  });
  const { seats, open, preset, pace, clock, rules, orders } = form;
  const chat = form.chat ?? (open ? "phrases" : "text");
  const people = 1 + seats.filter((kind) => kind === "person").length;
  const pair = (partners) => {
    const missing = partners ? Math.max(3 - seats.length, (seats.length + 1) % 2) : 0;
    change({ rules: { ...rules, partners }, seats: [...seats, ...Array(missing).fill("person")] });
  };
  const change = (changes) => setForm((before) => ({ ...before, ...changes }));

  // Each invited player needs a seat.
  const invite = (invited) =>
    setForm((before) => {
      const short = invited.length - before.seats.filter((kind) => kind === "person").length;
      const seats = [...before.seats, ...Array(Math.max(0, short)).fill("person")];
      return seats.length < MOST_SEATS ? { ...before, invited, seats } : before;
    });
  useEffect(() => {
    const named = address.value.searchParams.get("invite");
    if (named && me) api.get(`/players/${encodeURIComponent(named)}`).then((player) => invite([player]), () => {});
  }, []);

  async function submit({ display_name, name }) {
    await ensurePlayer(display_name);
    const bots = seats.filter((kind) => kind !== "person");
    const invited = form.invited.map(({ id }) => id);
    const size = 1 + Math.max(seats.length, bots.length + invited.length);
    const visibility = open ? "public" : "private";
    const seating = { size, bots, invite: invited, visibility };
    const match = await createMatch({ ...seating, name, rated: !form.friendly, chat, preset, rules, clock, orders });
    go(`/m/${match.id}`);
  }

  const more = (title, fields) =>
    html`<details>
      <summary>${title}</summary>
      <div class="field-grid">${fields}</div>
    </details>`;
  return html`
    <${Form} onSubmit=${submit} submit=${t("new.create")} look="primary large">
      <${Box} title=${t("new.players")}>
        ${!me && html`<${NameField} />`}
        <${Opponents} seats=${seats} onChange=${(seats) => change({ seats })} />
        ${me && (people > 1 || form.invited.length > 0) && html`<${PlayerPicker} me=${me} chosen=${form.invited} onChange=${invite} />`}
        <${Switch}
          label=${t("new.public")}
          hint=${t("new.public.hint")}
          checked=${open}
          onChange=${(open) => change({ open })}
        />
        <${Switch}
          label=${t("new.friendly")}
          hint=${t("new.friendly.hint")}
          checked=${form.friendly}
          onChange=${(friendly) => change({ friendly })}
        />
        <${Field} name="name" label=${t("new.name")} maxlength="60" autocomplete="off" />
        <${Select}
          label=${t("panel.chat")}
          values=${["text", "phrases", "off"]}
          value=${chat}
          words=${(value) => t(`chat.mode.${value}`)}
          onChange=${(chat) => change({ chat })}
        />
      <//>
      <${Box}>
        <${Tiles}
          legend=${t("new.pace")}
          words="pace"
          values=${Object.keys(PACES)}
          value=${pace}
          onChange=${(pace) => change(paced(pace))}
        />
        ${isSlow(clock) && html`<${PaceEstimate} settings=${{ size: seats.length + 1, people, preset, rules }} />`}
        ${more(t("new.clock"), html`<${ClockFields} clock=${clock} onChange=${(clock) => change({ clock })} />`)}
        ${more(t("order.title"), html`<${OrderSwitches} orders=${orders} onChange=${(orders) => change({ orders })} />`)}
      <//>
      <${Box}>
        <${Tiles}
          legend=${t("new.rules")}
          words="preset"
          values=${Object.keys(presets)}
          value=${preset}
          onChange=${(preset) => change({ preset, rules: { partners: rules.partners } })}
        />
        <${Switch} label=${t("new.partners")} hint=${t("new.partners.hint")} checked=${rules.partners} onChange=${pair} />
        ${more(t("new.options"), html`<${RuleFields} preset=${presets[preset]} changed=${rules} onChange=${(rules) => change({ rules })} />`)}
      <//>
    <//>
  `;
}

export function NewMatch({ me }) {
  const presets = useLoad(() => api.get("/presets"), []);
  return html`
    <${Page} title=${t("new.title")}>
      <${Loaded} from=${presets}>${(data) => html`<${NewMatchForm} me=${me} presets=${data} />`}<//>
    <//>
  `;
}
