import htm from "htm";
import { h } from "preact";

/** Markup as a tagged template. Whatever goes into `${…}` becomes text or a node; it is never parsed as HTML. */
export const html = htm.bind(h);

/** classes("card", playable && "playable") */
export const classes = (...names) => names.filter(Boolean).join(" ");
