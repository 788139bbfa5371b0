// Shows what the page was given, or else what the link's fragment holds.
import { html } from "../common/dom";
import type { Given, SeatData } from "./data";
import { byMail } from "./panels/by_mail";
import { live } from "./panels/live";
import { showReplay } from "./replay_page";
import { showSeat } from "./seat_page";
import { CannotShow, DAMAGED, unpack } from "./unpack";

const root = html("main");
const status = html("p", { class: "status", role: "status" });

function say(words: string): void {
  status.textContent = words;
}

async function open(): Promise<void> {
  try {
    const given = JSON.parse(document.getElementById("given")?.textContent ?? "") as Given;
    const show = (data: SeatData) => showSeat(root, data, sender, given.standing, () => say(""));
    const sender = given.live ? live(given.live.offers, given.packed, show, say) : byMail(say);
    const data = await unpack(given.packed || location.hash.slice(1));
    if (data.kind === "replay") showReplay(root, data);
    else show(data);
  } catch (error) {
    const words = error instanceof CannotShow ? error.message : DAMAGED;
    root.className = "failed";
    root.replaceChildren(html("h1", {}, "Up Front"), html("p", { class: "panel", role: "alert" }, words));
  }
}

status.addEventListener("click", () => say(""));
document.body.append(root, status);
window.addEventListener("hashchange", () => void open());
void open();
