// The orders tapped so far, which orders may be added, and the lines that they come to.
// It knows no rule of the game: it only combines what the referee has said of each choice.
import type { Choice, Stage, Tap, Way } from "../data";

export interface Pick {
  index: number;
  choice: Choice;
  way: Way;
}

/** A condition on a group that an earlier order attacks. */
export interface Test {
  group: Tap;
  words: string;
}

export interface Step {
  stage: number;
  pick: Pick;
  test?: Test;
  otherwise?: Pick;
}

const ENDS_TURN = 2;
const STILL_THERE = "is not gone";
export const TESTS = [
  STILL_THERE, "is gone", "has no pinned", "has 1 pinned", "has 2 pinned", "has 3 pinned", "has no unpinned",
];

export const spends = (way: Way): Tap[] => way[1].split(" ").filter(Boolean);
export const isCard = (tap: Tap) => tap.startsWith("c");
export const isGroup = (tap: Tap) => tap.startsWith("g");
/** The order as it is shown: without the cards' numbers. */
export const label = (pick: Pick) => pick.way[0].replace(/ #\d+/g, "");
const late = (pick: Pick) => pick.choice.late ?? 0;
const bars = (one: Pick, other: Pick) => (BigInt(`0x${one.choice.bars ?? "0"}`) >> BigInt(other.index)) % 2n === 1n;
const opens = (one: Pick, other: Pick) => other.choice.after?.includes(one.index) ?? false;
const sum = (picks: Pick[], at: 0 | 1 | 2) => picks.reduce((total, pick) => total + (pick.choice.counts?.[at] ?? 0), 0);

function mayFollow(earlier: Pick, pick: Pick): boolean {
  if (earlier.choice.last || spends(pick.way).some((tap) => spends(earlier.way).includes(tap))) return false;
  if (opens(earlier, pick) || late(pick) === ENDS_TURN) return true;
  if (pick.choice.after && pick.choice.last) return false;
  // An opened choice was tried only after its opener, and discards may be played in another order than written.
  const bothWays = pick.choice.after !== undefined || late(earlier) > 0;
  return !bars(earlier, pick) && !(bothWays && bars(pick, earlier));
}

function mayEnd(stage: Stage, picks: Pick[]): boolean {
  const ends = picks.map((pick) => pick.choice.ends ?? false);
  return !picks.some((pick) => pick.choice.last) && (stage.ends ? ends.every(Boolean) : (ends.at(-1) ?? false));
}

function holds(stage: Stage, picks: Pick[]): boolean {
  const discards = picks.reduce((total, pick) => total + (pick.choice.discard ?? 0), 0);
  if (discards > Math.max(stage.discards?.[sum(picks, 1)]?.[sum(picks, 2)] ?? 0, 0)) return false;
  return picks.every((pick, at) => {
    const before = picks.slice(0, at);
    if (pick.choice.after && !before.some((earlier) => opens(earlier, pick))) return false;
    if (late(pick) === ENDS_TURN && !mayEnd(stage, before)) return false;
    return sum(before, 0) <= (pick.choice.room ?? Infinity) && before.every((earlier) => mayFollow(earlier, pick));
  });
}

/** Each way in which the conditions may come out. */
function outcomes(steps: Step[]): Pick[][] {
  return steps.reduce<Pick[][]>(
    (found, { pick, test, otherwise }) =>
      found.flatMap((picks) => [[...picks, pick], ...(test ? [otherwise ? [...picks, otherwise] : picks] : [])]),
    [[]],
  );
}

export class Plan {
  /** In the order of play. */
  readonly steps: Step[];

  constructor(
    private readonly stages: Stage[],
    steps: Step[] = [],
  ) {
    this.steps = steps.toSorted((one, other) => one.stage - other.stage || late(one.pick) - late(other.pick));
  }

  private get at(): number {
    return this.steps.reduce((at, step) => step.pick.choice.next ?? at, 0);
  }

  get stage(): Stage | undefined {
    return this.stages[this.at];
  }

  /** The steps of the stage that is open. */
  get present(): Step[] {
    return this.steps.filter((step) => step.stage === this.at);
  }

  get mayIdle(): boolean {
    const stage = this.stage;
    return stage?.idle !== undefined && !this.present.length && (stage.takes !== "turn" || stage.ends === true);
  }

  get mayEnd(): boolean {
    const stage = this.stage;
    return stage !== undefined && outcomes(this.present).every((picks) => mayEnd(stage, picks));
  }

  get endsItself(): boolean {
    return this.present.some((step) => late(step.pick) === ENDS_TURN);
  }

  private get valid(): boolean {
    const [stage, steps] = [this.stage, this.present];
    if (!stage || this.steps.length !== steps.length + this.answers) return false;
    if (stage.takes === "turn") {
      const tested = steps.every((step) => !step.test || this.attackedBefore(step).includes(step.test.group));
      return tested && outcomes(steps).every((picks) => holds(stage, picks));
    }
    const spent = steps.flatMap((step) => spends(step.pick.way));
    return stage.takes === "list" ? new Set(spent).size === spent.length : steps.length <= 1;
  }

  /** How many answers lead from the first stage to the open one; -1 if they do not. */
  private get answers(): number {
    const leading = this.steps.filter((step) => step.pick.choice.next !== undefined);
    const unbroken = leading.every((step, at) => step.stage === (leading[at - 1]?.pick.choice.next ?? 0));
    return unbroken ? leading.length : -1;
  }

  /** The groups on which a step can be made conditional. */
  attackedBefore(step: Step): Tap[] {
    const before = late(step.pick) === ENDS_TURN ? [] : this.steps.slice(0, this.steps.indexOf(step));
    return [...new Set(before.flatMap((each) => each.pick.choice.attacks ?? []))];
  }

  private checked(steps: Step[]): Plan | undefined {
    const plan = new Plan(this.stages, steps);
    return plan.valid ? plan : undefined;
  }

  /** An order that names a group which has just been attacked is given only if that group is still there. */
  adding(pick: Pick): Plan | undefined {
    const before = this.present.filter((step) => late(step.pick) <= late(pick));
    const attacked = before.flatMap((step) => step.pick.choice.attacks ?? []);
    const group = pick.choice.groups?.find((each) => attacked.includes(each));
    return this.checked([...this.steps, { stage: this.at, pick, ...(group && { test: { group, words: STILL_THERE } }) }]);
  }

  /** Without a new step, the old one is removed. */
  changing(old: Step, step?: Step): Plan | undefined {
    if (step?.otherwise && late(step.otherwise) !== late(step.pick)) return undefined;
    return this.checked(this.steps.flatMap((each) => (each === old ? (step ?? []) : each)));
  }

  /** Every order that may be added now, or be that step's "otherwise", with the plan that it gives. */
  open(otherwiseOf?: Step): Map<Pick, Plan> {
    const found = new Map<Pick, Plan>();
    this.stage?.choices.forEach((choice, index) => {
      for (const way of choice.ways) {
        const pick = { index, choice, way };
        const plan = otherwiseOf ? this.changing(otherwiseOf, { ...otherwiseOf, otherwise: pick }) : this.adding(pick);
        if (plan) found.set(pick, plan);
      }
    });
    return found;
  }

  condition({ group, words }: Test): string {
    return `if ${this.stage?.called?.[group] ?? ""} ${words}`;
  }

  lines(keepOpen: boolean): string[] {
    const lines = this.steps.map(({ pick, test, otherwise }) => {
      if (!test) return pick.way[0];
      return `${this.condition(test)}: ${pick.way[0]}${otherwise ? `, else ${otherwise.way[0]}` : ""}`;
    });
    if (this.stage?.takes !== "turn" || !this.present.length || this.endsItself) return lines;
    if (keepOpen || !this.mayEnd) return [...lines, "more"];
    const acts = this.present.some(({ pick }) => Boolean(pick.choice.counts?.[0]) || pick.choice.discard !== undefined);
    return acts ? lines : [...lines, this.stage.idle ?? ""];
  }
}
