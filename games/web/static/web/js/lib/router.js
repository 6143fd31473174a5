import { Store } from "./store.js";

export const address = new Store(new URL(location));

export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  address.set(new URL(location));
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
}

/** Where `?next=` says to go on to, if that is on this site. */
export function nextPath() {
  const next = address.value.searchParams.get("next") ?? "";
  return /^(\/[\w-]+)+$/.test(next) ? next : "/";
}

addEventListener("popstate", () => address.set(new URL(location)));

// A plain click on a link of this site changes the page without loading it again.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']:not([target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
