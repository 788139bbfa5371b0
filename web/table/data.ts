// What the referee gives the page; referee/pages makes it. A field that is empty, false or zero may be left out.

/** Something that can be tapped: "c12" is a card, "m3" one of the player's men, and "g1B" seat 1's group B. */
export type Tap = string;
export type Line = [text: string, look?: "title" | "detail" | "grave" | "quote" | "shot"];
export type Man = [
  number: number, name: string, picture: string, morale: number, panic: number, arms: string, state?: string,
];
/** `firepower` is what a Fire card needs, and what the group that comes closest has. */
export type Card = [
  number: number, name: string, picture: string, about: string, firepower?: [needs: number, has: number],
];
export type Aim = [seat: number, letter: string, range: number, words?: string];

export interface Group {
  letter: string;
  lane?: number;
  rear?: true;
  chit?: number;
  ground?: string;
  terrain: string;
  marks?: string;
  /** What hinders it, and the way out. */
  help?: string;
  /** The least and the most, over the groups that it can see. */
  firepower?: number[];
  moves?: number[];
  works?: string[];
  men?: Man[];
  aims?: Aim[];
}

export interface Side {
  name: string;
  nation: string;
  ally?: boolean;
  score: [points: number, lost: number, strength: number];
  cards?: number;
  groups?: Group[];
  muster?: Man[];
  hand?: Card[];
}

export interface Table {
  seat: number;
  sides: Side[];
  turn?: number;
  deck?: [number: number, of: number, cards: number];
}

/** An order as it is written, and the cards and men that it spends. */
export type Way = [text: string, spends: string, otherMan?: 1];

/** A legal order. Its ways differ only in which of several cards or men they use. */
export interface Choice {
  ways: Way[];
  groups?: Tap[];
  attacks?: Tap[];
  note?: string;
  minor?: true;
  /** The stage that this answer leads to in the same mail. */
  next?: number;
  /** It is open only after one of these choices. */
  after?: number[];
  /** The choices that cannot follow it, as the bits of a hexadecimal number. */
  bars?: string;
  /** Its line goes after all that are less late. At 2 it ends the turn itself. */
  late?: number;
  /** Nothing can follow it in this mail. */
  last?: true;
  /** The turn may end after it. */
  ends?: true;
  counts?: [actions: number, againstDiscards: number, digs: number];
  /** How many actions may come before it. */
  room?: number;
  /** How much of the allowance of discards it takes. */
  discard?: number;
}

export interface LineUp {
  groups: Record<string, number[]>;
  crews: [gunner: number, assistant: number][];
  gear: [man: number, item: string][];
}

export interface LineUpLimits {
  letters: string;
  fewest?: number;
  largest: number;
  alone?: number[];
  apart?: [number, number][];
  inLargest?: number[];
  crews?: [gunner: number, assistant: number][];
  carriers?: Record<string, number[]>;
}

/** Without limits, only men who are alike may change places. */
export interface Editor {
  listed: LineUp[];
  limits?: LineUpLimits;
  alike?: number[];
}

export interface Stage {
  takes: "one" | "list" | "turn" | "line-up";
  choices: Choice[];
  editor?: Editor;
  /** The line for doing nothing. */
  idle?: string;
  /** The turn may end as it stands. */
  ends?: true;
  /** How a condition names each group that can be attacked. */
  called?: Record<Tap, string>;
  /** The allowance, by the second and third of the summed counts. */
  discards?: number[][];
}

export interface SeatData {
  kind: "seat";
  title: string;
  game: string;
  to: string;
  subject: string;
  over?: true;
  prompt: string;
  story: Line[];
  about: Line[];
  table: Table;
  standing: string[];
  stages: Stage[];
  /** A few words on each verb that does not explain itself. */
  verbs?: Record<string, string>;
}

export interface Frame {
  turn: number;
  story: Line[];
  table?: Table;
  notes?: [by: string, text: string, commentator: boolean][];
}

export interface ReplayData {
  kind: "replay";
  title: string;
  about: string;
  frames: Frame[];
  luck: [player: string, rows: string[][]][];
}

export interface Setting {
  title: string;
  lines: string[];
}

/** A scenario that `referee play` can begin, and the ways to name its sides. */
export type Offer = [id: string, name: string, sides: string[]];

/** What is written into the page itself. */
export interface Given {
  packed: string;
  standing: Setting[];
  live: { offers: Offer[] } | null;
}
