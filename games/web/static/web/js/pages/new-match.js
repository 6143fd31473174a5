import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client.js";
import { createMatch, MOST_SEATS } from "../api/seating.js";
import { ensurePlayer } from "../api/session.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { ClockFields, RuleFields } from "../match/option-fields.js";
import { BOT_LEVELS, isSlow, PACES } from "../match/options.js";
import { PlayerPicker } from "../people/picker.js";
import { Loaded } from "../ui/feedback.js";
import { Field, Fold, Form, NameField, Select, Switch, Tiles } from "../ui/forms.js";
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

function NewMatchForm({ me, presets, club }) {
  const paced = (pace) => ({
    pace,
    clock: PACES[pace].clock,
    orders: { ...me?.orders, ...PACES[pace].orders },
  });
  const [form, setForm] = useState({
    seats: ["person"],
    invited: [],
    seated: true,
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
    const size = form.seated ? 1 + Math.max(seats.length, bots.length + invited.length) : undefined;
    const visibility = open ? "public" : "private";
    const seating = { size, bots, invite: invited, visibility, club: club?.id, seated: form.seated };
    const match = await createMatch({ ...seating, name, rated: !form.friendly, chat, preset, rules, clock, orders });
    go(`/m/${match.id}`);
  }

  return html`
    <${Form} onSubmit=${submit} submit=${t("new.create")} look="primary large">
      <${Box} title=${t("new.players")}>
        ${!me && html`<${NameField} />`}
        <${Opponents} seats=${seats} onChange=${(seats) => change({ seats })} />
        ${me && (people > 1 || form.invited.length > 0) && html`<${PlayerPicker} me=${me} club=${club?.id} chosen=${form.invited} onChange=${invite} />`}
        ${club?.role === "organiser" && html`<${Switch} label=${t("new.unseated")} hint=${t("new.unseated.hint")} checked=${!form.seated} onChange=${(aside) => change({ seated: !aside })} />`}
        ${!club && html`<${Switch} label=${t("new.public")} hint=${t("new.public.hint")} checked=${open} onChange=${(open) => change({ open })} />`}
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
        <${Fold} title=${t("new.clock")}><${ClockFields} clock=${clock} onChange=${(clock) => change({ clock })} /><//>
        <${Fold} title=${t("order.title")}><${OrderSwitches} orders=${orders} onChange=${(changed) => change({ orders: { ...orders, ...changed } })} /><//>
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
        <${Fold} title=${t("new.options")}><${RuleFields} preset=${presets[preset]} changed=${rules} onChange=${(rules) => change({ rules })} /><//>
      <//>
    <//>
  `;
}

export function NewMatch({ me }) {
  const clubId = me && address.value.searchParams.get("club");
  const loaded = useLoad(() => Promise.all([api.get("/presets"), clubId && api.get(`/clubs/${encodeURIComponent(clubId)}`)]), []);
  return html`
    <${Page} title=${t("new.title")} lead=${loaded.data?.[1] && t("new.for_club", loaded.data[1])}>
      <${Loaded} from=${loaded}>${([presets, club]) => html`<${NewMatchForm} ...${{ me, presets, club }} />`}<//>
    <//>
  `;
}
