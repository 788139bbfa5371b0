// One seat's table, on which a mail is tapped out.
import { type Child, html } from "../common/dom";
import type { SeatData, Setting } from "./data";
import { board } from "./draw/board";
import { button, folded, lines, panel, redraw } from "./draw/controls";
import { hand } from "./draw/pieces";
import { Draft } from "./model/draft";
import { isGroup } from "./model/plan";
import { choicesPanel, touchOf } from "./panels/choices";
import { lineUpPanel } from "./panels/line_up";
import { orderList, standingPanel } from "./panels/orders";

/** Where the orders go: into a mail, or to `referee play`. */
export interface Sender {
  buttons(draft: Draft, ready: boolean): Child[];
  welcome(draft: Draft): Child;
  panels(draft: Draft): Child[];
}

function heading({ title, table, prompt }: SeatData): HTMLElement {
  const deck = table.deck ? ` · deck ${table.deck[0]} of ${table.deck[1]}, ${table.deck[2]} left` : "";
  const when = html("span", {}, `${table.turn ? `Turn ${table.turn}` : "Set-up"}${deck}`);
  return html("header", {}, html("div", {}, html("h1", {}, title), when), html("p", { class: "prompt" }, prompt));
}

function parts(draft: Draft, sender: Sender, menu: Setting[]): Child[] {
  const { data, problem } = draft;
  const [touch, editor, lineUp] = [touchOf(draft), draft.now.plan.stage?.editor, draft.now.lineUp];
  const story = data.story.length > 0 && panel("story", "What happened", ...lines(data.story));
  const cards = draft.own?.hand ?? [];
  const bar = html(
    "div", { class: "bar" },
    button("undo", () => draft.undo(), { disabled: !draft.mayUndo }, "Undo"),
    ...sender.buttons(draft, draft.lines.length > 0 && !problem),
  );
  return [
    heading(data),
    html("div", { class: "first" }, sender.welcome(draft), story),
    html("div", { class: "field" }, editor && lineUp && lineUpPanel(draft, editor, lineUp), board(data.table, touch)),
    html(
      "div", { class: "rest" },
      data.about.length > 0 && folded(data.table.turn ? "score" : "about", "How to win", !data.table.turn, ...lines(data.about)),
      !data.over && standingPanel(draft, menu), ...sender.panels(draft),
    ),
    html(
      "div", { class: "dock" },
      cards.length > 0 && hand("Your hand", cards, touch),
      (!editor || draft.selected.some(isGroup)) && choicesPanel(draft, touch),
      problem && html("p", { class: "problem", role: "alert" }, problem),
      orderList(draft), bar,
    ),
  ];
}

export function showSeat(root: HTMLElement, data: SeatData, sender: Sender, menu: Setting[], quiet: () => void): void {
  const draw = () => redraw(root, parts(draft, sender, menu), ".choice, .hand .lit, .send:not(:disabled), .tile");
  const draft: Draft = new Draft(data, () => {
    quiet();
    draw();
    // On a phone the list of orders would cover the groups that light up.
    const covered = !matchMedia("(min-width: 900px)").matches && draft.selected.length > 0 && !draft.now.lineUp;
    if (covered) root.querySelector(".board")?.scrollIntoView({ block: "start" });
  });
  document.title = `Up Front: ${data.title}`;
  root.className = "seat";
  draw();
  window.scrollTo(0, 0);
  document.onkeydown = (event) => {
    if (event.key === "Escape") draft.restart();
  };
}
