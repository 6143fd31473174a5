import { useState } from "preact/hooks";
import { api } from "../api/client.js";
import { useLoad } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { DAY, duration, HOUR, MINUTE } from "../lib/time.js";
import { ClockFields, RuleFields } from "../match/option-fields.js";
import { PACES } from "../match/options.js";
import { Loaded } from "../ui/feedback.js";
import { Field, Fold, Form, Select, Switch, Tiles } from "../ui/forms.js";
import { Box, Page } from "../ui/shell.js";

const SPANS = [null, 15 * MINUTE, 30 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];

function NewTournamentForm({ presets, club }) {
  const [settings, setSettings] = useState({
    format: "league",
    table_size: 4,
    visibility: "private",
    rated: true,
    round_seconds: null,
    round_every: null,
    preset: "uno13",
    rules: {},
    clock: PACES.correspondence.clock,
  });
  const [pace, setPace] = useState("correspondence");
  const change = (changes) => setSettings((before) => ({ ...before, ...changes }));
  const bound = (name) => ({ name, value: settings[name], onChange: (value) => change({ [name]: value }) });
  const choosePace = (chosen) => {
    setPace(chosen);
    change({ clock: PACES[chosen].clock });
  };

  async function submit({ name, rounds, max_players, starts_at }) {
    const typed = {
      name,
      rounds: Number(rounds),
      max_players: max_players ? Number(max_players) : undefined,
      starts_at: starts_at ? new Date(starts_at).toISOString() : null,
    };
    go(`/t/${(await api.postOnce("/tournaments", { ...settings, ...typed, club })).id}`);
  }

  const span = (name) => html`
    <${Select}
      label=${t(`tournament.${name}`)}
      values=${SPANS}
      words=${(seconds) => (seconds ? duration(seconds) : t(`tournament.${name}.none`))}
      ...${bound(name)}
    />
  `;
  return html`
    <${Form} onSubmit=${submit} submit=${t("tournament.create")} look="primary large">
      <${Box}>
        <${Field} name="name" label=${t("tournament.name")} required maxlength="60" autocomplete="off" />
        <${Tiles} legend=${t("tournament.format")} words="format" values=${["league", "swiss"]} ...${bound("format")} />
        <div class="field-grid">
          <${Select} label=${t("tournament.table_size")} values=${[2, 3, 4, 5, 6]} words=${String} ...${bound("table_size")} />
          <${Field} name="rounds" type="number" label=${t("tournament.how_many_rounds")} required min="1" max="20" defaultValue="5" />
          <${Field} name="max_players" type="number" label=${t("tournament.max_players")} min="2" max="1000" placeholder="1000" />
          <${Field} name="starts_at" type="datetime-local" label=${t("tournament.starts_at")} hint=${t("tournament.starts_at.hint")} />
          ${span("round_seconds")} ${span("round_every")}
        </div>
        ${
          !club &&
          html`<${Switch}
            label=${t("tournament.public")}
            hint=${t("tournament.public.hint")}
            checked=${settings.visibility === "public"}
            onChange=${(open) => change({ visibility: open ? "public" : "private" })}
          />`
        }
        <${Switch} label=${t("tournament.unrated")} checked=${!settings.rated} onChange=${(friendly) => change({ rated: !friendly })} />
      <//>
      <${Box}>
        <${Tiles} legend=${t("new.pace")} words="pace" values=${Object.keys(PACES)} value=${pace} onChange=${choosePace} />
        <${Fold} title=${t("new.clock")}><${ClockFields} clock=${settings.clock} onChange=${(clock) => change({ clock })} /><//>
      <//>
      <${Box}>
        <${Tiles}
          legend=${t("new.rules")}
          words="preset"
          values=${Object.keys(presets)}
          value=${settings.preset}
          onChange=${(preset) => change({ preset, rules: {} })}
        />
        <${Fold} title=${t("new.options")}>
          <${RuleFields}
            preset=${presets[settings.preset]}
            changed=${settings.rules}
            without="partners"
            onChange=${(rules) => change({ rules })}
          />
        <//>
      <//>
    <//>
  `;
}

export function NewTournament() {
  const presets = useLoad(() => api.get("/presets"), []);
  const club = address.value.searchParams.get("club");
  return html`
    <${Page} title=${t("tournament.new")} lead=${t(club ? "tournament.new.for_club" : "tournament.new.lead")}>
      <${Loaded} from=${presets}>${(data) => html`<${NewTournamentForm} presets=${data} club=${club} />`}<//>
    <//>
  `;
}
