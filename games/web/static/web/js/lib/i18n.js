// The words are in text/<language>.json: a string, or its plural forms, under each key.

import { recall, remember } from "./storage.js";
import { Store } from "./store.js";

export const LANGUAGES = { en: "English", lv: "Latviešu" };
export const language = new Store("en");

let catalogue = {};

export function preferredLanguage() {
  const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find((code) => code in LANGUAGES) ?? "en";
}

export async function setLanguage(code) {
  const response = await fetch(new URL(`../../text/${code}.json`, import.meta.url));
  catalogue = await response.json();
  document.documentElement.lang = code;
  remember("language", code);
  language.set(code);
}

export const hasText = (key) => key in catalogue;

/** t("seat.cards", {count: 3}) is "3 cards". */
export function t(key, values = {}) {
  let text = catalogue[key];
  if (text === undefined) {
    // A newer server may send a value that has no words here yet.
    console.warn(`No text for ${key}`);
    return key.split(".").at(-1).replaceAll("_", " ");
  }
  if (typeof text === "object") text = text[new Intl.PluralRules(language.value).select(values.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listOf = (items, type = "conjunction") => new Intl.ListFormat(language.value, { type }).format(items);
