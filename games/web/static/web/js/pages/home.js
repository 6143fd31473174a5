import { useEffect, useState } from "preact/hooks";
import { createMatch } from "../api/seating.js";
import { ensurePlayer } from "../api/session.js";
import { follow } from "../api/stream.js";
import { useTitle } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { QUICK_MATCH } from "../match/options.js";
import { Rounds } from "../plans/rounds.js";
import { Card } from "../ui/card.js";
import { RequestsWaiting } from "../people/friends.js";
import { ActionButton } from "../ui/feedback.js";
import { Field, Form } from "../ui/forms.js";
import { MatchList } from "../ui/match-list.js";
import { Box } from "../ui/shell.js";

const FAN = ["blue-reverse", "green-1", "yellow-3", "red-draw2", "wild"];
const RELOAD_MS = 500;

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

function MyMatches() {
  const changes = useChanges();
  const theirTurn = ({ partija, you }) => partija.turn !== you.seat;
  const lists = [
    { path: "/matches?turn=mine&limit=20", title: t("turn.yours"), tone: "calling", empty: t("home.nothing_to_do") },
    { path: "/invitations?limit=20", title: t("home.invitations"), tone: "calling" },
    { path: "/matches?status=active&limit=20", title: t("home.their_turn"), keep: theirTurn },
    { path: "/matches?status=waiting&limit=20", title: t("status.waiting") },
    { path: "/matches?status=finished&limit=5", title: t("home.finished") },
    { path: "/matches?status=cancelled&limit=3", title: t("home.cancelled") },
    { path: "/matches?status=abandoned&limit=3", title: t("home.abandoned") },
  ];
  return html`
    <${RequestsWaiting} />
    <${Rounds} changes=${changes} />
    ${lists.map((list) => html`<${MatchList} key=${list.path} changes=${changes} ...${list} />`)}
  `;
}

function JoinByCode() {
  // People paste the whole link as often as they type the code.
  const open = ({ code }) =>
    go(`/j/${encodeURIComponent(code.trim().split(/[?#]/)[0].split("/").findLast(Boolean) ?? "-")}`);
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
            <${ActionButton} look="primary large" act=${playBots}>${t("home.play_bots")}<//>
            <a class="button large" href="/new">${t("home.play_friends")}</a>
          </div>
          ${!me && html`<p class="hint">${t("home.no_account")}</p>`}
          ${me?.guest && html`<p class="hint">${t("home.guest")} <a href="/sign-up">${t("account.sign_up")}</a></p>`}
        </div>
        <div class="fan">${FAN.map((card) => html`<${Card} card=${card} />`)}</div>
      </section>
      ${
        me
          ? html`<${MyMatches} key=${me.id} />`
          : html`
              <div class="columns">
                ${["live", "slow", "fair"].map((name) => html`<${Box} title=${t(`home.${name}`)} hint=${t(`home.${name}.hint`)} />`)}
              </div>
            `
      }
      <${JoinByCode} />
    </div>
  `;
}
