// Changing a line-up, within the limits that the referee gave.
import type { Editor, LineUp, LineUpLimits } from "../data";

export const letterOf = (lineUp: LineUp, man: number) =>
  Object.keys(lineUp.groups).find((letter) => lineUp.groups[letter]?.includes(man)) ?? "";

/** Each assistant is put next to his gunner, and a crew that has been parted is no crew. */
function tidied({ groups, crews, gear }: LineUp): LineUp {
  const together = crews.filter((crew) => Object.values(groups).some((men) => crew.every((man) => men.includes(man))));
  const inLine = (men: number[]) =>
    men
      .filter((man) => !together.some(([, assistant]) => assistant === man))
      .flatMap((man) => together.find(([gunner]) => gunner === man) ?? [man]);
  const filled = Object.entries(groups).filter(([, men]) => men.length);
  return { groups: Object.fromEntries(filled.toSorted().map(([letter, men]) => [letter, inLine(men)])), crews: together, gear };
}

const regrouped = (lineUp: LineUp, change: (men: number[]) => number[]) =>
  Object.fromEntries(Object.entries(lineUp.groups).map(([letter, men]) => [letter, change(men)]));

/** A gunner takes his assistant along. */
export function moved(lineUp: LineUp, man: number, letter: string): LineUp {
  const going: number[] = lineUp.crews.find(([gunner]) => gunner === man) ?? [man];
  const groups = regrouped(lineUp, (men) => men.filter((each) => !going.includes(each)));
  return tidied({ ...lineUp, groups: { ...groups, [letter]: [...(groups[letter] ?? []), ...going] } });
}

/** Each takes the other's place, and where he can, his duty and his load. */
export function swapped(editor: Editor, lineUp: LineUp, one: number, other: number): LineUp | undefined {
  const { limits, alike = [] } = editor;
  if (!limits && !(alike.includes(one) && alike.includes(other))) return undefined;
  const swap = (man: number) => (man === one ? other : man === other ? one : man);
  const crews = lineUp.crews.map(([gunner, assistant]): [number, number] => [swap(gunner), swap(assistant)]);
  const gear = lineUp.gear.map(([man, item]): [number, string] => [swap(man), item]);
  return tidied({
    groups: regrouped(lineUp, (men) => men.map(swap)),
    crews: limits ? crews.filter((crew) => mayCrew(limits, ...crew)) : crews,
    gear: !limits || gear.every(([man, item]) => limits.carriers?.[item]?.includes(man)) ? gear : lineUp.gear,
  });
}

export const mayCrew = (limits: LineUpLimits, gunner: number, assistant: number) =>
  limits.crews?.some((crew) => crew[0] === gunner && crew[1] === assistant) ?? false;

/** With no gunner, he assists nobody. */
export function assisting(lineUp: LineUp, man: number, gunner?: number): LineUp {
  const crews = lineUp.crews.filter((crew) => crew[0] !== gunner && crew[1] !== man);
  return tidied({ ...lineUp, crews: gunner === undefined ? crews : [...crews, [gunner, man]] });
}

export const carrying = (lineUp: LineUp, man: number, at: number): LineUp => ({
  ...lineUp,
  gear: lineUp.gear.map((each, index) => (index === at ? [man, each[1]] : each)),
});

/** Why it cannot be sent yet, if it cannot. */
export function problem({ limits, listed }: Editor, lineUp: LineUp, name: (man: number) => string): string | undefined {
  if (!limits || listed.includes(lineUp)) return undefined;
  const groups = Object.entries(lineUp.groups);
  if (groups.some(([letter]) => limits.letters.indexOf(letter) >= groups.length)) return "Leave no gap between the groups.";
  if (groups.length < (limits.fewest ?? 0)) return `Form at least ${limits.fewest ?? 0} groups.`;
  const most = Math.max(...groups.map(([, men]) => men.length));
  for (const [letter, men] of groups) {
    const pair = limits.apart?.find((two) => two.every((man) => men.includes(man)));
    const leader = limits.inLargest?.find((man) => men.includes(man));
    if (pair) return `${pair.map(name).join(" and ")} must be in different groups.`;
    if (men.length > limits.largest) return `Group ${letter} may have ${limits.largest} men at most.`;
    if (men.length < 2 && !men.every((man) => limits.alone?.includes(man))) return `Group ${letter} needs a second man.`;
    if (leader !== undefined && men.length < most) return `${name(leader)} must be in the largest group.`;
  }
  return undefined;
}

export function lineUpLines({ groups, crews, gear }: LineUp, name: (man: number) => string): string[] {
  return Object.entries(groups).map(([letter, men]) => {
    const written = men.map((man, at) => {
      const crewed = crews.some((crew) => crew.includes(man) && crew.includes(men[at - 1] ?? -1));
      const item = gear.find(([carrier]) => carrier === man)?.[1];
      return `${crewed ? " + " : at ? ", " : ""}${name(man)}${item ? ` with ${item}` : ""}`;
    });
    return `group ${letter}: ${written.join("")}`;
  });
}
