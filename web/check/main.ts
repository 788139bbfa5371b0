// The check page. It is written from docs/developers/audit-format.md and docs/developers/slip-format.md,
// and shares no code with the referee.
//
// reading, values, hashes      bytes to JSON, types, and cryptography
// chain, cards, consent, game  an audit file or a campaign
// slips, dice, envelopes       a slip
// stamps                       the reader's own mail
// show_*, parts                the wording
import type { Log } from "./chain";
import { checkCampaign, Game } from "./game";
import { counted } from "./parts";
import { MOST_BYTES, readFile } from "./reading";
import { gameVerdict, showGames } from "./show_game";
import { showSlips } from "./show_slips";
import { Slips } from "./slips";
import { compare } from "./stamps";
import { at, type Facts, Failure, need } from "./values";

interface Checked {
  verdict: string;
  key: string;
  logs: Log[];
  details: HTMLElement[];
}

function check(files: { name: string; content: Facts }[]): Checked {
  const of = (format: string) => files.filter(({ content }) => content.format === format);
  if (of("referee-slip").length === files.length) {
    const slips = new Slips();
    for (const { name, content } of files) at(name, () => slips.add(content));
    const verdict = `Verified: ${counted(files.length, "slip")}, signed and true to what the referee had committed to.`;
    return { verdict, key: slips.key, logs: [], details: showSlips(slips) };
  }
  const [[campaign], audits] = [of("upfront-campaign"), of("upfront-audit")];
  need(
    audits.length === (campaign ? files.length - 1 : 1) && (campaign ?? files.length === 1),
    "choose one game, one campaign with its missing battles, or only slips",
  );
  const alone = audits.map(({ name, content }) => at(name, () => new Game(content)));
  const games = campaign ? at(campaign.name, () => checkCampaign(campaign.content, alone)) : alone;
  const [logs, isCampaign] = [games.map((game) => game.log), Boolean(campaign)];
  return {
    verdict: gameVerdict(games, isCampaign),
    key: logs[0]?.key ?? "",
    logs,
    details: showGames(games, isCampaign),
  };
}

async function read(file: File) {
  const name = file.name.slice(0, 80);
  const bytes = await file
    .slice(0, MOST_BYTES + 1)
    .arrayBuffer()
    .catch(() => null);
  need(bytes, `${name}: it cannot be read. Save it on this device first`);
  return { name, content: at(name, () => readFile(new Uint8Array(bytes))) };
}

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

const [input, mail] = [element("file", HTMLInputElement), element("mail", HTMLTextAreaElement)];
const [status, result] = [element("status", HTMLElement), element("result", HTMLElement)];
let checked: Checked | null = null;
let choices = 0;

function say(words: string, state: "good" | "bad" | ""): void {
  status.textContent = words;
  status.className = state;
}

const failed = (error: unknown) =>
  `FAILED: ${error instanceof Failure ? error.message : "this browser could not check the file. Try a newer one"}.`;

function showVerdict(): void {
  if (!checked) return;
  const [comparison, details] = [element("comparison", HTMLElement), element("details", HTMLElement)];
  try {
    comparison.textContent = mail.value.trim() && compare(mail.value, checked.key, checked.logs);
    say(checked.verdict, "good");
  } catch (error) {
    comparison.textContent = failed(error);
    say(failed(error), "bad");
  }
  comparison.className = status.className === "bad" ? "bad" : "";
  details.hidden = status.className === "bad";
}

async function choose(): Promise<void> {
  const [files, choice] = [[...(input.files ?? [])], (choices += 1)];
  [checked, result.hidden] = [null, true];
  say(files.length ? "Checking…" : "No file is chosen.", "");
  if (!files.length) return;
  try {
    const contents = await Promise.all(files.map(read));
    if (choice !== choices) return;
    checked = check(contents);
    element("key", HTMLElement).textContent = `${checked.key.slice(0, 32)}\n${checked.key.slice(32)}`;
    element("details", HTMLElement).replaceChildren(...checked.details);
    result.hidden = false;
    showVerdict();
  } catch (error) {
    if (choice === choices) say(failed(error), "bad");
  }
}

input.addEventListener("change", () => void choose());
mail.addEventListener("input", showVerdict);
void choose();
