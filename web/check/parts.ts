// Pieces of the page that games and slips share.
import { type Child, html } from "../common/dom";

export function section(title: string, items: Child[]): HTMLElement {
  const shown = items.filter(Boolean).map((item) => html("li", {}, item));
  return html("section", { hidden: !shown.length }, html("h2", {}, title), html("ul", {}, ...shown));
}

/** Someone's own words, set apart so that they can neither pass for the page's nor reorder them. */
export const quoted = (words: string) => html("q", { dir: "auto" }, words);

export const line = (...children: Child[]) => html("span", {}, ...children);

export const counted = (count: number, word: string) => `${count} ${word}${count === 1 ? "" : "s"}`;
