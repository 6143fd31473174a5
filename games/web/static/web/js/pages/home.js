import { useEffect, useRef, useState } from "preact/hooks";
import { createMatch } from "../api/seating.js";
import { ensurePlayer } from "../api/session.js";
import { follow } from "../api/stream.js";
import { catchUp } from "../api/sync.js";
import { ClubList, TournamentList } from "../gatherings/list.js";
import { useLoad, useTitle } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { QUICK_MATCH } from "../match/options.js";
import { Rounds } from "../plans/rounds.js";
import { Card } from "../ui/card.js";
import { RequestsWaiting } from "../people/friends.js";
import { ActionButton, Loaded } from "../ui/feedback.js";
import { Field, Form } from "../ui/forms.js";
import { MatchList, MatchRows } from "../ui/match-list.js";
import { Box } from "../ui/shell.js";
import { DailySeeks } from "./play-now.js";

const FAN = ["blue-reverse", "green-1", "yellow-3", "red-draw2", "wild"];
const RELOAD_MS = 500;

async function playNow() {
  await ensurePlayer();
  go("/play");
}

async function playBots() {
  await ensurePlayer();
  go(`/m/${(await createMatch(QUICK_MATCH)).id}`);
}

/** A number that grows when any of the player's matches changes. A burst of changes counts once. */
function useChanges() {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    let timer;
    const count = () => {
      timer = null;
      setChanges((before) => before + 1);
    };
    const soon = () => (timer ??= setTimeout(count, RELOAD_MS));
    // A match that ended while the stream was down is not in its first messages, so connecting counts too.
    const stop = follow("/me/stream", { event: "match", onMessage: soon, onChat: soon, onConnection: (up) => up && soon() });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return changes;
}

function useOpenMatches(me, changes) {
  const held = useRef(new Map());
  return useLoad(async () => {
    held.current = await catchUp(held.current, me);
    return [...held.current.values()].sort((a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at));
  }, [changes]);
}

const deadlineOf = ({ partija }) => Date.parse(partija.deadline ?? "9000-01-01");

function OpenMatches({ matches }) {
  const seated = matches.filter(({ you }) => you);
  const running = seated.filter(({ partija }) => partija);
  const yours = running.filter(({ partija, you }) => partija.turn === you.seat).sort((a, b) => deadlineOf(a) - deadlineOf(b));
  return html`
    <${Rounds} yours=${yours} running=${running} />
    <${MatchRows} matches=${yours} title=${t("turn.yours")} tone="calling" empty=${t("home.nothing_to_do")} />
    <${MatchRows} matches=${matches.filter(({ you }) => !you)} title=${t("home.invitations")} tone="calling" />
    <${MatchRows} matches=${running.filter((match) => !yours.includes(match))} title=${t("home.their_turn")} />
    <${MatchRows} matches=${seated.filter(({ partija }) => !partija)} title=${t("status.waiting")} />
  `;
}

function MyMatches({ me }) {
  const changes = useChanges();
  const open = useOpenMatches(me, changes);
  const ended = Object.entries({ finished: 5, cancelled: 3, abandoned: 3 }).map(
    ([status, limit]) => html`
      <${MatchList} path="/matches?status=${status}&limit=${limit}" title=${t(`home.${status}`)} changes=${changes} />
    `,
  );
  return html`
    <${RequestsWaiting} />
    <${DailySeeks} changes=${changes} />
    <${Loaded} from=${open}>${(matches) => html`<${OpenMatches} matches=${matches} />`}<//>
    <${TournamentList} query="mine=true&limit=3" title=${t("tournament.yours")} />
    <${ClubList} query="mine=true&limit=5" title=${t("clubs.yours")} />
    ${ended}
  `;
}

function JoinByCode() {
  // People paste the whole link as often as they type the code.
  const open = ({ code }) => {
    const pasted = code.trim().split(/[?#]/)[0];
    const gathering = pasted.match(/\/[tc]\/[\w-]+(\/[\w-]+)?/)?.[0];
    go(gathering ?? `/j/${encodeURIComponent(pasted.split("/").findLast(Boolean) ?? "-")}`);
  };
  return html`
    <${Box} tone="one-line">
      <${Form} onSubmit=${open} submit=${t("join.join")} look="">
        <${Field} name="code" label=${t("home.have_code")} required autocomplete="off" autocapitalize="characters" />
      <//>
    <//>
  `;
}

export function Home({ me }) {
  useTitle(t("nav.home"));
  return html`
    <div class=${classes("page home", me && "known")}>
      <section class="hero">
        <div class="stack">
          <h1>${me ? t("home.hello", { name: me.display_name }) : t("home.title")}</h1>
          ${!me && html`<p class="lead">${t("home.lead")}</p>`}
          <div class="row">
            <${ActionButton} look="primary large" act=${playNow}>${t("home.play_now")}<//>
            <${ActionButton} look="large" act=${playBots}>${t("home.play_bots")}<//>
            <a class="button large" href="/new">${t("home.play_friends")}</a>
          </div>
          ${!me && html`<p class="hint">${t("home.no_account")}</p>`}
          ${me?.guest && html`<p class="hint">${t("home.guest")} <a href="/sign-up">${t("account.sign_up")}</a></p>`}
        </div>
        <div class="fan">${FAN.map((card) => html`<${Card} card=${card} />`)}</div>
      </section>
      ${
        me
          ? html`<${MyMatches} key=${me.id} me=${me} />`
          : html`
              <div class="columns">
                ${["live", "slow", "fair"].map((name) => html`<${Box} title=${t(`home.${name}`)} hint=${t(`home.${name}.hint`)} />`)}
              </div>
            `
      }
      <div class="row">
        <a class="button" href="/tournaments">${t("nav.tournaments")}</a> <a class="button" href="/clubs">${t("nav.clubs")}</a>
      </div>
      <${JoinByCode} />
    </div>
  `;
}
