// The table: each side's groups in their lanes, the nearer the further they have advanced.
import { html } from "../../common/dom";
import type { Group, Man, Side, Table } from "../data";
import { figureArt, groundArt } from "./art";
import { piece, type Touch } from "./controls";

const FURTHEST = 5;
const ARROWS = new Map([[1, "▲"], [0, "◆"], [-1, "▼"]]);

interface Row {
  seat: number;
  side: Side;
  groups: Group[];
  near: boolean;
}

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const isPinned = (man: Man) => man[2].endsWith("pinned");
const laneOf = (group: Group) => group.lane ?? 0;
const advance = (group: Group) => (group.rear ? 0 : Math.min(Math.max(group.chit ?? 0, 0), FURTHEST));

function styled<T extends HTMLElement>(element: T, values: Record<string, number>): T {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

export function soldier(man: Man): HTMLElement {
  const figure = isPinned(man) ? man[4] : man[3];
  return html("span", { class: `soldier${isPinned(man) ? " pinned" : ""}`, "aria-hidden": "true" }, figureArt(man[2]), html("b", {}, String(figure)));
}

function tile({ seat, side, near }: Row, group: Group, touch: Touch): HTMLElement {
  const men = group.men ?? [];
  const pinned = men.filter(isPinned).length;
  const arrows = (group.moves ?? []).map((way) => ARROWS.get(near ? way : -way || 0)).join("");
  const label = `${capital(side.nation)}, ${men.length} men, ${pinned} pinned`;
  const named = (man: Man) => html("span", { class: isPinned(man) && "pinned" }, `${man[1]}${man === men.at(-1) ? "" : ", "}`);
  return piece(
    touch, `g${seat}${group.letter}`, "tile", label,
    html("span", { class: "head" }, html("b", {}, group.letter), html("span", {}, `${arrows} chit ${group.chit ?? 0}`)),
    html("span", { class: "scene" }, groundArt(group.ground ?? "", group.works), html("span", { class: "men" }, ...men.map(soldier))),
    html("span", { class: "terrain" }, html("b", {}, group.terrain), group.firepower && `FP ${group.firepower.join("–")}`),
    group.marks && html("span", { class: "marks" }, group.marks.replace(/^; /, "")),
    html("span", { class: "names" }, ...men.map(named)),
    ...(touch.ordered?.get(`g${seat}${group.letter}`) ?? []).map((order) => html("span", { class: "ordered" }, order)),
  );
}

function band(row: Row, lanes: number[], touch: Touch): HTMLElement {
  const cells = row.groups.map((group) =>
    styled(html("div", { class: "cell" }, tile(row, group, touch)), { lane: lanes.indexOf(laneOf(group)) + 1, chit: advance(group) }),
  );
  const made = html("div", { class: `band ${row.near ? "near" : "far"}`, "data-nation": row.side.nation }, ...cells);
  return styled(made, { furthest: Math.max(0, ...row.groups.map(advance)) });
}

/** The ground between the two front rows, with the range in each lane. */
function gap(own: Row | undefined, enemy: Row | undefined, lanes: number[]): HTMLElement {
  const closed = [own, enemy].reduce((total, row) => total + Math.max(0, ...(row?.groups ?? []).map(advance)), 0);
  const cells = lanes.map((lane) => {
    const [mine, theirs] = [own, enemy].map((row) => row?.groups.find((group) => laneOf(group) === lane));
    const range = mine?.aims?.find(([seat, letter]) => seat === enemy?.seat && letter === theirs?.letter)?.[2];
    return html("div", {}, range !== undefined && html("span", { class: "range" }, `range ${range}`));
  });
  return styled(html("div", { class: "gap" }, ...cells), { left: Math.max(FURTHEST - closed, 0) });
}

function banner(side: Side): HTMLElement {
  const [points, lost, strength] = side.score;
  const facts = strength ? `${points} pts · lost ${lost}/${strength} · hand ${side.cards ?? 0}` : "not yet set up";
  const name = html("b", {}, `${capital(side.nation)}: ${side.name}`);
  return html("p", { class: "banner", "data-nation": side.nation }, name, html("span", {}, facts));
}

export function board(table: Table, touch: Touch): HTMLElement {
  const rows = (rear: boolean) =>
    table.sides.map((side, seat): Row => {
      const groups = (side.groups ?? []).filter((group) => Boolean(group.rear) === rear);
      return { seat, side, groups, near: (seat === table.seat || Boolean(side.ally)) !== rear };
    });
  const [front, rear] = [rows(false), rows(true).filter((row) => row.groups.length)];
  const lanes = [...new Set(table.sides.flatMap((side) => (side.groups ?? []).map(laneOf)))].sort((a, b) => a - b);
  const [own, enemies] = [front[table.seat], front.filter((row) => !row.near)];
  const drawn = (row: Row) => band(row, lanes, touch);
  const parts = [
    ...rear.filter((row) => !row.near).map(drawn),
    ...enemies.flatMap((row) => [banner(row.side), drawn(row)]),
    gap(own, enemies.at(-1), lanes),
    ...(own ? [drawn(own), banner(own.side)] : []),
    ...front.filter((row) => row.side.ally).flatMap((row) => [drawn(row), banner(row.side)]),
    ...rear.filter((row) => row.near).map(drawn),
  ];
  return styled(html("section", { class: "board", "aria-label": "The table" }, ...parts), { lanes: lanes.length || 1 });
}
