// The hash chain of a game's log, its invitation and its signed head:
// "The file" and "An entry" in docs/developers/audit-format.md.
import { AUDIT } from "./hashes";
import { checkVersion } from "./reading";
import { at, type Facts, flag, hex, list, need, object, text, whole } from "./values";

export interface Entry {
  index: number;
  turn: number;
  kind: string;
  rule: string;
  facts: Facts;
  hash: string;
  proof: unknown[];
  owner: number | null;
  sealed: boolean;
  opened: { facts: Facts; proof: unknown[] } | null;
}

export interface Head {
  game: string;
  count: number;
  hash: string;
  over: boolean;
  signature: string;
}

export interface Log {
  game: string;
  key: string;
  commitment: string;
  seats: { name: string; holder: string }[];
  entries: Entry[];
  viewer: number | null; // whose private parts are opened, in mid-game
  secret: string | null; // once the game is over
}

export const where = (entry: Pick<Entry, "index" | "turn">) => `entry ${entry.index}, turn ${entry.turn}`;
export const isPlain = (entry: Entry, kind: string) => entry.kind === kind && !entry.rule;
export const isSigned = (head: Head, key: string) =>
  AUDIT.signed(key, head.signature, "head", head.game, head.count, head.hash, head.over);

function depth(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((most: number, inner) => Math.max(most, depth(inner)), 0);
}

function readPrivate(value: unknown, kind: string, sealed: unknown): Entry["opened"] {
  const part = object(value, kind === "deal" ? "facts salt proof" : "facts salt");
  hex(part.salt, 32);
  need(AUDIT.hash("private", part) === sealed, "its private part was changed");
  return { facts: object(part.facts), proof: kind === "deal" ? list(part.proof) : [] };
}

function readEntry(value: unknown, before: Entry | undefined): Entry {
  const kind = text(object(value).kind);
  const proved = kind === "shuffle" || kind === "draw";
  const keys = `index time turn kind rule facts seat sealed private check${proved ? " proof" : ""}`;
  const { private: part, check, ...signed } = object(value, keys);
  const [index, hash] = [before ? before.index + 1 : 0, AUDIT.hash("entry", before?.hash ?? "", signed)];
  need(depth(value) <= 32, "it is nested too deeply");
  need(signed.index === index && check === hash.slice(0, 16), "it was changed, added or moved");
  whole(signed.time);
  const [facts, turn] = [object(signed.facts), (before?.turn ?? 0) + Number(kind === "turn")];
  need(signed.turn === turn && (kind !== "turn" || facts.number === turn), "a turn is skipped or repeated");
  return {
    index,
    turn,
    kind,
    facts,
    hash,
    rule: text(signed.rule),
    proof: proved ? list(signed.proof) : [],
    owner: "seat" in signed ? whole(signed.seat) : null,
    sealed: "sealed" in signed && Boolean(hex(signed.sealed)),
    opened: part === undefined ? null : readPrivate(part, kind, signed.sealed),
  };
}

function readInvitation(entry: Entry | undefined) {
  need(entry && isPlain(entry, "invite"), "the log does not begin with the invitation");
  const { facts } = entry;
  const seats = list(facts.seats)
    .map((seat) => object(seat, "name holder"))
    .map((seat) => ({ name: text(seat.name), holder: text(seat.holder, /^(player|host|auto)$/) }));
  need(
    seats.length >= 2 && seats.length <= 32 && facts.format === 1,
    "the invitation has wrong seats, or a newer format",
  );
  text(facts.rules);
  object(facts.terms);
  const game = text(facts.game, /^[A-Za-z0-9][\w.-]{0,63}$/);
  return { game, seats, key: hex(facts.key), commitment: hex(facts.commitment) };
}

function checkHead(value: unknown, log: Log): void {
  const { game, count, hash, over, signature } = object(value, "game count hash over signature");
  const head = {
    game: text(game),
    count: whole(count),
    hash: text(hash),
    over: flag(over),
    signature: hex(signature, 128),
  };
  need(isSigned(head, log.key), "it is not signed by the key in the invitation");
  const fits = game === log.game && count === log.entries.length && hash === log.entries.at(-1)?.hash;
  need(fits, "the referee signed a different or longer history than this file holds");
  need(over === (log.secret !== null), "the game's ending is withheld, or the head denies it");
}

export function readLog(value: unknown): Log {
  const file = object(value, "format version seat entries head");
  need(file.format === "upfront-audit", "it is not an audit file");
  checkVersion(file);
  const entries: Entry[] = [];
  for (const each of list(file.entries)) {
    const before = entries.at(-1);
    entries.push(at(where({ index: entries.length, turn: before?.turn ?? 0 }), () => readEntry(each, before)));
  }
  const end = entries.find((entry) => isPlain(entry, "end"));
  const log: Log = {
    ...at("entry 0, turn 0", () => readInvitation(entries[0])),
    entries,
    viewer: file.seat === null ? null : whole(file.seat),
    secret: end ? at(where(end), () => hex(end.facts.secret)) : null,
  };
  at("the head", () => checkHead(file.head, log));
  need(log.viewer === null || (!end && entries.some((entry) => entry.opened)), "the file names the wrong seat");
  const kept = AUDIT.hash("secret", log.game, log.secret) === log.commitment;
  if (end) need(kept, `${where(end)}: the secret is not the one that the invitation committed to`);
  return log;
}

/** A fact in an entry's private part, or null if this file does not open it. */
export function hidden<T>(entry: Entry, key: string, read: (value: unknown) => T): T | null {
  need(entry.sealed, "its private part is not committed to");
  return entry.opened ? read(entry.opened.facts[key]) : null;
}
