// A list whose rows are put in order by dragging their handles, or with the up and down arrows on one.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes, html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** Each of `items` has a `key`. `children(item)` draws a row's content. */
export function Sortable({ label, items, nameOf, onChange, children }) {
  const list = useRef();
  const [dragged, setDragged] = useState(null);
  const [moved, setMoved] = useState(null);
  const indexOf = (key) => items.findIndex((item) => item.key === key);

  function move(key, to) {
    const from = indexOf(key);
    if (from < 0 || to === from || to < 0 || to >= items.length) return;
    onChange(items.toSpliced(from, 1).toSpliced(to, 0, items[from]));
    setMoved({ key, name: nameOf(items[from]), place: to + 1 });
  }
  // A browser takes the focus from an element that changes its place in the page.
  useLayoutEffect(() => void list.current.children[indexOf(moved?.key)]?.firstElementChild.focus(), [moved]);

  function onKeyDown(event, key) {
    const at = indexOf(key);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    move(key, to);
  }
  function grab(event, key) {
    list.current.setPointerCapture(event.pointerId); // The list stays put, where a row that moved would let go.
    setDragged(key);
  }
  function drag({ clientY }) {
    const rows = [...list.current.children];
    const under = rows.findLastIndex((row) => row.getBoundingClientRect().top <= clientY);
    if (dragged) move(dragged, Math.max(0, under));
  }

  return html`
    <ol class="sortable" ref=${list} aria-label=${label} onPointerMove=${drag} onlostpointercapture=${() => setDragged(null)}>
      ${items.map(
        (item, index) => html`
          <li key=${item.key} class=${classes(item.key === dragged && "dragged")}>
            <button
              class="handle"
              aria-label=${t("sort.handle", { name: nameOf(item) })}
              onPointerDown=${(event) => grab(event, item.key)}
              onKeyDown=${(event) => onKeyDown(event, item.key)}
            >
              ${index + 1}
            </button>
            ${children(item)}
          </li>
        `,
      )}
    </ol>
    <p class="visually-hidden" role="status">${moved && t("sort.moved", moved)}</p>
  `;
}
