// Which page an address shows. games/web/urls.py serves the same addresses.

import { useEffect } from "preact/hooks";
import { turnedDown } from "./api/client.js";
import { admission, restoreSession, session } from "./api/session.js";
import { ClubPage } from "./gatherings/club.js";
import { Clubs, Tournaments } from "./gatherings/directory.js";
import { NewTournament } from "./gatherings/new-tournament.js";
import { TournamentPage } from "./gatherings/tournament.js";
import { useLoad } from "./lib/hooks.js";
import { html } from "./lib/html.js";
import { language, t } from "./lib/i18n.js";
import { address } from "./lib/router.js";
import { useStore } from "./lib/store.js";
import { SignIn, SignUp, Suspended, WhoAreYou } from "./pages/account.js";
import { Home } from "./pages/home.js";
import { Join } from "./pages/join.js";
import { Leaderboard } from "./pages/leaderboard.js";
import { Lobby } from "./pages/lobby.js";
import { ConfirmEmail, ResetPassword } from "./pages/mail-links.js";
import { MatchPage } from "./pages/match.js";
import { NewMatch } from "./pages/new-match.js";
import { PlayNow } from "./pages/play-now.js";
import { Friends } from "./people/friends.js";
import { PlayerPage } from "./people/player.js";
import { ProviderCallback } from "./pages/providers.js";
import { Settings } from "./settings/settings.js";
import { Loaded } from "./ui/feedback.js";
import { Page, Shell } from "./ui/shell.js";

const NotFound = () => html`<${Page} title=${t("page.not_found")} narrow><a href="/">${t("nav.home")}</a><//>`;

const ROUTES = [
  { pattern: /^\/$/, page: Home },
  { pattern: /^\/new\/?$/, page: NewMatch },
  { pattern: /^\/j\/(?<code>[^/]+)\/?$/, page: Join },
  { pattern: /^\/m\/(?<id>[^/]+)\/?$/, page: MatchPage, needsPlayer: true },
  { pattern: /^\/p\/(?<name>[^/]+)\/?$/, page: PlayerPage, needsPlayer: true },
  { pattern: /^\/t\/(?<id>[^/]+)(\/(?<code>[^/]+))?\/?$/, page: TournamentPage, needsPlayer: true },
  { pattern: /^\/c\/(?<id>[^/]+)(\/(?<code>[^/]+))?\/?$/, page: ClubPage, needsPlayer: true },
  { pattern: /^\/tournaments\/?$/, page: Tournaments, needsPlayer: true },
  { pattern: /^\/tournaments\/new\/?$/, page: NewTournament, needsPlayer: true },
  { pattern: /^\/clubs\/?$/, page: Clubs, needsPlayer: true },
  { pattern: /^\/friends\/?$/, page: Friends, needsPlayer: true },
  { pattern: /^\/play\/?$/, page: PlayNow, needsPlayer: true },
  { pattern: /^\/lobby\/?$/, page: Lobby, needsPlayer: true },
  { pattern: /^\/leaderboard\/?$/, page: Leaderboard, needsPlayer: true },
  { pattern: /^\/settings\/?$/, page: Settings, needsPlayer: true },
  { pattern: /^\/sign-in\/?$/, page: SignIn, open: true },
  { pattern: /^\/sign-in\/callback\/?$/, page: ProviderCallback, open: true },
  { pattern: /^\/sign-up\/?$/, page: SignUp, open: true },
  { pattern: /^\/confirm-email\/?$/, page: ConfirmEmail, open: true },
  { pattern: /^\/reset-password\/?$/, page: ResetPassword, open: true },
  { pattern: /^/, page: NotFound, open: true },
];

export function App() {
  useStore(language);
  const me = useStore(session);
  const { pathname, hash } = useStore(address);
  const refusal = useStore(turnedDown);
  const restored = useLoad(restoreSession, []);

  // Signing in or out in another tab changes who this one plays as, too.
  useEffect(() => addEventListener("storage", ({ key }) => key === "uno13.token" && restored.reload()), []);

  if (refusal === "suspended") return html`<${Shell} me=${me}><${Suspended} /><//>`;
  const route = ROUTES.find(({ pattern }) => pattern.test(pathname));
  // Where there are no guests, signing in stands in for every page that would make one.
  const Shown = !me && !admission.guests && !route.open ? SignIn : route.needsPlayer && !me ? WhoAreYou : route.page;
  return html`
    <${Shell} me=${me}>
      <${Loaded} from=${restored}>
        ${() => html`<${Shown} key=${pathname + hash} me=${me} ...${pathname.match(route.pattern).groups} />`}
      <//>
    <//>
  `;
}
