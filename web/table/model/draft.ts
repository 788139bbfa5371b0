// One mail while it is being tapped out: what it says so far, what is selected, and the way back.
import type { LineUp, SeatData, Tap } from "../data";
import { lineUpLines, problem } from "./line_up";
import { isCard, isGroup, label, type Pick, Plan, spends, type Step } from "./plan";

interface Contents {
  plan: Plan;
  lineUp: LineUp | undefined;
  idle: boolean;
  keepOpen: boolean;
  /** The line chosen for each standing order, by its title. */
  standing: Record<string, string>;
}

export class Draft {
  now: Contents;
  selected: Tap[] = [];
  /** The step whose "otherwise" is being chosen. */
  otherwiseOf: Step | undefined;
  talk = "";
  open = new Map<Pick, Plan>();
  private readonly earlier: Contents[] = [];

  constructor(
    readonly data: SeatData,
    private readonly changed: () => void,
  ) {
    const lineUp = data.stages[0]?.editor?.listed[0];
    this.now = { plan: new Plan(data.stages), lineUp, idle: false, keepOpen: false, standing: {} };
    this.open = this.now.plan.open();
  }

  get own() {
    return this.data.table.sides[this.data.table.seat];
  }

  get mayUndo(): boolean {
    return this.earlier.length > 0;
  }

  change(part: Partial<Contents>): void {
    this.earlier.push(this.now);
    this.now = { ...this.now, ...part };
    this.restart();
  }

  undo(): void {
    this.now = this.earlier.pop() ?? this.now;
    this.restart();
  }

  /** Clears the selection. */
  restart(otherwiseOf?: Step): void {
    this.otherwiseOf = otherwiseOf;
    this.open = this.now.idle ? new Map<Pick, Plan>() : this.now.plan.open(otherwiseOf);
    this.select([]);
  }

  select(taps: Tap[]): void {
    this.selected = taps;
    this.changed();
  }

  /** A lit thing narrows the selection, and any other begins a new one. A card and then a group may settle the order. */
  tap(tap: Tap): void {
    const picks = this.matching([...this.selected, tap]);
    const [first] = picks;
    const settled = isGroup(tap) && this.selected.some(isCard) && new Set(picks.map(label)).size === 1;
    if (this.selected.includes(tap)) this.select(this.selected.filter((each) => each !== tap));
    else if (!first) this.select([...this.groupOf(tap), tap]);
    else if (settled) this.add(first);
    else this.select([...this.selected, tap]);
  }

  add(pick: Pick): void {
    this.change({ plan: this.open.get(pick) ?? this.now.plan });
  }

  private groupOf(tap: Tap): Tap[] {
    const group = this.own?.groups?.find((each) => each.men?.some((man) => `m${man[0]}` === tap));
    return group ? [`g${this.data.table.seat}${group.letter}`] : [];
  }

  tapsOf({ choice, way }: Pick): Tap[] {
    return [...(choice.groups ?? []), ...spends(way).flatMap((tap) => [tap, ...this.groupOf(tap)])];
  }

  matching(selected = this.selected): Pick[] {
    return [...this.open.keys()].filter((pick) => selected.every((tap) => this.tapsOf(pick).includes(tap)));
  }

  get spent(): Tap[] {
    return this.now.plan.steps.flatMap((step) => spends(step.pick.way));
  }

  readonly nameOf = (number: number): string => this.own?.muster?.find((man) => man[0] === number)?.[1] ?? "";

  get problem(): string | undefined {
    const editor = this.now.plan.stage?.editor;
    return editor && this.now.lineUp && problem(editor, this.now.lineUp, this.nameOf);
  }

  get lines(): string[] {
    const { plan, lineUp, idle, keepOpen, standing } = this.now;
    return [
      ...Object.values(standing),
      ...(lineUp ? lineUpLines(lineUp, this.nameOf) : plan.lines(keepOpen)),
      idle ? (plan.stage?.idle ?? "") : "",
      this.talk.trim() && `say ${this.talk.trim()}`,
    ].filter(Boolean);
  }
}
