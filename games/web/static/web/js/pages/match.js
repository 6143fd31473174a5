// /m/{id}: the waiting room, then the table, then the result and the replay.

import { useEffect, useMemo, useState } from "preact/hooks";
import { useTitle } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useStore } from "../lib/store.js";
import { dateAndTime } from "../lib/time.js";
import { LiveMatch } from "../match/live.js";
import { describe, outcome, seatNames } from "../match/words.js";
import { Panels } from "../panels/panels.js";
import { usePlan } from "../plans/status.js";
import { PlayArea } from "../table/play-area.js";
import { Recap } from "../table/recap.js";
import { Replay, useReplayAddress } from "../table/replay.js";
import { Result } from "../table/result.js";
import { Table } from "../table/table.js";
import { Failed, Loading } from "../ui/feedback.js";
import { Page } from "../ui/shell.js";
import { WaitingRoom } from "./waiting-room.js";

function useLiveMatch(id, me) {
  const live = useMemo(() => new LiveMatch(id), [id, me.id]);
  useEffect(() => {
    live.open();
    return () => live.close();
  }, [live]);
  return [live, useStore(live)];
}

function PartOf({ match: { tournament, club, ends_by, status } }) {
  if (!tournament && !club) return null;
  return html`
    <p class="hint">
      <a href=${tournament ? `/t/${tournament}` : `/c/${club}`}>${t(tournament ? "tournament.back" : "clubs.back")}</a>
      ${ends_by && status === "active" && ` · ${t("tournament.ends_by", { time: dateAndTime(ends_by) })}`}
    </p>
  `;
}

/** Reads each entry out as it comes. Old ones stay a while, or a screen reader would drop what it had not got to. */
function Announcer({ match, log }) {
  const [since] = useState(match.version);
  const fresh = log.filter(({ version }) => version > since).slice(-10);
  return html`
    <div class="visually-hidden" aria-live="polite">
      ${fresh.map((entry) => html`<p key=${entry.version}>${describe(match, entry)}</p>`)}
    </div>
  `;
}

function Playing({ live, state }) {
  const { view: match, step, log } = state;
  const replay = useReplayAddress();
  const plans = usePlan(live, match);
  const [tab, setTab] = useState("log");
  const active = match.status === "active";
  const title = seatNames(match, [...match.seats.keys()]);
  useTitle(!active ? outcome(match) : match.partija.turn === match.you?.seat ? `● ${t("turn.yours")}` : title);

  const table = html`
    <${Table} match=${match} step=${step} log=${log} onScores=${() => setTab("scores")}>
      ${
        active
          ? html`<${PlayArea} live=${live} state=${state} plans=${plans} />`
          : html`<${Result} match=${match} onReplay=${() => replay.open(0)} />`
      }
    <//>
  `;
  return html`
    <div class="match">
      <h1 class="visually-hidden">${title}</h1>
      <div class="match-main">
        ${match.you && html`<${Recap} live=${live} match=${match} hidden=${replay.shown} onWatch=${replay.open} />`}
        ${replay.shown ? html`<${Replay} match=${match} after=${replay.after} onClose=${replay.close} />` : table}
        <${PartOf} match=${match} />
      </div>
      <${Panels} live=${live} match=${match} log=${log} plans=${plans} tab=${tab} onTab=${setTab} />
      <${Announcer} match=${match} log=${log} />
    </div>
  `;
}

export function MatchPage({ id, me }) {
  const [live, state] = useLiveMatch(id, me);
  const { view: match, error, connected } = state;
  const notice = (title, lead) =>
    html`<${Page} title=${title} lead=${lead} narrow><a href="/">${t("nav.home")}</a><//>`;

  if (error?.code === "not_found") return notice(t("match.not_found"), t("match.not_found.hint"));
  if (!match) return error ? html`<${Failed} error=${error} onRetry=${() => live.refresh()} />` : html`<${Loading} />`;
  if (match.status !== "waiting" && !match.partija) return notice(t(`ended.${match.end_reason ?? match.status}`));
  return html`
    <div role="status">${!connected && html`<p class="offline">${t("match.reconnecting")}</p>`}</div>
    ${match.partija ? html`<${Playing} live=${live} state=${state} />` : html`<${WaitingRoom} live=${live} match=${match} me=${me} />`}
  `;
}
