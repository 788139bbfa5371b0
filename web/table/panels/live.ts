// Playing through `referee play`: the orders go to the server on this machine that the page came from.
import { html } from "../../shared/dom";
import type { Offer, SeatData } from "../data";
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

  const sends = (key: string, draft: Draft, text: string, label: string, look = "", path = "/orders") =>
    button(key, () => void post(path, draft.data, text), { class: look }, label);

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
      const send = button("send", () => void post("/orders", draft.data, draft.lines.join("\n")), { class: "send", disabled: !ready }, "Send");
      return draft.data.over ? [] : [...(draft.now.lineUp ? [] : [sends("hint", draft, "hint", "Hint")]), send];
    },
    welcome(draft) {
      if (draft.data.over) return html("div", {}, html("div", { class: "panel" }, replayLink()), newGame(draft));
      if (draft.data.table.turn) return undefined;
      const words = "Your men fight in groups. Each turn, every group may play one card: to fire, move, take cover or rally.";
      return html("div", { class: "welcome" }, sends("start", draft, "", "Set up for me and start", "send", "/set-up"), html("p", { class: "line" }, words));
    },
    panels(draft) {
      const others = [sends("auto", draft, "auto", "Play this for me"), sends("back", draft, "undo", "Take back my last turn")];
      return draft.data.over ? [] : [html("div", { class: "panel heading" }, ...others, replayLink()), newGame(draft)];
    },
  };
}
