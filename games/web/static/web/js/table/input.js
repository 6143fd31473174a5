// Taps and keys at the table.

import { useLayoutEffect, useRef } from "preact/hooks";
import { isDoubleTap } from "../lib/taps.js";

/** At the table a double tap is one move even on the same button: "Draw" may be on offer again by its second half. */
export function useDoubleTapGuard() {
  const first = useRef(null);
  return (event) => {
    if (event.detail === 0 || event.target.closest(".replay")) return; // A key press; or stepping through a replay.
    if (first.current && isDoubleTap(first.current, event)) event.stopPropagation();
    else first.current = event;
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
