import { useId } from "preact/hooks";
import { html } from "../lib/html.js";

/** Moves the focus along a row of buttons with the arrow keys, Home and End. */
export function arrowKeys(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % buttons.length, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey) return;
  event.preventDefault();
  buttons.at(to).focus();
}

/** `tabs` maps each name to its label; `children` is the chosen tab's content. */
export function Tabs({ tabs, chosen, onChoose, children }) {
  const id = useId();
  return html`
    <div class="tabs" role="tablist" onKeyDown=${arrowKeys}>
      ${Object.entries(tabs).map(
        ([name, label]) => html`
          <button
            key=${name}
            id="${id}-${name}"
            role="tab"
            aria-selected=${name === chosen}
            aria-controls=${id}
            tabindex=${name === chosen ? 0 : -1}
            onFocus=${() => onChoose(name)}
            onClick=${() => onChoose(name)}
          >
            ${label}
          </button>
        `,
      )}
    </div>
    <div id=${id} key=${chosen} class="tab-panel" role="tabpanel" aria-labelledby="${id}-${chosen}" tabindex="0">
      ${children}
    </div>
  `;
}
