// Players for the tests. They know only what the page shows.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => !each.disabled);
  const keyOf = (element) => element?.dataset.key;
  const byKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

  // The next control to tap, after those tapped in this move; nothing when the orders are ready.
  window.beginnersTap = (taps) => {
    const ready = all(".bar .send").length > 0;
    const wanted = (pattern) => all(".choice").find((each) => pattern.test(each.textContent));
    if (all(".line-up").length) return undefined;
    if (all(".hand [aria-pressed=true]").length) {
      const good = all(".choice.attack")[0] ?? wanted(/advance|rally|^place .* my|^[A-Z]: (?!open|side|retr|shift|trans|swap)/);
      return keyOf(good ?? wanted(/^discard/) ?? byKey("clear"));
    }
    const untried = (selector) => all(selector).find((each) => !taps.includes(keyOf(each)));
    const card = untried(".card:has(.badge)") ?? untried(".card.lit");
    if (/Choose one/.test(document.querySelector(".advice")?.textContent)) return keyOf(all(".choice")[0]);
    if (card) return keyOf(card);
    if (ready && taps.length > 1) return undefined;
    const placing = byKey("idle")?.textContent === "no terrain";
    return keyOf((placing ? undefined : untried(".card.fire, .card.cower") ?? untried(".card")) ?? byKey("idle") ?? undefined);
  };

  // Taps at random, and returns the link of the Send button if there is anything to send.
  window.tapAtRandom = (seed, count) => {
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const any = (items) => items[Math.floor(random() * items.length)];
    while (!byKey("undo").disabled) byKey("undo").click();
    for (let done = 0; done < count; done++) {
      const [roll, choices] = [random(), all(".choice")];
      if (roll < 0.12 && all(".orders select, .standing select").length) {
        const select = any(random() < 0.8 && all(".orders select").length ? all(".orders select") : all(".standing select"));
        select.selectedIndex = Math.floor(random() * select.length);
        select.dispatchEvent(new Event("change"));
      } else if (roll < 0.2) any(all(".otherwise, .remove, .orders input, .idle"))?.click();
      else if (roll < 0.22) byKey("undo").click();
      else if (roll < 0.7 && choices.length) any(choices).click();
      else any(random() < 0.5 && all(".lit, .edit").length ? all(".lit, .edit") : all(".card, .tile, button.man"))?.click();
    }
    while (all(".problem").length) byKey("undo").click();
    return document.querySelector("a.send")?.href;
  };

  // Taps these, and returns the link of the Send button; or the first that is not there.
  window.tapInTurn = (keys) => {
    while (!byKey("undo").disabled) byKey("undo").click();
    byKey("clear")?.click();
    for (const key of keys) {
      if (!byKey(key)) return `missing ${key}`;
      byKey(key).click();
    }
    return document.querySelector("a.send")?.href;
  };
}
