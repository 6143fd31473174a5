import { render } from "preact";
import { renewPush } from "./api/push.js";
import { App } from "./app.js";
import { html } from "./lib/html.js";
import { preferredLanguage, setLanguage } from "./lib/i18n.js";
import { guardDoubleTaps } from "./lib/taps.js";

await setLanguage(preferredLanguage());
guardDoubleTaps();
render(html`<${App} />`, document.getElementById("app"));
renewPush();
