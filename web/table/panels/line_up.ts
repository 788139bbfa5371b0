// Forming groups: tap a man, then another to change places with, or a group to join.
import { html } from "../../common/dom";
import type { Editor, LineUp, Man } from "../data";
import { capital } from "../draw/board";
import { button, piece, type Touch } from "../draw/controls";
import { manParts } from "../draw/pieces";
import type { Draft } from "../model/draft";
import { assisting, carrying, letterOf, mayCrew, moved, swapped } from "../model/line_up";

const FIGURES = "A man's two figures are his Morale and Panic: the higher, the more fire he stands. SL and ASL are leaders.";

function duties(draft: Draft, { limits }: Editor, lineUp: LineUp, man: number): HTMLElement[] {
  if (!limits) return [];
  const offer = (label: string, changed: LineUp) => button(`duty ${label}`, () => draft.change({ lineUp: changed }), { class: "edit" }, label);
  const crews = (lineUp.groups[letterOf(lineUp, man)] ?? [])
    .filter((gunner) => mayCrew(limits, gunner, man))
    .map((gunner) =>
      lineUp.crews.some((crew) => crew[0] === gunner && crew[1] === man)
        ? offer("Stop assisting", assisting(lineUp, man))
        : offer(`Assist ${draft.nameOf(gunner)}`, assisting(lineUp, man, gunner)),
    );
  const free = !lineUp.gear.some(([carrier]) => carrier === man);
  const loads = lineUp.gear.flatMap(([carrier, item], at) =>
    free && limits.carriers?.[item]?.includes(man) ? [offer(`Take ${draft.nameOf(carrier)}'s ${item}`, carrying(lineUp, man, at))] : [],
  );
  return [...crews, ...loads];
}

export function lineUpPanel(draft: Draft, editor: Editor, lineUp: LineUp): HTMLElement {
  const men = new Map((draft.own?.muster ?? []).map((man) => [man[0], man]));
  const chosen = [...men.keys()].find((man) => draft.selected.includes(`m${man}`));
  const swap = (man: number) => (chosen === undefined || chosen === man ? undefined : swapped(editor, lineUp, chosen, man));
  const touch: Touch = {
    selected: draft.selected, spent: [], badges: new Map(),
    lit: new Set([...men.keys()].filter(swap).map((man) => `m${man}`)),
    tap(tap) {
      const changed = swap(Number(tap.slice(1)));
      if (changed) draft.change({ lineUp: changed });
      else draft.select(draft.selected.includes(tap) ? [] : [tap]);
    },
  };
  const drawn = (man: Man) => {
    const gunner = lineUp.crews.find((crew) => crew[1] === man[0])?.[0];
    const item = lineUp.gear.find(([carrier]) => carrier === man[0])?.[1];
    const duty = [gunner !== undefined && `assists ${draft.nameOf(gunner)}`, item].filter(Boolean).join(", ");
    return piece(touch, `m${man[0]}`, "man", "", ...manParts(man, duty));
  };
  const letters = editor.limits && chosen !== undefined ? editor.limits.letters.split("") : Object.keys(lineUp.groups);
  const groups = letters.map((letter) => {
    const his = chosen !== undefined && letterOf(lineUp, chosen) === letter;
    const move = (man: number) => button(`join ${letter}`, () => draft.change({ lineUp: moved(lineUp, man, letter) }), { class: "edit" }, `Move to ${letter}`);
    const actions = chosen === undefined ? [] : his ? duties(draft, editor, lineUp, chosen) : editor.limits ? [move(chosen)] : [];
    const members = (lineUp.groups[letter] ?? []).map((man) => men.get(man)).map((man) => man && drawn(man));
    return html("div", {}, html("div", { class: "heading" }, html("h3", {}, `Group ${letter}`), ...actions), html("div", { class: "roster" }, ...members));
  });
  const listed = editor.listed.map((each, at) =>
    button(`listed ${at}`, () => draft.change({ lineUp: each }), { class: "edit" }, `${at ? "Another" : "Suggested"}: ${Object.keys(each.groups).length} groups`),
  );
  const how = editor.limits ? "then another man or a group" : "then a lit man to change places with. For any other line-up, write it in a mail";
  return html(
    "section", { class: "panel line-up", "data-nation": draft.own?.nation },
    html("h2", {}, `Your ${capital(draft.own?.nation ?? "")} squad`),
    html("p", { class: "line detail" }, `${FIGURES} To change the groups, tap a man, ${how}.`),
    ...groups, html("div", { class: "heading" }, ...listed),
  );
}
