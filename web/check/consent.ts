// What needs the other players' consent: a substitute, and an undo, after which every card must be back.
import type { Cards } from "./cards";
import type { Entry, Log } from "./chain";
import { same } from "./hashes";
import { need, whole } from "./values";

export class Consents {
  readonly takenBack: { from: number; to: number }[] = [];
  private request: { terms: number[]; allowed: number[] } | null = null;
  private readonly left: unknown[] = [];
  private readonly starts: unknown[] = [];
  private due: unknown = null;

  constructor(
    private readonly log: Log,
    private readonly cards: Cards,
  ) {}

  allAgree(seats: unknown[]): boolean {
    return this.log.seats.every(({ holder }, seat) => holder === "auto" || [...seats, ...this.left].includes(seat));
  }

  follow({ kind, facts, turn }: Entry): void {
    if (kind === "undo asked") {
      this.request = { terms: [whole(facts.seat), whole(facts.turn)], allowed: [] };
    } else if (kind === "undo allowed") {
      this.request?.allowed.push(whole(facts.seat));
    } else if (kind === "undo refused" || kind === "order") {
      this.request = null;
    } else if (kind === "undo") {
      need(this.request && same(this.request.terms, [facts.seat, facts.turn]), "a turn is taken back unasked");
      need(this.allAgree([facts.seat, ...this.request.allowed]), "a player did not allow this undo");
      this.due = this.starts[whole(facts.turn) - 1];
      need(this.due, "there is no such turn to take back");
      this.takenBack.push({ from: whole(facts.turn), to: turn });
      this.request = null;
    } else if (kind === "turn") {
      const start = [facts.seat, this.cards.position()];
      need(!this.due || same(start, this.due), "after the undo, the cards are not as they were");
      this.starts.push(start);
      this.due = null;
    } else if (["resign", "broken", "claim"].includes(kind) && this.log.seats.length > 2) {
      this.left.push(kind === "claim" ? facts.late : facts.seat);
    }
  }
}
