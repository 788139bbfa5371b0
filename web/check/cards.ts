// Shuffles, draws and every card's path: "Shuffles" and "Cards" in docs/developers/audit-format.md.
import { type Entry, hidden, type Log } from "./chain";
import { AUDIT, hashBytes, same } from "./hashes";
import { hex, list, need, range, text, whole } from "./values";

const DECK = 162;

/** Where a card last left the draw pile. */
export interface Origin {
  turn: number;
  shuffle: number;
  position: number;
}

export interface Move {
  entry: Entry;
  from: string;
  to: string;
  count: number;
  seen: { card: number; origin: Origin | undefined }[];
}

interface Place {
  count: number;
  may: Set<number>; // the cards that may be there
}

function* randomBytes(key: string): Generator<number, never> {
  for (let block = 0; ; block += 1) {
    const digits = hashBytes(key + block.toString(16).padStart(8, "0"));
    yield* range(32).map((index) => parseInt(digits.slice(2 * index, 2 * index + 2), 16));
  }
}

/** All 162 cards, in the order that the secret and the seeds give. */
export function shuffled(secret: string, seeds: unknown[], number: number): number[] {
  const [bytes, cards] = [randomBytes(AUDIT.hash("shuffle", secret, seeds, number)), range(DECK, 1)];
  for (let n = DECK; n > 1; n -= 1) {
    let byte = bytes.next().value;
    while (byte >= 256 - (256 % n)) byte = bytes.next().value;
    [cards[n - 1], cards[byte % n]] = [whole(cards[byte % n]), whole(cards[n - 1])];
  }
  return cards;
}

const cardList = (value: unknown) => list(value).map(whole);

export class Cards {
  readonly moves: Move[] = [];
  shuffles = 0;
  private readonly places = new Map<string, Place>();
  private readonly origins = new Map<number, Origin>();
  private commitments: string[] = [];
  private pile: number[] | null = null;

  constructor(private readonly log: Log) {
    for (const name of ["pile", "table", "removed", ...log.seats.map((_, seat) => `hand:${seat}`)]) {
      this.places.set(name, { count: 0, may: new Set() });
    }
    this.places.set("discard", { count: DECK, may: new Set(range(DECK, 1)) });
  }

  /** How many cards each place holds and, in a finished game, which. */
  position(): unknown {
    return [...this.places.values()].map(({ count, may }) => [count, this.log.secret ? [...may].sort() : []]);
  }

  shuffle(entry: Entry, seeds: unknown[]): void {
    this.shuffles += 1;
    need(entry.facts.number === this.shuffles, `it should be shuffle ${this.shuffles}`);
    need(entry.owner === null, "the order of the pile is shown to a player");
    this.transfer("discard", "pile", this.place("discard").count, null);
    const { count, may } = this.place("pile");
    for (const card of may) this.origins.delete(card);
    this.commitments = entry.proof.map((each) => hex(each));
    need(entry.facts.size === count && this.commitments.length === count, `the pile should hold ${count} cards`);
    this.pile = hidden(entry, "pile", cardList);
    if (this.log.secret) {
      const fair = shuffled(this.log.secret, seeds, this.shuffles).filter((card) => may.has(card));
      need(same(this.pile, fair), "the pile is not the one that the secret and the seeds give");
    }
  }

  /** A `draw` or a `deal`. */
  take(entry: Entry): void {
    const { facts, turn } = entry;
    const [top, to, faceUp] = [
      this.commitments.length - this.place("pile").count,
      named(facts.to),
      entry.kind === "draw",
    ];
    need(facts.shuffle === this.shuffles && facts.position === top, "a card in the pile was skipped or taken twice");
    need(faceUp || !to.startsWith("hand:") || to === `hand:${entry.owner ?? ""}`, "a hand is shown to the wrong seat");
    const cards = faceUp ? [whole(facts.card)] : hidden(entry, "cards", cardList);
    const salts = faceUp ? entry.proof : (entry.opened?.proof ?? []);
    need(salts.length === (cards?.length ?? 0), "there is not one salt for each card");
    cards?.forEach((card, index) => {
      const position = top + index;
      const opened = AUDIT.hash("position", this.shuffles, position, card, hex(salts[index], 32));
      need(opened === this.commitments[position], `card ${card} is not the one committed to at position ${position}`);
      need(!this.pile || this.pile[position] === card, `the shuffle did not put card ${card} at position ${position}`);
      this.origins.set(card, { turn, shuffle: this.shuffles, position });
    });
    this.record(entry, "pile", to, faceUp ? 1 : whole(facts.count), cards);
  }

  /** A `cards` entry. */
  move(entry: Entry): void {
    const { facts } = entry;
    const cards = "cards" in facts ? cardList(facts.cards) : hidden(entry, "cards", cardList);
    this.record(entry, named(facts.from), named(facts.to), whole(facts.count), cards);
  }

  private record(entry: Entry, from: string, to: string, count: number, cards: number[] | null): void {
    this.transfer(from, to, count, cards);
    const seen = (cards ?? []).map((card) => ({ card, origin: this.origins.get(card) }));
    this.moves.push({ entry, from, to, count, seen });
  }

  /** `cards` is null if they move unseen. */
  private transfer(from: string, to: string, count: number, cards: number[] | null): void {
    const [source, target] = [this.place(from), this.place(to)];
    need(count >= 0 && count <= source.count, `${count} cards leave ${from}, which holds ${source.count}`);
    need(!cards || cards.length === count, "the number of cards is wrong");
    for (const card of cards ?? []) {
      need(source.may.has(card), `card ${card} is not in ${from}`);
      for (const place of this.places.values()) place.may.delete(card);
    }
    for (const card of cards ?? (count ? source.may : [])) target.may.add(card);
    source.count -= count;
    target.count += count;
    if (!source.count) source.may.clear();
  }

  private place(name: string): Place {
    const found = this.places.get(name);
    need(found, "there is no such place");
    return found;
  }
}

/** No entry may name the pile: cards leave it only from the top, with their proof. */
const named = (place: unknown) => text(place, /^(?!pile$)/);
