// What lights up on the table, and the orders that fit what has been tapped.
import { html } from "../../common/dom";
import type { Tap } from "../data";
import { button, type Touch } from "../draw/controls";
import { details, manButton } from "../draw/pieces";
import type { Draft } from "../model/draft";
import { isCard, isGroup, label, type Pick, spends } from "../model/plan";
import { advice, isPlainDiscard, isPlay } from "./advice";

function ordered({ now, data }: Draft): Map<Tap, string[]> {
  const found = new Map<Tap, string[]>();
  for (const { pick } of now.plan.steps) {
    for (const tap of pick.choice.groups ?? []) {
      const text = label(pick);
      const acts = tap === `g${data.table.seat}${text.split(":")[0] ?? ""}`;
      found.set(tap, [...(found.get(tap) ?? []), acts ? `✓ ${text.slice(3)}` : `◎ ${text}`]);
    }
  }
  return found;
}

function onlyToDiscard(draft: Draft): Tap[] {
  if (draft.now.plan.stage?.takes !== "turn") return [];
  const useful = [...draft.spent, ...draft.matching([]).flatMap((pick) => (isPlainDiscard(pick) ? [] : spends(pick.way)))];
  return (draft.own?.hand ?? []).map(([number]) => `c${number}`).filter((tap) => !useful.includes(tap));
}

export function touchOf(draft: Draft): Touch {
  const picks = draft.matching();
  // With nothing selected every card could be discarded, so only what can be played is lit.
  const playing = picks.filter(isPlay);
  const badges = new Map<Tap, string>();
  for (const pick of picks.filter(({ choice }) => choice.note)) {
    const odds = pick.choice.note?.split(":")[0] ?? "";
    const taps = draft.selected.length ? (pick.choice.attacks ?? []) : draft.tapsOf(pick).filter(isCard);
    for (const tap of taps) {
      const before = badges.get(tap);
      if (!draft.selected.length) badges.set(tap, "can fire");
      else if (before === undefined || figure(odds) > figure(before)) badges.set(tap, odds);
    }
  }
  const own = (tap: Tap) => isCard(tap) || tap.slice(0, -1) === `g${draft.data.table.seat}`;
  const usable = (some: Pick[]) => some.flatMap((pick) => draft.tapsOf(pick));
  const lit = new Set(draft.selected.length ? usable(picks) : usable(playing).filter(own));
  return { selected: draft.selected, lit, spent: draft.spent, badges, dim: onlyToDiscard(draft), ordered: ordered(draft), tap: (tap) => draft.tap(tap) };
}

const figure = (odds: string) => Number(/-?\d+/.exec(odds)?.[0] ?? -Infinity);

/** One way of each choice, and one of those that read the same. */
function shown(draft: Draft, picks: Pick[]): Pick[] {
  const bare = !draft.selected.length && draft.now.plan.stage?.takes !== "one";
  const [choices, labels] = [new Set<number>(), new Set<string>()];
  return picks.filter((pick) => {
    if ((bare && draft.tapsOf(pick).length) || choices.has(pick.index) || labels.has(label(pick))) return false;
    choices.add(pick.index);
    labels.add(label(pick));
    return true;
  });
}

function choiceButton(draft: Draft, pick: Pick): HTMLElement {
  const { minor, note } = pick.choice;
  const order = label(pick).replace(/^[A-Z]: /, "");
  const meaning = Object.entries(draft.data.verbs ?? {}).find(([verb]) => `${order} `.startsWith(`${verb} `));
  const words = note ?? (meaning && `“${meaning[0]}” ${meaning[1]}`);
  return button(
    `choice ${pick.way[0]}`, () => draft.add(pick), { class: `choice${minor ? " minor" : ""}${note ? " attack" : ""}` },
    html("b", {}, label(pick)), words && html("small", {}, words),
  );
}

export function choicesPanel(draft: Draft, touch: Touch): HTMLElement {
  const picks = draft.matching();
  const { plan, idle } = draft.now;
  const listed = shown(draft, picks);
  const buttons = (rare: boolean) => listed.filter(({ choice }) => Boolean(choice.minor) === rare).map((pick) => choiceButton(draft, pick));
  const [usual, rare] = [buttons(false), buttons(true)];
  const groups = draft.data.table.sides.flatMap((side, seat) => (side.groups ?? []).filter((group) => draft.selected.includes(`g${seat}${group.letter}`)));
  // Once a card is chosen, a group's men are shown only if one of them can be tapped.
  const bare = draft.selected.some(isCard) && ![...touch.lit].some((tap) => tap.startsWith("m"));
  const described = bare ? draft.selected.filter((tap) => !isGroup(tap)) : draft.selected;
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
    ...groups.map(({ help }) => help && html("p", { class: "line" }, help)),
    html("div", { class: "options" }, ...usual, rare.length > 0 && html("h2", {}, "Seldom needed"), ...rare),
    ...details(draft.data.table, { ...touch, selected: described }, true),
    html("div", { class: "roster" }, ...unformed.map((man) => manButton(touch, man))),
  );
}
