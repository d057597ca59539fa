// Paints the tally: the marks that the server last sent, with this phone's unsent presses laid over them.
// Honor and the hold are looked up in the server's tables (campaigns/rules/table_mode/projection.py), never worked out from rules.
// The button of a counter in `echoing` repeats its last mark instead of making the next.
function paintBoard(root, reckoners, sent, unsent, echoing) {
  const standing = new Map(Object.entries(sent));
  for (const press of unsent) {
    const [verb, ...words] = press.do.split(" ");
    if (verb === "mark") standing.set(press.key, [words[0], Number(words[1])]);
    if (verb === "undo") for (const key of words) standing.delete(key);
  }
  const marks = Array.from(standing, ([key, [counter, nth]]) => ({ key, counter, nth }));
  const marksOf = (counter) => marks.filter((mark) => mark.counter === counter);
  const lastOf = (counter) => Math.max(0, ...marksOf(counter).map((mark) => mark.nth));
  const nextOf = (counter) => Math.max(1, lastOf(counter) + (echoing.has(counter) ? 0 : 1));
  const turns = lastOf("turn");

  const each = (scope, selector, change) => scope.querySelectorAll(selector).forEach(change);
  const write = (scope, selector, text) =>
    each(scope, selector, (node) => {
      if (node.textContent !== String(text)) node.textContent = text;
    });
  const undoes = (button, undone) => {
    button.value = ["undo", ...undone.map((mark) => mark.key)].join(" ");
    button.disabled = undone.length === 0;
  };

  function paintCounter(row) {
    const { counter } = row.dataset;
    const [own, last] = [marksOf(counter), lastOf(counter)];
    const count = counter === "turn" ? last : new Set(own.map((mark) => mark.nth)).size;
    write(row, "output", count);
    each(row, "[data-mark]", (button) => (button.value = `mark ${counter} ${nextOf(counter)}`));
    each(row, "[data-undo]", (button) => undoes(button, own.filter((mark) => mark.nth === last)));
    return count;
  }

  function accountOf(camp) {
    const exits = [...camp.querySelectorAll("[data-fate]")].map((node) => node.dataset);
    const exit = exits.filter(({ of }) => marksOf(of).length).at(-1);
    const completed = exit ? Math.min(lastOf(exit.of), turns) : turns;
    return { fate: exit?.fate ?? "field", gone: Boolean(exit), completed, exits: exits.flatMap(({ of }) => marksOf(of)) };
  }

  function paintCamp(camp, { fates, stages, halved }, own, enemy) {
    const rows = [...camp.querySelectorAll("[data-counter]")];
    const subtotal = rows.reduce((sum, row) => sum + paintCounter(row) * row.dataset.each, fates[own.fate][enemy.fate]);
    const ladder = stages[Number(own.gone)][Number(enemy.gone)];
    const [words, held] = ladder[own.completed] ?? ladder.at(-1);
    write(camp, "[data-hold]", words);
    camp.querySelector("[data-hold]").classList.toggle("good", held);
    write(camp, "[data-honor]", held ? subtotal : (halved[subtotal] ?? `half of ${subtotal}`));
    write(camp, "[data-during]", own.completed + 1);
    each(camp, "[data-staying]", (node) => (node.hidden = own.gone));
    each(camp, "[data-gone]", (node) => (node.hidden = !own.gone));
    each(camp, "[data-fate]", (node) => (node.hidden = node.dataset.fate !== own.fate));
    each(camp, "[data-exit]", (button) => (button.value = `mark ${button.dataset.exit} ${turns}`));
    each(camp, "[data-undo-exit]", (button) => undoes(button, own.exits));
    each(camp, "[data-turn]", (box) => box.setAttribute("class", box.dataset.turn <= own.completed ? "done" : "ahead"));
    each(camp, ".track", (track) => track.setAttribute("aria-label", `Turns completed: ${own.completed}. ${words}`));
  }

  paintCounter(root.querySelector(".turns"));
  write(root, ".turns [data-mark]", `Turn ${nextOf("turn")} done`);
  const camps = [0, 1].map((side) => root.querySelector(`[data-side="${side}"]`));
  const accounts = camps.map(accountOf);
  camps.forEach((camp, side) => paintCamp(camp, reckoners[side], accounts[side], accounts[1 - side]));
}
