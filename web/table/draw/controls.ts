// Buttons, lists of lines, and redrawing without losing the keyboard's place.
import { type Attributes, type Child, html } from "../../common/dom";
import type { Line, Tap } from "../data";

/** How the table's pieces answer to taps. */
export interface Touch {
  selected: Tap[];
  lit: Set<Tap>;
  spent: Tap[];
  badges: Map<Tap, string>;
  /** The cards that can only be discarded. */
  dim?: Tap[];
  /** The orders tapped so far that name each group. */
  ordered?: Map<Tap, string[]>;
  tap: (tap: Tap) => void;
}

/** `key` finds the same control again after a redraw. */
export function button(key: string, action: () => void, attributes: Attributes, ...children: Child[]): HTMLButtonElement {
  const made = html("button", { type: "button", "data-key": key, ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/** `spoken` is what a screen reader is told besides the piece's own text. */
export function piece(touch: Touch, tap: Tap, look: string, spoken: string, ...children: Child[]): HTMLButtonElement {
  const [selected, lit, spent] = [touch.selected.includes(tap), touch.lit.has(tap), touch.spent.includes(tap)];
  const badge = touch.badges.get(tap);
  const looks = [look, lit && "lit", spent && "spent", touch.dim?.includes(tap) && "dim"].filter(Boolean).join(" ");
  const words = [spoken, lit && "can be used", spent && "in your orders"].filter(Boolean).join(", ");
  return button(
    tap, () => touch.tap(tap), { class: looks, "aria-pressed": String(selected) },
    ...children, badge && html("span", { class: "badge" }, badge), html("span", { class: "spoken" }, words),
  );
}

export function dropDown(key: string, label: string, items: [string, string][], value: string, chosen: (value: string) => void) {
  const options = items.map(([each, text]) => html("option", { value: each, selected: each === value }, text));
  const made = html("select", { "data-key": key, "aria-label": label }, ...options);
  made.addEventListener("change", () => chosen(made.value));
  return made;
}

export function lines(given: Line[]): HTMLElement[] {
  return given.map(([text, look]) => html(look === "title" ? "h3" : "p", { class: `line ${look ?? ""}` }, text));
}

export function panel(look: string, title: string, ...children: Child[]): HTMLElement {
  return html("section", { class: `panel ${look}`, "aria-label": title, tabindex: 0 }, html("h2", {}, title), ...children);
}

export function folded(key: string, title: string, open: boolean, ...children: Child[]): HTMLElement {
  const before = document.querySelector<HTMLDetailsElement>(`details.${key}`);
  const summary = html("summary", { "data-key": key }, title);
  return html("details", { class: `panel ${key}`, open: before?.open ?? open }, summary, ...children);
}

/** If the control that had the focus is gone, the first that fits `fallback` gets it. */
export function redraw(root: HTMLElement, children: Child[], fallback: string): void {
  const key = document.activeElement?.getAttribute("data-key");
  root.replaceChildren(...children.filter((child) => child instanceof Node));
  if (!key) return;
  const same = root.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  (same ?? root.querySelector<HTMLElement>(fallback))?.focus({ preventScroll: true });
}
