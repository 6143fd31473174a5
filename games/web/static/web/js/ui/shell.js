// What surrounds every page.

import { chooseLanguage } from "../api/session.js";
import { useAction, useTitle } from "../lib/hooks.js";
import { classes, html } from "../lib/html.js";
import { language, LANGUAGES, t } from "../lib/i18n.js";
import { address } from "../lib/router.js";

const CONTACT = JSON.parse(document.getElementById("contact").textContent);

function NavLink({ to, children }) {
  return html`<a href=${to} aria-current=${address.value.pathname === to ? "page" : null}>${children}</a>`;
}

function LanguageSwitch() {
  const other = Object.keys(LANGUAGES).find((code) => code !== language.value);
  const choose = useAction(() => chooseLanguage(other));
  return html`
    <button
      class="language"
      lang=${other}
      aria-label=${`${other.toUpperCase()}: ${LANGUAGES[other]}`}
      onClick=${choose.run}
    >
      ${other.toUpperCase()}
    </button>
  `;
}

export function Shell({ me, children }) {
  return html`
    <header class="site-header">
      <a class="logo" href="/" aria-label=${`UNO13: ${t("nav.home")}`}>UNO<span>13</span></a>
      <nav aria-label=${t("nav.label")}>
        ${
          me
            ? html`
                <${NavLink} to="/lobby">${t("nav.lobby")}<//>
                <${NavLink} to="/friends">${t("nav.friends")}<//>
                <${NavLink} to="/leaderboard">${t("nav.leaderboard")}<//>
                <${NavLink} to="/settings">${t("nav.settings")}<//>
              `
            : html`
                <${NavLink} to="/sign-in">${t("account.sign_in")}<//>
                <${NavLink} to="/sign-up">${t("account.sign_up")}<//>
              `
        }
      </nav>
      <${LanguageSwitch} />
    </header>
    <main tabindex="-1">${children}</main>
    <footer class="site-footer">
      <p>${t("footer.trademark")}</p>
      ${CONTACT && html`<a href="mailto:${CONTACT}">${t("footer.contact", { address: CONTACT })}</a>`}
      <a href="/api/docs" target="_blank">${t("footer.api")}</a>
    </footer>
  `;
}

export function Page({ title, lead, narrow, children }) {
  useTitle(title);
  return html`
    <div class=${classes("page", narrow && "narrow")}>
      <div>
        <h1>${title}</h1>
        ${lead && html`<p class="lead">${lead}</p>`}
      </div>
      ${children}
    </div>
  `;
}

export function Box({ title, hint, tone, children }) {
  return html`
    <section class=${classes("box", tone)}>
      ${title && html`<h2>${title}</h2>`} ${hint && html`<p class="hint">${hint}</p>`} ${children}
    </section>
  `;
}
