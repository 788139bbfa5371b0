// Envelopes, plots and envelopes in parts: docs/developers/slip-format.md. Each is given from its first entry.
import { same, SLIP } from "./hashes";
import { type Facts, flag, hex, list, need, object, text, whole } from "./values";

export const OTHERWISE = "*";
const PART_SLOTS = 50;
const NOT_COMMITTED = "what was opened is not what was committed to";

export const time = (value: unknown) => text(value, /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC$/);

export function checkEnvelopes(heading: Facts, entries: Facts[]): void {
  const [deposited, sealed] = [new Set<unknown>(), new Map<unknown, string>()];
  const [whenAll, due] = [flag(heading.when_all), heading.at === null ? null : time(heading.at)];
  for (const entry of entries) {
    const late = due !== null && time(entry.time) >= due;
    if (entry.kind === "deposit") {
      need(!deposited.has(entry.by) && !late, "an envelope was deposited twice, or too late");
      deposited.add(entry.by);
      sealed.set(entry.by, hex(entry.commitment));
    } else {
      const opened = SLIP.hash("envelope", heading.id, entry.by, hex(entry.salt), text(entry.text));
      need(opened === sealed.get(entry.by), NOT_COMMITTED);
      sealed.delete(entry.by);
      const allIn = whenAll && list(heading.people).every((person) => deposited.has(person));
      const { why } = entry;
      need(why === "word" || (why === "all" && allIn) || (why === "time" && late), "an envelope was opened too soon");
    }
  }
}

export function slotsOf(entry: Facts) {
  return list(entry.slots)
    .map((slot) => object(slot, "owner salt label text"))
    .map((slot) => ({ owner: text(slot.owner), salt: hex(slot.salt), label: text(slot.label), text: text(slot.text) }));
}

/** The labels that an entry opens, each once. Padding has none. */
const labelsOf = (entry: Facts) => [...new Set(slotsOf(entry).map((slot) => slot.label))].filter(Boolean);

/** Checks every deposit and opened slot. Returns who deposited, and the labels of each deposit that was opened whole. */
function checkSlots(heading: Facts, entries: Facts[], size: number, mostDeposits: number) {
  const [sealed, opened] = [new Map<unknown, string[]>(), new Map<unknown, string[]>()];
  for (const entry of entries) {
    if (entry.kind === "slots") {
      const commitments = list(entry.commitments).map((each) => hex(each));
      const inTurn = !sealed.has(entry.by) && entry.number === sealed.size + 1 && sealed.size < mostDeposits;
      need(inTurn, "a deposit is one too many, or too late");
      need(
        commitments.length === size && new Set(commitments).size === size,
        "a deposit has the wrong number of slots",
      );
      sealed.set(entry.by, commitments.sort());
      continue;
    }
    const slots = slotsOf(entry);
    const hashes = slots.map((slot) => SLIP.hash("slot", heading.id, slot.owner, slot.salt, slot.label, slot.text));
    need(
      slots.every((slot, index) => sealed.get(slot.owner)?.includes(text(hashes[index]))),
      NOT_COMMITTED,
    );
    if (entry.kind === "whole") {
      const onceEach = labelsOf(entry).length === slots.filter((slot) => slot.label).length;
      need(
        same(hashes.sort(), sealed.get(entry.by)) && onceEach,
        "not all of a deposit was opened, or a label is in it twice",
      );
      opened.set(entry.by, labelsOf(entry));
    }
  }
  return { owners: [...sealed.keys()], opened: [...opened.values()] };
}

export function checkPlots(heading: Facts, entries: Facts[]): void {
  const {
    owners,
    opened: [one, other],
  } = checkSlots(heading, entries, whole(heading.most), 2);
  const meetings = entries.filter((entry) => entry.kind === "meeting");
  const once = same(
    meetings.map((entry) => entry.number),
    owners.length === 2 ? [3] : [],
  );
  need(list(heading.people).length === 2 && once, "two plots must be compared once, as soon as both are in");
  for (const meeting of meetings) {
    const places = one && other ? one.filter((place) => other.includes(place)) : labelsOf(meeting);
    const due = owners.flatMap((owner) => places.map((place) => `${text(owner)} ${place}`));
    const told = slotsOf(meeting).map((slot) => `${slot.owner} ${slot.label}`);
    need(same(told.sort(), due.sort()), "the plots do not meet where the referee said");
  }
}

export function checkParts(heading: Facts, entries: Facts[]): void {
  const { owners, opened } = checkSlots(heading, entries, PART_SLOTS, 1);
  const questions = entries.filter((entry) => entry.kind === "part");
  const within = questions.filter((entry) => !owners.includes(entry.by)).length <= whole(heading.most);
  need(within && (owners.length || !questions.length), "more parts were opened than the owner allowed");
  for (const question of questions) {
    const known = opened[0] ?? labelsOf(question);
    const applies = [text(question.asked), OTHERWISE].filter((label) => known.includes(label)).slice(0, 1);
    need(
      same(
        slotsOf(question).map((slot) => slot.label),
        applies,
      ),
      "the part that was opened is not the one that applies",
    );
  }
}
