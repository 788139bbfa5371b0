// The orders that fit what has been tapped, and a line that says what to do next.
import { html } from "../../shared/dom";
import type { Tap } from "../data";
import { button, type Touch } from "../draw/controls";
import { details, manButton } from "../draw/pieces";
import type { Draft } from "../model/draft";
import type { Pick } from "../model/plan";

export const withoutNumbers = (text: string) => text.replace(/ #\d+/g, "");

export function touchOf(draft: Draft): Touch {
  const picks = draft.matching();
  // With nothing selected every card could be discarded, so only what can be played is lit.
  const playing = picks.filter(({ choice }) => !choice.minor && (choice.discard === undefined || choice.groups));
  const badges = new Map<Tap, string>();
  for (const pick of picks.filter(({ choice }) => choice.note)) {
    const odds = pick.choice.note?.split(":")[0] ?? "";
    const taps = draft.selected.length ? (pick.choice.attacks ?? []) : draft.tapsOf(pick).filter((tap) => tap.startsWith("c"));
    for (const tap of taps) {
      const before = badges.get(tap);
      if (!draft.selected.length) badges.set(tap, "can fire");
      else if (before === undefined || figure(odds) > figure(before)) badges.set(tap, odds);
    }
  }
  const own = (tap: Tap) => tap.startsWith("c") || tap.slice(0, -1) === `g${draft.data.table.seat}`;
  const usable = (some: Pick[]) => some.flatMap((pick) => draft.tapsOf(pick));
  const lit = new Set(draft.selected.length ? usable(picks) : usable(playing).filter(own));
  return { selected: draft.selected, lit, spent: draft.spent, badges, tap: (tap) => draft.tap(tap) };
}

const figure = (odds: string) => Number(/-?\d+/.exec(odds)?.[0] ?? -Infinity);

function advice(draft: Draft, picks: Pick[]): string {
  const { plan, idle } = draft.now;
  const takes = plan.stage?.takes;
  if (draft.otherwiseOf) return "Tap out the order to give otherwise.";
  if (!takes) return "";
  if (draft.selected.length) return picks.length ? "Choose an order, or tap what is lit." : "No order uses this now.";
  if (idle || !picks.length) return idle || plan.steps.length ? "Your orders are ready to send." : "";
  if (takes === "one") return "Choose one.";
  if (takes === "list") return "Tap a lit card, then a group: good ground for yours, bad for theirs.";
  if (picks.some((pick) => pick.choice.note)) return "You can shoot: tap a card marked “can fire”, then its target.";
  if (plan.present.length) return "Add another order, or send these.";
  return "Tap a lit card or group. Advance to gain firepower, or discard to draw new cards.";
}

/** One way of each choice, and one of those that read the same. */
function shown(draft: Draft, picks: Pick[]): Pick[] {
  const bare = !draft.selected.length && draft.now.plan.stage?.takes !== "one";
  const [choices, labels] = [new Set<number>(), new Set<string>()];
  return picks.filter((pick) => {
    const label = withoutNumbers(pick.way[0]);
    if ((bare && draft.tapsOf(pick).length) || choices.has(pick.index) || labels.has(label)) return false;
    choices.add(pick.index);
    labels.add(label);
    return true;
  });
}

export function choicesPanel(draft: Draft, touch: Touch): HTMLElement {
  const picks = draft.matching();
  const { plan, idle } = draft.now;
  const buttons = shown(draft, picks).map((pick) =>
    button(
      `choice ${pick.way[0]}`, () => draft.change({ plan: draft.open.get(pick) ?? plan }),
      { class: `choice${pick.choice.minor ? " minor" : ""}${pick.choice.note ? " attack" : ""}` },
      html("b", {}, withoutNumbers(pick.way[0])), pick.choice.note && html("small", {}, pick.choice.note),
    ),
  );
  const named = new Set([...draft.open.keys()].flatMap((pick) => draft.tapsOf(pick)));
  const unformed = (draft.own?.muster ?? []).filter((man) => named.has(`m${man[0]}`));
  const nothingSelected = !draft.selected.length && !draft.otherwiseOf;
  return html(
    "section", { class: "choices", "aria-label": "Orders that you can give", tabindex: draft.selected.length ? 0 : undefined },
    html(
      "div", { class: "advice" }, html("p", {}, advice(draft, picks)),
      !nothingSelected && button("clear", () => draft.restart(), {}, "Cancel"),
      nothingSelected && plan.mayIdle && !idle && button("idle", () => draft.change({ idle: true }), { class: "idle" }, plan.stage?.idle),
    ),
    html("div", { class: "options" }, ...buttons),
    ...details(draft.data.table, touch, true),
    html("div", { class: "roster" }, ...unformed.map((man) => manButton(touch, man))),
  );
}
