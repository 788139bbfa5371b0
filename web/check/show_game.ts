// What a checked game proves, and each turn's cards, in a player's words.
import { type Child, html } from "../common/dom";
import type { Move } from "./cards";
import { type Entry, isPlain, type Log } from "./chain";
import type { Game } from "./game";
import { counted, line, quoted, section } from "./parts";
import { isObject, range, text } from "./values";

const TOLD_ELSEWHERE = ["invite", "seed", "begin", "end", "order", "turn", "shuffle", "draw", "deal", "cards"];
const PLACES = new Map([
  ["pile", "the draw pile"],
  ["table", "the table"],
  ["discard", "the discards"],
  ["removed", "out of play"],
]);

const player = (log: Log, seat: unknown) => quoted(log.seats[Number(seat)]?.name ?? "nobody");
const place = (log: Log, name: string) => PLACES.get(name) ?? line("the hand of ", player(log, name.slice(5)));

export function gameVerdict([first, ...battles]: Game[], isCampaign: boolean): string {
  if (!first) return "";
  const { game, secret, entries } = first.log;
  if (isCampaign)
    return `Verified: campaign ${game}${secret ? "" : ", so far"}, with ${counted(battles.length, "finished battle")}.`;
  if (secret) return `Verified: game ${game} is over, and every card came as its shuffle had it.`;
  return `Verified so far: game ${game}, up to turn ${entries.at(-1)?.turn ?? 0}. The shuffles themselves are proved when it ends.`;
}

function claims(games: Game[], isCampaign: boolean): HTMLElement[] {
  const [over, running] = [games.some(({ log }) => log.secret), games.some(({ log }) => !log.secret)];
  const ownHand = games.some(({ log, cards }) => log.viewer !== null && cards.shuffles);
  return [
    section("Proved", [
      "Nothing in the record was changed, added or left out after the referee signed it.",
      `Each card that was turned up${ownHand ? " or dealt to you" : ""} was fixed when the pile was shuffled. None was skipped or drawn twice.`,
      over &&
        "Every shuffle of a finished game follows from the secret that was promised in the invitation, and the players' seeds. Every card played had been dealt to that hand.",
      games.some(({ consents }) => consents.takenBack.length) &&
        "Each turn that was taken back was asked for and allowed.",
      games.some(({ log }) => log.entries.some((entry) => isPlain(entry, "substitute"))) &&
        "A substitute took over a seat, and every other player allowed it.",
      isCampaign && "Each battle is the one that the campaign's record names.",
      isCampaign && !running && "The campaign's lots follow from its secret and the seeds.",
    ]),
    section("Not proved", [
      running &&
        (isCampaign
          ? "That nobody chose the campaign's lots. Check the file in its last mail."
          : "That nobody chose the shuffles, and what is in hidden hands. Check the file in the game's last mail."),
      `That the rules were applied rightly${isCampaign ? ", in battles and to the rosters" : ""}, or that each order was its player's. This page does not play the game again; "referee verify" does, on a computer.`,
      "That the host did not look at hands or coming cards, help a player, or ignore a mail.",
    ]),
  ];
}

/** How the referee's rulings read each card that they cite, such as "black 6". */
function readings(value: unknown, found: Map<unknown, string>): Map<unknown, string> {
  if (isObject(value) && typeof value.rnc === "number" && typeof value.red === "boolean") {
    found.set(value.card, `${value.red ? "red" : "black"} ${value.rnc}`);
  } else if (typeof value === "object" && value !== null) {
    for (const inner of Object.values(value)) readings(inner, found);
  }
  return found;
}

function moveLines(log: Log, { entry, from, to, count, seen }: Move, read: Map<unknown, string>): Child[] {
  const way = () =>
    entry.kind === "draw" ? line("turned up") : line("from ", place(log, from), " to ", place(log, to));
  if (seen.length < count || count > 20) return [line(`${counted(count, "card")}, face down, `, way(), ".")];
  return seen.map(({ card, origin }) =>
    line(
      html("b", {}, `Card ${card}`),
      read.has(card) && `, read as ${read.get(card) ?? ""}`,
      ": ",
      way(),
      ". ",
      origin
        ? `Shuffle ${origin.shuffle} put it at position ${origin.position}${from === "pile" ? "" : `, and it left the pile in turn ${origin.turn}`}.`
        : "Its place in the shuffle is shown at the end.",
    ),
  );
}

/** An entry that moves no card and is no ruling: talk, a dispute, or a kind that this page has never heard of. */
function noteLine(log: Log, { kind, facts }: Entry): Child {
  const { seat, ...rest } = facts;
  if (kind === "say" && typeof rest.text === "string") return line(player(log, seat), " says: ", quoted(rest.text));
  const details = Object.entries(rest).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return line(
    typeof seat === "number" && line(player(log, seat), ": "),
    quoted([kind, ...details].join(", ").slice(0, 400)),
  );
}

/** The log with each seat named after whoever held it when the turn began. */
function seatedAt(log: Log, turn: number): Log {
  const changes = log.entries.filter((entry) => isPlain(entry, "substitute") && entry.turn < turn);
  const holder = (seat: number) => changes.filter(({ facts }) => facts.seat === seat).at(-1)?.facts.name;
  return { ...log, seats: log.seats.map((each, seat) => ({ ...each, name: text(holder(seat) ?? each.name) })) };
}

function turnLines(game: Game, turn: number): Child[] {
  const [{ cards, consents }, log] = [game, seatedAt(game.log, turn)];
  const entries = log.entries.filter((entry) => entry.turn === turn);
  const moves = new Map(cards.moves.map((move) => [move.entry, move]));
  const read = readings(
    entries.map((entry) => entry.facts),
    new Map(),
  );
  const lines = entries.flatMap((entry): Child[] => {
    const move = moves.get(entry);
    if (move) return entry.rule === "undo" ? [] : moveLines(log, move, read);
    if (entry.kind === "turn") return [line("The turn of ", player(log, entry.facts.seat), ".")];
    if (entry.kind === "shuffle")
      return [`Shuffle ${Number(entry.facts.number)} fixes the order of ${counted(entry.proof.length, "card")}.`];
    return entry.rule || TOLD_ELSEWHERE.includes(entry.kind) ? [] : [noteLine(log, entry)];
  });
  return consents.takenBack.some(({ from, to }) => from <= turn && turn <= to)
    ? ["This turn was taken back.", ...lines]
    : lines;
}

function turnPicker(games: Game[], isCampaign: boolean): HTMLElement {
  const choices = games.flatMap((game, battle) =>
    range((game.log.entries.at(-1)?.turn ?? 0) + 1).map((turn) => {
      const name = turn ? `Turn ${turn}` : "Set-up";
      return { game, turn, name: !isCampaign ? name : battle ? `Battle ${battle}: ${name}` : "Between battles" };
    }),
  );
  const picker = html("select", { id: "turn" }, ...choices.map(({ name }) => html("option", {}, name)));
  const story = html("ol", { id: "cards" });
  const show = () => {
    const { game, turn } = choices[picker.selectedIndex] ?? {};
    story.replaceChildren();
    for (const each of game ? turnLines(game, turn ?? 0) : []) story.append(html("li", {}, each));
  };
  picker.selectedIndex = choices.length - 1;
  picker.addEventListener("change", show);
  show();
  return html(
    "section",
    {},
    html("h2", {}, "Where each card came from"),
    html("label", { for: "turn" }, "Pick a turn"),
    picker,
    story,
    html(
      "p",
      {},
      'Position 0 is the top of the pile. To see what is printed on a card, look at your own deck, or mail the referee "card" and its number.',
    ),
  );
}

export function showGames(games: Game[], isCampaign: boolean): HTMLElement[] {
  const holders = new Map([
    ["host", " (the host)"],
    ["auto", " (automatic)"],
  ]);
  const seats = games.slice(0, 1).flatMap(({ log, seeds }) =>
    log.seats.map(({ holder }, seat) => {
      const seed = seeds.get(seat);
      return line(player(log, seat), holders.get(holder), seed && line(", with the seed ", quoted(seed)));
    }),
  );
  const changes = games
    .slice(0, 1)
    .flatMap(({ log }) =>
      log.entries
        .filter((entry) => isPlain(entry, "substitute"))
        .map(({ turn, facts }) =>
          line(
            `In turn ${turn}, `,
            quoted(text(facts.name)),
            " took the seat of ",
            player(seatedAt(log, turn), facts.seat),
          ),
        ),
    );
  return [...claims(games, isCampaign), turnPicker(games, isCampaign), section("Who played", [...seats, ...changes])];
}
