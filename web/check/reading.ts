// A saved file's bytes as JSON, under the limits in "Encoding" in docs/developers/audit-format.md.
import { Failure, type Facts, isObject, need } from "./values";

export const MOST_BYTES = 16 * 2 ** 20;
const MOST_DEPTH = 40; // an entry's 32 levels, in a game, in a campaign
const FORMATS: unknown[] = ["upfront-audit", "upfront-campaign", "referee-slip"];
const WANTED = "Choose a file from the referee whose name ends in .audit.json or .slip.json";

/** Editors save UTF-8 or UTF-16, with or without a byte-order mark. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`it is not UTF-8 text. ${WANTED}, saved straight from the mail`);
  }
}

/** JSON.parse keeps the last of two equal keys and rounds numbers, so one file could tell two stories. */
function checkSpelling(source: string): void {
  const open: Set<string>[] = [];
  const token = /["{}[\]]|-?\d[\d.eE+-]*/g;
  const colon = /\s*:/y;
  for (let found; (found = token.exec(source));) {
    const [word] = found;
    if (word === "{" || word === "[") {
      need(open.push(new Set()) <= MOST_DEPTH, "it is nested too deeply");
    } else if (word === "}" || word === "]") {
      open.pop();
    } else if (word === '"') {
      let end = token.lastIndex;
      while (source[end] !== '"') end += source[end] === "\\" ? 2 : 1;
      token.lastIndex = colon.lastIndex = end + 1;
      if (!colon.test(source)) continue;
      const key = JSON.parse(source.slice(found.index, end + 1)) as string;
      need(!open.at(-1)?.has(key), "it gives a key twice");
      open.at(-1)?.add(key);
    } else {
      need(/^(0|-?[1-9]\d*)$/.test(word) && Number.isSafeInteger(Number(word)), "a number is too large, or not whole");
    }
  }
}

export function readFile(bytes: Uint8Array): Facts {
  need(bytes.length <= MOST_BYTES, `it is larger than 16 MiB, which no file from the referee is. ${WANTED}`);
  const source = decode(bytes).trim();
  need(source, "it is empty. Save it again from the mail, once it has been downloaded");
  need(!/^(From |[\w-]+: )/.test(source), `it is a whole mail, not its attachment. ${WANTED}`);
  need(!source.startsWith("{\\rtf"), "an editor saved it as rich text. Save it again, straight from the mail");
  need(source.startsWith("{"), `it is not an audit file or a slip. ${WANTED}`);
  let file: unknown;
  try {
    file = JSON.parse(source);
  } catch {
    throw new Failure("it is cut short or damaged. Save it again, straight from the mail");
  }
  need(isObject(file) && FORMATS.includes(file.format), `it is not an audit file or a slip. ${WANTED}`);
  checkVersion(file);
  checkSpelling(source);
  return file;
}

export function checkVersion(file: Facts): void {
  need(
    file.version === 1,
    "its version is not 1, so a newer release may have written it. Ask the referee for its page",
  );
}
