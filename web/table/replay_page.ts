// A game on the same table, turn by turn.
import { type Child, html } from "../common/dom";
import type { Frame, ReplayData, Tap } from "./data";
import { board } from "./draw/board";
import { button, dropDown, folded, lines, panel, redraw, type Touch } from "./draw/controls";
import { details, hand } from "./draw/pieces";

const LUCK =
  "The odds are those of one card from the whole deck. Luck is in standard deviations, and + is in the player's " +
  "favour. About one figure in twenty goes beyond 2 by chance alone.";

function luck({ luck: sides }: ReplayData): Child {
  const row = ([title, ...cells]: string[]) => html("tr", {}, html("th", { scope: "row" }, title), ...cells.map((each) => html("td", {}, each)));
  const head = (player: string) => html("tr", {}, ...[player, "of", "came", "by the odds", "luck"].map((each) => html("th", { scope: "col" }, each)));
  const tables = sides.map(([player, rows]) => html("table", {}, head(player), ...rows.map(row)));
  return sides.length > 0 && folded("luck", "Luck against the odds", false, ...tables, html("p", { class: "line detail" }, LUCK));
}

function field({ table }: Frame, touch: Touch): Child[] {
  if (!table) return [];
  const hands = (own: boolean) =>
    table.sides.map(({ name, hand: cards }, seat) => (seat === table.seat) === own && cards?.length ? hand(`${name}'s hand`, cards, touch) : undefined);
  const chosen = details(table, touch, false);
  return [...hands(false), board(table, touch), ...hands(true), chosen.length > 0 && html("div", { class: "panel" }, ...chosen)];
}

function notes({ notes: given = [] }: Frame): Child {
  const said = given.map(([by, text, commentator]) =>
    html("p", { class: `line quote${commentator ? " commentator" : ""}` }, html("b", {}, `${by}${commentator ? ", commenting" : ""}: `), text),
  );
  return said.length > 0 && panel("notes", "Notes", ...said);
}

export function showReplay(root: HTMLElement, data: ReplayData): void {
  const last = data.frames.length - 1;
  const turns = data.frames.map(({ turn }, at): [string, string] => [String(at), turn ? `Turn ${turn} of ${data.frames[last]?.turn ?? 0}` : "Set-up"]);
  let at = 0;

  function show(wanted: number, selected: Tap[] = []): void {
    at = Math.max(0, Math.min(last, wanted));
    const frame = data.frames[at] ?? { turn: 0, story: [] };
    const touch: Touch = { selected, lit: new Set(), spent: [], badges: new Map(), tap: (tap) => show(at, selected.includes(tap) ? [] : [tap]) };
    const step = (label: string, to: number, sign: string) =>
      button(label, () => show(to), { "aria-label": label, disabled: to === at || to < 0 || to > last }, sign);
    const nav = html(
      "nav", { "aria-label": "Turns" }, step("Set-up", 0, "«"), step("Previous turn", at - 1, "‹"),
      dropDown("turn", "Turn", turns, String(at), (value) => show(Number(value))), step("Next turn", at + 1, "›"), step("Last turn", last, "»"),
    );
    redraw(root, [
      html("header", {}, html("h1", {}, data.title), html("span", {}, data.about)),
      nav,
      html("div", { class: "field" }, ...field(frame, touch)),
      html("div", { class: "rest" }, notes(frame), panel("story", "What happened", ...lines(frame.story)), luck(data)),
    ], "select");
  }

  document.title = `Up Front: ${data.title}`;
  root.className = "replay";
  document.onkeydown = (event) => {
    const to = new Map([["Home", 0], ["ArrowLeft", at - 1], ["ArrowRight", at + 1], ["End", last]]).get(event.key);
    if (to !== undefined && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      show(to);
    }
  };
  show(0);
}
