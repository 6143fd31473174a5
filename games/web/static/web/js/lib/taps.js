// Double taps. The server often answers between the two halves, and the second would land on whatever came under the finger.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

export const isDoubleTap = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PX;

/** On every page, swallows a second half that meets another control than the first did: "Remove" where "Add" was. */
export function guardDoubleTaps() {
  let first, byFinger;
  function onClick(event) {
    const control = event.target.closest("button, a, label, summary, dialog");
    if (!control || event.detail === 0) return; // A key press has no detail.
    const words = control.textContent;
    const changed = first && (first.control !== control || first.words !== words);
    // The system counts a mouse's clicks. Not every phone counts taps.
    if (changed && (byFinger || event.detail > 1) && isDoubleTap(first.event, event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = { event, control, words };
    }
  }
  addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"), { capture: true });
  addEventListener("click", onClick, { capture: true });
}
