// Sending the orders by mail: a reply that is written out, or the same to copy.
import { html } from "../../common/dom";
import { button, folded } from "../draw/controls";
import type { Draft } from "../model/draft";
import type { Sender } from "../seat_page";

function mailto({ data, lines }: Draft): string {
  const to = encodeURIComponent(data.to).replace("%40", "@");
  return `mailto:${to}?subject=${encodeURIComponent(data.subject)}&body=${encodeURIComponent(lines.join("\r\n"))}`;
}

function sendLink(draft: Draft, say: (words: string) => void): HTMLElement {
  const link = html("a", { class: "send", "data-key": "send", href: mailto(draft) }, "Send");
  link.addEventListener("click", () => say("Send the mail that opens. If none does, use Copy."));
  return link;
}

async function copy(draft: Draft, say: (words: string) => void): Promise<void> {
  try {
    await navigator.clipboard.writeText(draft.lines.join("\n"));
    say("Copied. Paste it at the top of a reply to your latest report.");
  } catch {
    document.querySelector("details.mail")?.setAttribute("open", "");
    document.querySelector("textarea")?.select();
    say("Copy the selected lines, and paste them at the top of a reply to your latest report.");
  }
}

export function byMail(say: (words: string) => void): Sender {
  return {
    buttons(draft, ready) {
      return [
        button("copy", () => void copy(draft, say), { disabled: !ready }, "Copy"),
        ready ? sendLink(draft, say) : html("button", { class: "send", disabled: true }, "Send"),
      ];
    },
    welcome: (draft) => draft.now.lineUp && html("p", { class: "line" }, "This is the suggested line-up. Send it as it is, or change it first."),
    panels(draft) {
      const talk = html("input", { type: "text", maxlength: 300, value: draft.talk, "data-key": "talk" });
      const text = html("textarea", { readonly: true, rows: 5, "aria-label": "The mail's text" }, draft.lines.join("\n"));
      // A redraw while he types, or as he leaves the field for a button, would lose his place or his tap.
      talk.addEventListener("input", () => {
        draft.talk = talk.value;
        text.value = draft.lines.join("\n");
        const link = document.querySelector("a.send");
        if (link) link.setAttribute("href", mailto(draft));
        else document.querySelector("button.send")?.replaceWith(sendLink(draft, say));
      });
      const address = html("p", { class: "line detail" }, `To: ${draft.data.to}`, html("br"), `Subject: ${draft.data.subject}`);
      return [folded("mail", "The mail", false, html("label", {}, "Add table talk", talk), address, text)];
    },
  };
}
