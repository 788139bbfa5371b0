// The orders tapped so far, with their conditions; and the standing orders.
import { html } from "../../common/dom";
import type { Setting } from "../data";
import { button, dropDown, folded } from "../draw/controls";
import type { Draft } from "../model/draft";
import { label, type Plan, type Step, TESTS } from "../model/plan";

function conditions(draft: Draft, step: Step, at: number): HTMLElement | undefined {
  const { plan } = draft.now;
  const plans = new Map<string, Plan | undefined>();
  const attacked = plan.attackedBefore(step);
  const named = attacked.filter((group) => step.pick.choice.groups?.includes(group));
  if (!attacked.length) return undefined;
  if (!named.length) plans.set("always", plan.changing(step, { stage: step.stage, pick: step.pick }));
  for (const group of named.length ? named : attacked) {
    // An order that names the group must not be given once the group is gone.
    for (const words of TESTS.filter((each) => !named.length || !/^is gone|^has no/.test(each))) {
      plans.set(plan.condition({ group, words }), plan.changing(step, { ...step, test: { group, words } }));
    }
  }
  const items = [...plans].filter(([, each]) => each).map(([text]): [string, string] => [text, text]);
  const value = step.test ? plan.condition(step.test) : "always";
  return dropDown(`when ${at}`, "When to give it", items, value, (text) => draft.change({ plan: plans.get(text) ?? plan }));
}

function stepItem(draft: Draft, step: Step, at: number): HTMLElement {
  const [text, without] = [label(step.pick), draft.now.plan.changing(step)];
  const otherwise = step.otherwise ? `otherwise ${label(step.otherwise)}` : "otherwise…";
  return html(
    "li", {}, conditions(draft, step, at), html("b", {}, text, step.pick.choice.note && html("small", {}, step.pick.choice.note)),
    step.test && button(`otherwise ${at}`, () => draft.restart(step), { class: "otherwise" }, otherwise),
    without && button(`remove ${at}`, () => draft.change({ plan: without }), { class: "remove", "aria-label": `Remove ${text}` }, "×"),
  );
}

export function orderList(draft: Draft): HTMLElement | undefined {
  const { plan, idle, keepOpen, standing } = draft.now;
  const others = [...Object.values(standing), idle && plan.stage?.idle].filter(Boolean);
  if (!plan.steps.length && !others.length) return undefined;
  const box = html("input", { type: "checkbox", "data-key": "keep open", checked: keepOpen || !plan.mayEnd, disabled: !plan.mayEnd });
  box.addEventListener("change", () => draft.change({ keepOpen: box.checked }));
  const inTurn = plan.stage?.takes === "turn" && plan.present.length > 0 && !plan.endsItself;
  return html(
    "section", { class: "orders", "aria-label": "Your orders", tabindex: 0 },
    html("ol", {}, ...plan.steps.map((step, at) => stepItem(draft, step, at)), ...others.map((text) => html("li", {}, html("b", {}, text)))),
    inTurn && html("label", {}, box, "Keep my turn open, for more orders after these"),
  );
}

export function standingPanel(draft: Draft, menu: Setting[]): HTMLElement {
  const { standing } = draft.now;
  const rows = menu.map(({ title, lines }) => {
    const items = lines.map((line): [string, string] => [line, line.replace(/^(standing|ask) /, "")]);
    const chosen = (line: string) => draft.change({ standing: { ...standing, [title]: line } });
    return html("label", {}, title, dropDown(`standing ${title}`, title, [["", "as it is"], ...items], standing[title] ?? "", chosen));
  });
  const now = `They answer for you in the middle of an action. Now: ${draft.data.standing.join("; ").replaceAll("standing ", "")}.`;
  return folded("standing", "Standing orders", false, html("p", { class: "line detail" }, now), ...rows);
}
