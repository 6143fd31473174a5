import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component and tells its readers when it changes. */
export class Store {
  #listeners = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    this.#listeners.forEach((listener) => listener(value));
  }

  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore(store) {
  const [, redraw] = useState(store.value);
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.value;
}
