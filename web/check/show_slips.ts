// What checked slips say and prove, in a player's words.
import type { Child } from "../common/dom";
import { OTHERWISE, slotsOf } from "./envelopes";
import { line, quoted, section } from "./parts";
import type { Run, Slips } from "./slips";
import { type Facts, isObject, list, text, whole } from "./values";

const PROVED = {
  roll: "Each roll is the one that the commitment fixed for its number.",
  "secret roll": "Each secret roll that is shown is the one that the commitment fixed for its number.",
  deposit: "Each envelope is its owner's only one in its round, and came in time.",
  opening: "Each opened envelope holds what was deposited, and was opened by its rule.",
  meeting: "Both plots held the places where they are said to meet.",
  part: "No more parts were asked for than the owner allowed, and each text is as it was sealed.",
  whole: "Each plot or envelope in parts that was opened whole is as it was sealed.",
};

function slotTexts(entry: Facts): Child {
  const named = slotsOf(entry).filter((slot) => slot.label);
  const texts = named.map(
    (slot) => (slot.label === OTHERWISE ? "otherwise" : slot.label) + (slot.text && `: ${slot.text}`),
  );
  return texts.length ? quoted([...new Set(texts)].join("\n")) : "none";
}

function told(entry: Facts): Child {
  const shown = entry.kind === "roll" ? entry : entry.proof;
  switch (entry.kind) {
    case "roll":
    case "secret roll":
      return line(
        isObject(shown)
          ? `rolled ${text(entry.dice)}: [${list(shown.faces).join("] [")}], total ${whole(shown.total)}`
          : "rolled in secret",
        text(entry.purpose) && line(", for ", quoted(text(entry.purpose))),
      );
    case "opening":
      return line("had sealed ", quoted(text(entry.text)));
    case "meeting":
      return line("completed the pair. Places where the plots meet: ", slotTexts(entry));
    case "part":
      return line("asked for ", quoted(text(entry.asked)), ". The part that applies: ", slotTexts(entry));
    case "whole":
      return line("opened all: ", slotTexts(entry));
    default:
      return "made a sealed deposit";
  }
}

function listing(name: string, { heading, entries }: Run): HTMLElement {
  const lines = [...entries]
    .sort(([one], [other]) => one - other)
    .map(([number, entry]) => line(`${number}. On ${text(entry.time)}, `, quoted(text(entry.by)), " ", told(entry)));
  const title = typeof heading.title === "string" && heading.title && line(", for ", quoted(heading.title));
  return section(name.charAt(0).toUpperCase() + name.slice(1), [
    line("Among ", quoted(list(heading.people).join(", ")), title),
    ...lines,
  ]);
}

export function showSlips(slips: Slips): HTMLElement[] {
  const runs = [...slips.runs];
  const count = ({ entries }: Run, kind: string) =>
    [...entries.values()].filter((each) => each.kind === kind && each.proof !== null).length;
  const unopened = runs.filter(
    ([, run]) => count(run, "whole") < count(run, "slots") && count(run, "meeting") + count(run, "part"),
  );
  const proved = Object.entries(PROVED).map(([kind, claim]) => runs.some(([, run]) => count(run, kind)) && claim);
  return [
    ...runs.map(([name, run]) => listing(name, run)),
    section("Proved", ["The referee signed all of this.", ...proved]),
    section("Not proved", [
      ...slips
        .missing()
        .map(
          ([name, numbers]) =>
            `What is not in this file: ${name}, number ${numbers.slice(0, 10).join(", ")}${numbers.length > 10 ? " and more" : ""}.`,
        ),
      ...unopened.map(([name]) => `That no meeting or part of ${name} was left out. Opening them whole shows that.`),
      runs.some(([, run]) => "commitment" in run.heading) &&
        'That the dice were committed to before the first roll was asked for. Only an earlier "dice with" mail shows that.',
      'That nothing came after these. Reply "rolls" or "envelopes" for the whole record.',
      "That the host kept coming rolls and sealed texts to himself, and answered every mail.",
    ]),
  ];
}
