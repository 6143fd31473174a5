// /t/{id}, and /t/{id}/{code}, which is its invitation link.

import { useState } from "preact/hooks";
import { api, randomText } from "../api/client.js";
import { useLoad, usePulse } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { dateAndTime, duration } from "../lib/time.js";
import { summary } from "../match/options.js";
import { playerName } from "../match/words.js";
import { JoinForm } from "../pages/join.js";
import { ConfirmButton } from "../ui/dialog.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { RulesInWords } from "../ui/match-parts.js";
import { ShareLink } from "../ui/share-link.js";
import { Box, Page } from "../ui/shell.js";
import { Standings } from "./standings.js";
import { RoundTables, Tables } from "./tables.js";
import { progress, shape, withCode } from "./words.js";

const RELOAD_MS = 10_000;

function Terms({ tournament }) {
  const { status, starts_at, max_players, round_seconds, round_every, rated } = tournament;
  const start = starts_at ? t("tournament.starts", { time: dateAndTime(starts_at) }) : t("tournament.starts_when_full", { count: max_players });
  const lines = [
    status === "waiting" && start,
    t(`format.${tournament.format}.hint`),
    round_seconds && t("tournament.round_lasts", { time: duration(round_seconds) }),
    round_every && t("tournament.round_comes", { time: duration(round_every) }),
    !rated && t("tournament.is_unrated"),
    t("tournament.organiser", { name: playerName(tournament.organiser) }),
  ];
  return html`
    <p><strong>${summary({ ...tournament, name: null })}</strong></p>
    <p class="hint">${lines.filter(Boolean).join(" ")}</p>
    <${RulesInWords} rules=${tournament.rules} clock=${tournament.clock} />
  `;
}

function Tournament({ tournament, code, me, changes, onChange }) {
  const { id, status, joined, organises, join_code, club } = tournament;
  const path = `/tournaments/${id}`;
  const ask = (what, body) => api.post(`${path}/${what}`, body).then(onChange);
  const leave = () => api.post(`${path}/leave`).then(() => (organises ? onChange() : go("/tournaments")));
  const open = !tournament.ended_at;
  // A code shows what one is invited to. Who plays, and how, is for those inside.
  const inside = !code || joined || organises || tournament.visibility === "public" || club;
  return html`
    <${Page} title=${tournament.name} lead="${progress(tournament)} · ${shape(tournament)}">
      ${club && html`<a href="/c/${club}">${t("clubs.back")}</a>`}
      ${
        joined &&
        status === "active" &&
        html`<${Box} title=${t("tournament.your_tables")}><${Tables} tournament=${tournament} query="player=${me.id}" changes=${changes} /><//>`
      }
      ${inside && tournament.round > 0 && html`<${Standings} ...${{ tournament, me, changes, onChange }} />`}
      <div class="columns">
        <${Box}>
          <${Terms} tournament=${tournament} />
          ${!joined && tournament.takes_players && html`<${JoinForm} me=${me} clock=${tournament.clock} onJoin=${(body) => ask("join", { ...body, code, luck: randomText() })} />`}
          ${!joined && open && tournament.players >= tournament.max_players && html`<p>${t("tournament.full")}</p>`}
          ${joined && status === "waiting" && html`<p class="success">${t("tournament.joined")}</p>`}
          <div class="row">
            ${organises && status === "waiting" && html`<${ActionButton} act=${() => ask("start")}>${t("room.start")}<//>`}
            ${joined && open && html`<${ConfirmButton} label=${t("tournament.leave")} question=${t("tournament.leave.question")} act=${leave} />`}
            ${organises && open && html`<${ConfirmButton} label=${t("tournament.cancel")} question=${t("tournament.cancel.question")} act=${() => ask("cancel")} />`}
          </div>
        <//>
        ${join_code && tournament.takes_players && html`<${ShareLink} path="/t/${id}/${join_code}" hint=${t(club ? "tournament.invite.members" : "tournament.invite.hint")} />`}
      </div>
      ${inside && html`<${tournament.round ? RoundTables : Standings} ...${{ tournament, me, changes, onChange }} />`}
    <//>
  `;
}

export function TournamentPage({ id, code, me }) {
  // Each look by a code counts as a guess at it, so the invitation itself is not refreshed.
  const [settled, setSettled] = useState(!!code);
  const [changes, refresh] = usePulse(settled ? null : RELOAD_MS);
  const loaded = useLoad(async () => {
    const tournament = await api.get(`/tournaments/${id}${withCode(code)}`);
    if (code && (tournament.joined || tournament.organises)) go(`/t/${id}`, { replace: true });
    return tournament;
  }, [me.id, changes]);
  const missing = loaded.error?.code === "not_found";
  if (!settled && (missing || loaded.data?.ended_at)) setSettled(true);
  if (missing) {
    return html`<${Page} title=${t("tournament.not_found")} lead=${t("tournament.not_found.hint")} narrow><a href="/tournaments">${t("nav.tournaments")}</a><//>`;
  }
  return html`<${Loaded} from=${loaded}>${(tournament) => html`<${Tournament} ...${{ tournament, code, me, changes }} onChange=${refresh} />`}<//>`;
}
