// Playing through `referee play`: the orders go to the server on this machine that the page came from.
import { html } from "../../common/dom";
import type { Offer, SeatData } from "../data";
import { capital } from "../draw/board";
import { button, dropDown, folded } from "../draw/controls";
import type { Draft } from "../model/draft";
import type { Sender } from "../seat_page";
import { unpack } from "../unpack";

interface Answer {
  packed: string;
  notice: string;
}

const UNREACHABLE = 'The referee did not answer. Run "referee play" again: your game is kept.';

const replayLink = () => html("a", { href: `/replay${location.search}`, target: "_blank", rel: "noreferrer" }, "Watch the replay");

/** While the data stay as they were, as after a hint, the page keeps the orders that have been tapped. */
export function live(offers: Offer[], packed: string, show: (data: SeatData) => void, say: (words: string) => void): Sender {
  async function post(path: string, { to, subject }: SeatData, text: string): Promise<void> {
    if (document.body.ariaBusy === "true") return;
    document.body.ariaBusy = "true";
    try {
      const response = await fetch(`${path}${location.search}`, { method: "POST", body: JSON.stringify({ to, subject, text }) });
      if (response.ok) {
        const answer = (await response.json()) as Answer;
        if (answer.packed !== packed) show((await unpack(answer.packed)) as SeatData);
        packed = answer.packed;
        say(answer.notice);
      } else say(await response.text());
    } catch {
      say(UNREACHABLE);
    }
    document.body.ariaBusy = "false";
  }

  const sends = (key: string, draft: Draft, text: string, label: string, path = "/orders") =>
    button(key, () => void post(path, draft.data, text), {}, label);

  function newGame(draft: Draft): HTMLElement {
    const sides = html("select", { "aria-label": "Sides, yours first", "data-key": "sides" });
    const fill = (id: string) =>
      sides.replaceChildren(...(offers.find((offer) => offer[0] === id)?.[2] ?? []).map((each) => html("option", {}, each)));
    const scenario = dropDown("scenario", "Scenario", offers.map(([id, name]) => [id, `${id}: ${name}`]), "", fill);
    fill(scenario.value);
    const begin = () => void post("/new", draft.data, `scenario ${scenario.value} ${sides.value}`);
    return folded(
      draft.data.over ? "next-game" : "new-game", "New game", draft.data.over ?? false,
      html("label", {}, "Scenario", scenario), html("label", {}, "Sides, yours first", sides),
      button("begin", begin, {}, draft.data.over ? "Begin" : "Leave this game and begin"),
    );
  }

  return {
    buttons(draft, ready) {
      const send = (key: string, label: string, look: string, path: string) =>
        button(key, () => void post(path, draft.data, draft.lines.join("\n")), { class: look, disabled: !ready }, label);
      if (draft.data.over) return [];
      if (draft.now.lineUp && !draft.data.table.turn) {
        return [send("send", "Step by step", "", "/orders"), send("start", "Start with these groups", "send", "/set-up")];
      }
      return [!draft.now.lineUp && sends("hint", draft, "hint", "Hint"), send("send", "Send", "send", "/orders")];
    },
    welcome(draft) {
      if (draft.data.over) return html("div", {}, html("div", { class: "panel" }, replayLink()), newGame(draft));
      if (draft.data.table.turn) return undefined;
      if (!draft.now.lineUp) return html("div", { class: "welcome" }, sends("start", draft, "auto", "Set up the rest for me", "/set-up"));
      const words =
        `You are the ${capital(draft.own?.nation ?? "")} side. Each turn, each of your groups may play one card: to fire, move, ` +
        "take cover or rally. “Start” does the rest of the set-up for you; “Step by step” leaves it to you.";
      return html("div", { class: "welcome" }, html("p", { class: "line" }, words));
    },
    panels(draft) {
      const others = [sends("auto", draft, "auto", "Play this for me"), sends("back", draft, "undo", "Take back my last turn")];
      return draft.data.over ? [] : [html("div", { class: "panel heading" }, ...others, replayLink()), newGame(draft)];
    },
  };
}
