// A hand of cards, and what a selected group or card is.
import { type Child, html } from "../../common/dom";
import type { Card, Man, Table } from "../data";
import { cardArt, isEmblem } from "./art";
import { capital, isPinned, soldier } from "./board";
import { piece, type Touch } from "./controls";

function foot([number, , picture, , firepower]: Card, touch: Touch): Child {
  if (picture === "cower") return html("small", {}, touch.lit.has(`c${number}`) ? "Cower" : "no use");
  if (!firepower) return undefined;
  const [needs, has] = firepower;
  return html("small", {}, `FP ${needs}`, has < needs && html("span", {}, `have ${has}`));
}

export function hand(label: string, cards: Card[], touch: Touch): HTMLElement {
  const drawn = cards.map((card) => {
    const [number, name, picture, about] = card;
    return piece(touch, `c${number}`, `card ${isEmblem(picture) ? picture : "land"}`, about, html("b", {}, name), cardArt(picture), foot(card, touch));
  });
  return html("div", { class: "hand", role: "group", "aria-label": label }, ...drawn);
}

export function manParts(man: Man, extra = man[6]): Child[] {
  const [, name, , morale, panic, arms] = man;
  const words = [`${morale}/${panic} ${arms}`, extra].filter(Boolean).join(", ");
  return [soldier(man), html("span", {}, html("b", { class: isPinned(man) && "pinned" }, name), html("small", {}, words))];
}

export const manButton = (touch: Touch, man: Man) => piece(touch, `m${man[0]}`, "man", "", ...manParts(man));

/** With `ownMen`, the seat's own men can be tapped. */
export function details(table: Table, touch: Touch, ownMen: boolean): HTMLElement[] {
  const whose = (seat: number) => (ownMen && seat === table.seat ? "your" : capital(table.sides[seat]?.nation ?? ""));
  const cards = table.sides.flatMap((side) => side.hand ?? []).filter(([number]) => touch.selected.includes(`c${number}`));
  const groups = table.sides.flatMap((side, seat) =>
    (side.groups ?? []).filter((group) => touch.selected.includes(`g${seat}${group.letter}`)).map((group) => {
      const men = (group.men ?? []).map((man) =>
        ownMen && seat === table.seat ? manButton(touch, man) : html("div", { class: "man" }, ...manParts(man)),
      );
      const aims = (group.aims ?? []).map(([target, letter, range, words]) =>
        html("p", { class: "line detail" }, `At ${whose(target)} ${letter}: ${words ?? `RR ${range}`}`),
      );
      const title = html("h3", {}, `${capital(whose(seat))} ${group.letter}, with Morale/Panic`);
      return html("div", { "data-nation": side.nation }, title, html("div", { class: "roster" }, ...men), ...aims);
    }),
  );
  return [...cards.map(([number, name, , about]) => html("p", { class: "line detail" }, `${name} #${number}: ${about}`)), ...groups];
}
