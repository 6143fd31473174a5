// Taps and keys at the table.

import { useLayoutEffect, useRef } from "preact/hooks";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/**
 * Swallows the second half of a double tap. The server often answers between the two, so it would land on whatever
 * had come under the finger: the next card, "Pass", a colour.
 */
export function useDoubleTapGuard() {
  const last = useRef(null);
  return (event) => {
    if (event.detail === 0 || event.target.closest(".replay")) return; // A key press; or stepping through a replay.
    const { timeStamp: at, clientX: x, clientY: y } = event;
    const before = last.current;
    if (before && at - before.at < DOUBLE_TAP_MS && Math.hypot(x - before.x, y - before.y) < DOUBLE_TAP_PX) {
      event.stopPropagation();
    } else {
      last.current = { at, x, y };
    }
  };
}

/** Presses the button whose aria-keyshortcuts is the key. A held key acts once. */
export function shortcuts(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(event.key)) return;
  if (event.target.closest("dialog")) return;
  event.currentTarget.querySelector(`[aria-keyshortcuts="${event.key}" i]`)?.click();
}

/** Cards and buttons come and go. When the focused one goes, the focus falls back on the hand instead of being lost. */
export function useFocusKeeper(area) {
  const focused = document.activeElement;
  const wasInside = area.current?.contains(focused);
  useLayoutEffect(() => {
    if (wasInside && document.activeElement === document.body) {
      (area.current.querySelector(".hand [tabindex='0']") ?? area.current).focus({ preventScroll: true });
    }
  });
}
