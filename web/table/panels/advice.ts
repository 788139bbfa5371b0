// The line that says what to do next. It names only what is legal now.
import type { Draft } from "../model/draft";
import { isCard, label, type Pick, spends } from "../model/plan";

/** A discard that is aimed at no group. */
export const isPlainDiscard = ({ choice }: Pick) => choice.discard !== undefined && !choice.groups;
export const isPlay = (pick: Pick) => !pick.choice.minor && !isPlainDiscard(pick);
const usesCard = (pick: Pick) => spends(pick.way).some(isCard);

function forSelection(draft: Draft, picks: Pick[]): string {
  if (!picks.length) return "No order uses this now.";
  if (picks.every(isPlainDiscard)) return "You can only discard this card now.";
  if (!picks.some(isPlay)) return "Only rare orders use this now.";
  const narrows = picks.some((pick) => draft.tapsOf(pick).some((tap) => !draft.selected.includes(tap)));
  return narrows ? "Choose an order, or tap what is lit." : "Choose an order.";
}

function forTurn(draft: Draft, picks: Pick[]): string {
  const plays = picks.filter((pick) => isPlay(pick) && draft.tapsOf(pick).length > 0);
  const discards = picks.some(isPlainDiscard);
  if (plays.some((pick) => pick.choice.note && usesCard(pick))) return "You can shoot: tap a card marked “can fire”, then its target.";
  if (draft.now.plan.present.length) {
    if (plays.length) return "Add another order, or send these.";
    return discards ? "Send these, or first tap a card to discard it." : "Your orders are ready to send.";
  }
  const discard = discards ? " Tap a card to discard it, and you draw another." : "";
  if (!plays.length) return `No card can be played now.${discard}`;
  if (!plays.some(usesCard)) return `Tap a lit group.${discard}`;
  const advance = plays.some((pick) => label(pick).includes(": advance"));
  return `Tap a lit card to play it.${advance ? " Advance to gain firepower." : ""}`;
}

export function advice(draft: Draft, picks: Pick[]): string {
  const { plan, idle } = draft.now;
  const takes = plan.stage?.takes;
  if (draft.otherwiseOf) return "Tap out the order to give otherwise.";
  if (!takes) return "";
  if (draft.selected.length) return forSelection(draft, picks);
  if (idle || (!picks.length && plan.steps.length)) return "Your orders are ready to send.";
  if (takes === "one") return "Choose one.";
  if (takes !== "list") return forTurn(draft, picks);
  return picks.length ? "Tap a lit card, then a group: good ground for yours, bad for theirs." : "You hold no terrain to place.";
}
