// A whole game or campaign: "Kinds" and "A campaign's file" in docs/developers/audit-format.md.
// Any other kind of entry is only chained.
import { Cards, shuffled } from "./cards";
import { type Entry, hidden, isPlain, type Log, readLog, where } from "./chain";
import { Consents } from "./consent";
import { same } from "./hashes";
import { at, type Facts, list, need, object, text, whole } from "./values";

const MILESTONES = ["invite", "seed", "begin", "end"];
const PLAY = ["turn", "order", "shuffle", "draw", "deal", "cards"];

export class Game {
  readonly log: Log;
  readonly cards: Cards;
  readonly consents: Consents;
  readonly seeds = new Map<number, string | null>();
  private readonly passed = new Set<string>();

  /** Throws a Failure unless the whole file holds. */
  constructor(file: unknown) {
    this.log = readLog(file);
    this.cards = new Cards(this.log);
    this.consents = new Consents(this.log, this.cards);
    for (const entry of this.log.entries) at(where(entry), () => this.follow(entry));
  }

  get seedList(): unknown[] {
    return this.log.seats.map((_, seat) => this.seeds.get(seat));
  }

  private follow(entry: Entry): void {
    const { kind, facts } = entry;
    const due = entry.sealed && (this.log.secret !== null || (entry.owner !== null && entry.owner === this.log.viewer));
    need(due === (entry.opened !== null), "a private part is withheld, or opened to the wrong seat");
    this.seat(entry.owner ?? 0);
    const milestone = !entry.rule && MILESTONES.includes(kind);
    need(!this.passed.has("end") || !(milestone || entry.rule || PLAY.includes(kind)), "play goes on after the end");
    this.consents.follow(entry);
    if (milestone && kind === "seed") {
      this.seed(entry, this.seat(facts.seat));
    } else if (milestone) {
      need(!this.passed.has(kind), `this is a second "${kind}"`);
      if (kind === "end") object(facts.result);
      this.passed.add(kind);
    } else if (isPlain(entry, "substitute")) {
      need(this.passed.has("begin") && !this.passed.has("end"), "a substitute comes into a game that is not in play");
      need(this.log.seats[this.seat(facts.seat)]?.holder !== "auto", "a substitute takes a seat where no person plays");
      need(this.consents.allAgree([facts.seat, ...list(facts.allowed)]), "a player did not allow this substitute");
      text(facts.name);
    } else if (kind === "turn" || kind === "order") {
      this.seat(facts.seat);
      need(kind === "order" || this.passed.has("begin"), "a turn is played before the game has begun");
    } else if (kind === "shuffle") {
      need(this.seeds.size === this.log.seats.length, "the cards are shuffled before all the seeds are in");
      this.cards.shuffle(entry, this.seedList);
    } else if (kind === "draw" || kind === "deal") {
      this.cards.take(entry);
    } else if (kind === "cards") {
      this.cards.move(entry);
    }
  }

  private seat(value: unknown): number {
    need(this.log.seats[whole(value)], "there is no such seat");
    return whole(value);
  }

  private seed(entry: Entry, seat: number): void {
    const { seats } = this.log;
    need(!this.seeds.has(seat), "this seat has given its seed already");
    if (seats[seat]?.holder === "player") {
      const inTime = seats.every(({ holder }, other) => holder === "player" || this.seeds.has(other));
      need(inTime, "a seat that could know the secret gives its seed after a player's");
      need(entry.owner === seat && !("seed" in entry.facts), "a player's seed is shown to others");
      this.seeds.set(seat, hidden(entry, "seed", text));
    } else {
      this.seeds.set(seat, text(entry.facts.seed));
    }
  }
}

/** The campaign's own log, then its finished games. `others` are the files of any that it had no room for. */
export function checkCampaign(file: Facts, others: Game[]): Game[] {
  object(file, "format version log games");
  const campaign = at("the campaign's log", () => new Game(file.log));
  const { entries, key, secret } = campaign.log;
  for (const entry of entries.filter((each) => isPlain(each, "lots"))) {
    const { number, cards } = { ...entry.facts, ...entry.opened?.facts };
    const fair = !secret || same(cards, shuffled(secret, campaign.seedList, whole(number)));
    need(fair, `the campaign's log: ${where(entry)}: the lots are not those that the secret and the seeds give`);
  }
  const [fought, held] = [entries.filter((entry) => isPlain(entry, "fought")), list(file.games)];
  need(fought.length === held.length, "it does not hold the games that its log names");
  const games = fought.map(({ facts }, index) =>
    at(`battle ${index + 1}`, () => {
      const game = held[index] === null ? others.find(({ log }) => log.game === facts.game) : new Game(held[index]);
      need(
        game,
        `the file had no room for it. Choose ${text(facts.game).slice(0, 64)}.audit.json too, at the same time`,
      );
      const { log } = game;
      const opened = entries.find((entry) => isPlain(entry, "opened") && entry.facts.game === log.game);
      const bound = log.game === facts.game && log.entries[whole(facts.count) - 1]?.hash === text(facts.hash);
      const ours = log.key === key && opened?.facts.commitment === log.commitment;
      need(log.secret && bound && ours, "it is not the game that the campaign's log names");
      return game;
    }),
  );
  need(
    others.every((other) => games.includes(other)),
    "one of the files is no missing battle of this campaign",
  );
  return [campaign, ...games];
}
