// Slips: their signatures and shape, and whether several tell one history. See docs/developers/slip-format.md.
import { checkRoll, checkSecretRoll } from "./dice";
import { checkEnvelopes, checkParts, checkPlots, time } from "./envelopes";
import { same, SLIP } from "./hashes";
import { at, type Facts, hex, list, need, object, range, text, whole } from "./values";

// For each kind of heading, its own keys, and the kinds of entry under it with theirs.
const KINDS = new Map<unknown, [string, Record<string, string>]>([
  ["dice", ["commitment", { roll: "dice purpose link faces total" }]],
  ["secret dice", ["commitment", { "secret roll": "dice purpose revealed proof" }]],
  ["envelopes", ["title when_all at", { deposit: "commitment", opening: "why salt text" }]],
  ["plots", ["title most", { slots: "commitments", meeting: "slots", whole: "slots" }]],
  ["parts", ["title most", { slots: "commitments", part: "asked slots", whole: "slots" }]],
]);

/** All that the slips tell of one sequence of dice, or one round. */
export interface Run {
  heading: Facts;
  entries: Map<number, Facts>;
}

const nameOf = ({ kind, id }: Facts) => `${text(kind, /^[a-z ]{1,20}$/)} ${text(id, /^[a-z0-9]{1,20}$/)}`;

function numberOf({ number }: Facts): number {
  need(whole(number) >= 1 && whole(number) <= 1000, "a number is out of range");
  return whole(number);
}

function checkPage(heading: Facts, entries: Facts[], reader: string): void {
  const kinds = KINDS.get(heading.kind);
  need(kinds, "this page does not know that kind, so a newer release may have written it");
  object(heading, `kind id people ${kinds[0]}`);
  const [people, isDice] = [list(heading.people).map((each) => text(each)), kinds[0] === "commitment"];
  need(
    [reader, ...entries.map((entry) => text(entry.by))].every((each) => people.includes(each)),
    "it names an outsider",
  );
  let before: Facts = { number: 0, link: isDice && hex(heading.commitment) };
  for (const entry of entries) {
    const step = numberOf(entry) - whole(before.number);
    at(`number ${numberOf(entry)}`, () => {
      need(Object.hasOwn(kinds[1], text(entry.kind)) && (isDice ? step > 0 : step === 1), "it is out of place");
      object(entry, `kind number by time ${text(kinds[1][text(entry.kind)])}`);
      time(entry.time);
      text(isDice ? entry.purpose : heading.title);
      if (entry.kind === "roll") checkRoll(entry, before);
      if (entry.kind === "secret roll") checkSecretRoll(entry, hex(heading.commitment), reader);
    });
    before = entry;
  }
  if (heading.kind === "envelopes") checkEnvelopes(heading, entries);
  if (heading.kind === "plots") checkPlots(heading, entries);
  if (heading.kind === "parts") checkParts(heading, entries);
}

export class Slips {
  key = "";
  readonly runs = new Map<string, Run>();
  private readonly highest = new Map<string, number>();

  /** Throws a Failure unless the slip holds, and agrees with those added before. */
  add(file: Facts): void {
    const { signature, ...slip } = object(file, "format version key reader follows pages signature");
    need(SLIP.signed(hex(slip.key), hex(signature, 128), "slip", slip), "the slip was changed after it was signed");
    need(!this.key || this.key === slip.key, "the slips are signed with two different keys");
    need(list(slip.pages).length, "the slip is empty");
    this.key = hex(slip.key);
    if (slip.follows !== null) this.heardOf(nameOf(object(slip.follows, "kind id number")), object(slip.follows));
    for (const page of list(slip.pages).map((each) => object(each, "heading entries"))) {
      const [heading, entries] = [object(page.heading), list(page.entries).map((each) => object(each))];
      at(nameOf(heading), () => {
        checkPage(heading, entries, text(slip.reader));
        this.merge(heading, entries);
      });
    }
  }

  /** For each run, the numbers that the slips show to have been sent, and do not hold. */
  missing(): [string, number[]][] {
    return [...this.highest]
      .map(([name, last]): [string, number[]] => [
        name,
        range(last, 1).filter((n) => !this.runs.get(name)?.entries.has(n)),
      ])
      .filter(([, numbers]) => numbers.length);
  }

  private merge(heading: Facts, entries: Facts[]): void {
    const run = this.runs.get(nameOf(heading)) ?? { heading, entries: new Map<number, Facts>() };
    this.runs.set(nameOf(heading), run);
    need(same(run.heading, heading), "the referee signed two histories, which differ from the start");
    const asRolled = (entry: Facts) => ({ ...entry, revealed: null, proof: null });
    for (const entry of entries) {
      const held = run.entries.get(numberOf(entry)) ?? entry;
      need(
        same(asRolled(held), asRolled(entry)),
        `the referee signed two histories, which differ at ${numberOf(entry)}`,
      );
      run.entries.set(numberOf(entry), entry.proof ? entry : held);
      this.heardOf(nameOf(heading), entry);
    }
  }

  private heardOf(name: string, place: Facts): void {
    this.highest.set(name, Math.max(this.highest.get(name) ?? 0, numberOf(place)));
  }
}
