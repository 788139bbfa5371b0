// Our own drawings of ground, men and cards. A shape is a class for its colour and an SVG path.
import { svg } from "../../common/dom";

type Shape = [look: string, path: string];

const disc = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const tufts = (...xs: number[]) => xs.map((x, at) => `M${x} ${41 + (at % 3) * 3}l-2-4m2 4v-5m0 5l2-4`).join("");
const pine = (x: number, height: number): Shape[] => [
  ["trunk", `M${x - 1.5} 32h3v8h-3z`],
  ["leaf", `M${x} ${34 - height}l8 ${height * 0.55}h-4l7 ${height * 0.45}h-22l7 ${-height * 0.45}h-4z`],
];
const bush = (x: number, y: number): Shape => ["bush", disc(x, y, 6) + disc(x + 8, y - 3, 7) + disc(x + 16, y, 5.5)];
const house = (x: number, top: number, width: number): Shape[] => [
  ["wall", `M${x} ${top}h${width}V40H${x}z`],
  ["roof", `M${x - 3} ${top}l${width / 2 + 3} -10l${width / 2 + 3} 10z`],
  ["dark", `M${x + 4} ${top + 4}h5v6h-5zM${x + width - 10} 29h6v11h-6z`],
];
const FIELD: Shape = ["field", "M0 37q30-4 60-1t60-1V50H0z"];

const GROUND: Record<string, Shape[]> = {
  open: [["far", "M0 36q25-9 50-3t70-4V50H0z"], FIELD, ["blade", tufts(14, 36, 58, 84, 106)]],
  woods: [FIELD, ...pine(14, 26), ...pine(37, 32), ...pine(60, 27), ...pine(83, 33), ...pine(106, 25)],
  brush: [FIELD, bush(6, 35), bush(48, 32), bush(92, 36), ["blade", tufts(36, 76, 82)]],
  buildings: [FIELD, ...house(10, 21, 26), ...house(46, 14, 30), ...house(86, 23, 24)],
  hill: [["far", "M50 40q35-40 70-12V50H50z"], ["bush", "M0 44Q50-28 108 42z"], FIELD],
  gully: [["field", "M0 24h120V50H0z"], ["earth", "M8 24l20 21h62l22-21z"], ["trunk", "M28 45h62l-4-6H33z"]],
  marsh: [FIELD, ["water", "M8 43q20-8 44 0q-22 6-44 0M62 41q24-8 50 0q-24 7-50 0"], ["reed", "M20 41V22m5 19V27M58 42V19m5 22V26M98 39V21m5 18V28"]],
  stream: [["field", "M0 20h120V50H0z"], ["water", "M0 28q30-10 60-1t60-2v16q-30 10-60 2t-60 1z"], ["ripple", "M16 33q6-3 12 0M54 35q6-3 12 0M90 36q6-3 12 0"]],
  wall: [FIELD, ["stone", "M4 22h112v18H4z"], ["mortar", "M4 28h112M4 34h112M24 22v6m24-6v6m24-6v6m24-6v6M14 28v6m22-6v6m24-6v6m24-6v6m22-6v6"]],
  pillbox: [FIELD, ["stone", "M24 41l7-24q29-10 58 0l7 24z"], ["dark", "M40 23h40v5H40z"]],
  minefield: [FIELD, ["trunk", "M59 20h2v20h-2z"], ["roof", "M48 22l12-18l12 18z"], ["dark", disc(22, 43, 3) + disc(44, 45, 3) + disc(80, 44, 3) + disc(102, 43, 3)]],
  sand: [["earth", "M0 38Q30 8 62 32T120 24V50H0z"], ["wall", "M0 42q40-12 70-3t50-3V50H0z"]],
  rubble: [FIELD, ["wall", "M14 40V14l9 5l4-6l7 14l8 2v11zM74 40V26l10-3l5-10l13 6v21z"], ["stone", "M40 42l8-9l9 3l8-5l12 11z"]],
};
const DRAWN_AS: [RegExp, string][] = [
  [/jungle|oasis|forest|orchard/, "woods"], [/swamp|paddy/, "marsh"], [/wadi|trench/, "gully"], [/dune|sand|beach/, "sand"],
  [/ridge|escarp|cliff/, "hill"], [/rubble|ruin/, "rubble"], [/house/, "buildings"], [/mine|trap/, "minefield"],
  [/strong|cave|bunker/, "pillbox"], [/river|ford/, "stream"],
];

const WORKS: Record<string, Shape[]> = {
  smoke: [["smoke", disc(16, 20, 13) + disc(42, 14, 15) + disc(72, 19, 14) + disc(102, 15, 15)]],
  wire: [["barbs", [8, 21, 34, 47, 60, 73, 86, 99, 112].map((x) => disc(x, 41, 7.5)).join("")]],
  entrenched: [["earth", "M0 50v-6q7-6 15 0q7-6 15 0q7-6 15 0q7-6 15 0q7-6 15 0q7-6 15 0q7-6 15 0q7-6 15 0v6z"]],
};

const STANDING: Shape[] = [
  ["uniform", "M4 10h8l1 9h-2l.6 11H8.6L8 21l-.6 9H4.4L5 19H3z"],
  ["skin", disc(8, 7, 2.6)],
  ["helmet", "M3.8 6.6a4.2 4.6 0 0 1 8.4 0z"],
];
const FIGURES: Record<string, Shape[]> = {
  man: [...STANDING, ["rifle", "M3 20L15 6"]],
  leader: [...STANDING, ["rifle", "M5 17l10-3"], ["rank", "M5.5 11.5L8 14l2.5-2.5"]],
  gunner: [...STANDING, ["barrel", "M0 18l16-4M13 15l1.5 5"]],
  pinned: [["uniform", "M0 30l1-4l9-3l3 3l3 4z"], ["skin", disc(12, 23.5, 2.4)], ["helmet", "M8.2 23a4 4.2 0 0 1 8 0z"]],
  vehicle: [
    ["barrel", "M34 10h22"], ["helmet", "M16 15l3-9h14l4 9z"], ["uniform", "M3 22l5-8h38l6 8z"],
    ["dark", "M6 21h43a4.5 4.5 0 0 1 0 9H6a4.5 4.5 0 0 1 0-9"], ["stone", [8, 17.5, 27, 36.5, 46].map((x) => disc(x, 25.5, 2.8)).join("")],
  ],
  gun: [["barrel", "M20 17L54 8M24 22L3 29"], ["uniform", "M26 6l5-1l3 19h-7z"], ["dark", disc(26, 23, 7)], ["stone", disc(26, 23, 2.5)]],
};

const EMBLEMS: Record<string, Shape[]> = {
  fire: [["emblem", "M60 4l5 13l13-7l-5 13l14 4l-14 4l5 13l-13-7l-5 11l-5-11l-13 7l5-13l-14-4l14-4l-5-13l13 7z"]],
  movement: [["emblem", "M60 5l20 21H68v20H52V26H40z"]],
  rally: [["emblem", "M44 6h3v41h-3zM48 8q8-4 16 0t16 0v19q-8 4-16 0t-16 0z"]],
  concealed: [["outline", "M38 26q22-22 44 0q-22 22-44 0M42 44L78 8"], ["emblem", disc(60, 26, 6)]],
  hero: [["emblem", "M60 4l6 15l16 1l-12 11l4 16l-14-9l-14 9l4-16l-12-11l16-1z"]],
  sniper: [["outline", `${disc(60, 26, 15)}M60 5v14m0 14v14M39 26h14m14 0h14`]],
  smoke: [["emblem", disc(48, 32, 10) + disc(60, 22, 13) + disc(73, 32, 10)]],
  wire: [["outline", disc(44, 27, 11) + disc(60, 27, 11) + disc(76, 27, 11)]],
  radio: [["emblem", "M47 26h26v20H47z"], ["outline", "M53 26V6M62 8q6 6 0 12M69 5q9 9 0 18"]],
  cower: [["outline", "M46 12l28 28M74 12L46 40"]],
};

function picture(look: string, box: string, fit: string, shapes: Shape[]): SVGElement {
  const paths = shapes.map(([colour, d]) => svg("path", { class: colour, d }));
  return svg("svg", { class: look, viewBox: box, preserveAspectRatio: fit, "aria-hidden": "true" }, ...paths);
}

const shapesOf = (set: Record<string, Shape[]>, kind: string) => (Object.hasOwn(set, kind) ? set[kind] : undefined);

/** Ground that has no drawing of its own looks like its nearest kind, or else like a field. */
export function groundArt(kind: string, works: string[] = []): SVGElement {
  const like = DRAWN_AS.find(([pattern]) => pattern.test(kind))?.[1] ?? "open";
  const shapes = [...(shapesOf(GROUND, kind) ?? GROUND[like] ?? []), ...works.flatMap((each) => shapesOf(WORKS, each) ?? [])];
  return picture("ground", "0 0 120 50", "xMidYMax slice", shapes);
}

export function figureArt(looks: string): SVGElement {
  const [kind = "man", pinned] = looks.split(" ");
  const machine = kind === "vehicle" || kind === "gun";
  const shapes = shapesOf(FIGURES, pinned && !machine ? "pinned" : kind) ?? [];
  return picture(machine ? "figure machine" : "figure", machine ? "0 0 56 30" : "0 0 16 30", "xMidYMax meet", shapes);
}

export const isEmblem = (kind: string) => Object.hasOwn(EMBLEMS, kind);

export function cardArt(kind: string): SVGElement {
  return isEmblem(kind) ? picture("emblems", "30 0 60 50", "xMidYMid meet", EMBLEMS[kind] ?? []) : groundArt(kind);
}
