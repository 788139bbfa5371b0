// Holds a checked file against the reader's own mail: "Stamps in mail" in docs/developers/audit-format.md.
import { type Head, isSigned, type Log } from "./chain";
import { need, text } from "./values";

/** Says what the pasted mail shows, and throws a Failure if it contradicts the file. `logs` is empty for slips. */
export function compare(mail: string, key: string, logs: Log[]): string {
  const bare = mail.replace(/[\s>|\u00ad\u200b]+/g, "");
  const find = (stamp: string) => [
    ...bare.matchAll(new RegExp(`${stamp}:([0-9a-f]{64})([0-9a-f]{128})?(?![0-9a-f]{8})`, "g")),
  ];
  const heads = find("head:([\\w.-]{1,64}):(\\d{1,15}):(open|over)").flatMap(
    ([, game, count, state, hash, signature]): Head[] =>
      signature
        ? [{ game: text(game), count: Number(count), over: state === "over", hash: text(hash), signature }]
        : [],
  );
  const signed = heads.filter((head) => isSigned(head, key));
  const keys = find("key").map(([, digits]) => digits);
  const rival = keys.length > 0 || heads.some((head) => logs.some((log) => log.game === head.game));
  need(
    signed.length || keys.includes(key) || !rival,
    "your mail is not signed by this file's key. If you pasted it unchanged, the file is not from your referee",
  );
  const told = logs.flatMap((log) =>
    signed.filter((head) => head.game === log.game).map((head) => compareHead(head, log)),
  );
  // Anyone can type a stamp into table talk: to spoil an honest file, or to vouch for one of his own making.
  if ((signed.length || keys.length) && (signed.length < heads.length || keys.some((each) => each !== key))) {
    return "Nothing is settled: that mail holds stamps of two keys, so someone typed one. Paste only the last block in the mail.";
  }
  for (const log of told.length ? [] : logs) {
    const promised = find("commitment:([\\w.-]{1,64})")
      .filter(([, game]) => game === log.game)
      .map(([, , digits]) => digits);
    need(
      !promised.length || promised.includes(log.commitment),
      "your invitation commits to another secret than this file does",
    );
    if (promised.length) told.push("The commitment in your invitation is the one in this file.");
  }
  if (signed.length || keys.length) told.unshift("Your mail has the same key as this file.");
  if (logs.length && heads.length && !heads.some((head) => logs.some((log) => log.game === head.game))) {
    told.push("That mail is of another game, so its history was not compared.");
  }
  return (
    [...new Set(told)].join(" ") || "Nothing was compared: paste the whole block in square brackets, or the whole mail."
  );
}

function compareHead(head: Head, log: Log): string {
  const entry = log.entries[head.count - 1];
  if (!entry)
    return 'That mail is newer than this file, so its history was not compared. Reply "audit" for a new file.';
  need(
    entry.hash === head.hash,
    "the referee signed two histories: the one in your mail, and the one in this file. Keep both, since they prove it to anyone",
  );
  return `Up to turn ${entry.turn}, this is the very history that your mail was signed for.`;
}
