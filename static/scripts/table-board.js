// Table mode's tally, and the painting of it. Honor and the hold are looked up in the server's tables
// (campaigns/rules/table_mode/projection.py), so this knows no rule. tests/table_mode/tally_cases.toml holds the cases
// on which it must agree with campaigns/rules/table_mode/tally.py.

// The marks that the server last sent, with this phone's unsent presses laid over them. It knows nothing of the page.
class Tally {
  // The ways to leave the field, the gravest last.
  static #EXITS = ["withdrew", "captured", "killed"];
  #marks;

  // `sent` gives [counter, nth] for the key of each tap. An unsent press has a `key`, and its button's words in `do`.
  constructor(sent, unsent) {
    const marks = new Map();
    const undone = new Set();
    for (const [key, [counter, nth]] of Object.entries(sent)) marks.set(key, { key, counter, nth });
    for (const { key, do: words } of unsent) {
      const [verb, ...rest] = words.split(" ");
      if (verb === "mark") {
        const [counter, nth] = rest;
        marks.set(key, { key, counter, nth: Number(nth) });
      } else if (verb === "undo") {
        for (const undoneKey of rest) undone.add(undoneKey);
      }
    }
    this.#marks = [...marks.values()].filter((mark) => !undone.has(mark.key));
  }

  get turns() {
    return this.last("turn");
  }

  last(counter) {
    return Math.max(0, ...this.#marksOf(counter).map((mark) => mark.nth));
  }

  // Two phones that tap the same thing make one mark.
  count(counter) {
    if (counter === "turn") return this.turns;
    return new Set(this.#marksOf(counter).map((mark) => mark.nth)).size;
  }

  // The marks that an undo of this counter takes back.
  latestMarks(counter) {
    const last = this.last(counter);
    return this.#marksOf(counter).filter((mark) => mark.nth === last);
  }

  // Where phones disagree on how or when a warlord left, the graver fate counts, and then the later turn.
  account(index) {
    const counterOf = (fate) => `s${index}-fate-${fate}`;
    const marksOfFate = (fate) => this.#marksOf(counterOf(fate));
    const fate = Tally.#EXITS.filter((exit) => marksOfFate(exit).length).at(-1);
    if (!fate) return { fate: "field", isGone: false, turns: this.turns, exitMarks: [] };
    const turns = Math.min(this.last(counterOf(fate)), this.turns);
    return { fate, isGone: true, turns, exitMarks: Tally.#EXITS.flatMap(marksOfFate) };
  }

  // The latest choice of a warlord's captor, and its number. Where two phones differ, no choice stands.
  credit(index) {
    const prefix = `s${index}-credit-`;
    const marks = this.#marks.filter((mark) => mark.counter.startsWith(prefix));
    const last = Math.max(0, ...marks.map((mark) => mark.nth));
    const chosen = new Set(marks.filter((mark) => mark.nth === last).map((mark) => mark.counter.slice(prefix.length)));
    return { last, captor: chosen.size === 1 ? [...chosen][0] : "" };
  }

  #marksOf(counter) {
    return this.#marks.filter((mark) => mark.counter === counter);
  }
}

// A warlord's hold and honor, from his tables, the honor of his deeds, his account and those of his enemies.
function lookUpOutlook({ fates, victims, odds, stages, halved }, deedHonor, own, enemies) {
  const victimHonor = enemies.filter((enemy) => enemy.isHis).reduce((sum, enemy) => sum + victims[enemy.fate], 0);
  const subtotal = fates[own.fate] + victimHonor + deedHonor;
  const stageByTurns = stages[Number(own.isGone)][Number(enemies.every((enemy) => enemy.isGone))];
  const [holdWords, hasHeld] = stageByTurns[own.turns] ?? stageByTurns.at(-1);
  const half = halved[subtotal] ?? `half of ${subtotal}`;
  return { holdWords, hasHeld, honor: hasHeld ? subtotal + odds : half };
}

// The button of a counter in `echoing` repeats its last mark instead of making the next.
function paintBoard(root, reckoners, sent, unsent, echoing) {
  const tally = new Tally(sent, unsent);

  function nextOf(counter) {
    const last = tally.last(counter);
    return echoing.has(counter) ? Math.max(1, last) : last + 1;
  }

  function write(scope, selector, text) {
    for (const node of scope.querySelectorAll(selector)) {
      if (node.textContent !== String(text)) node.textContent = text;
    }
  }

  function setUndo(button, marks) {
    button.value = ["undo", ...marks.map((mark) => mark.key)].join(" ");
    button.disabled = marks.length === 0;
  }

  function paintCounter(row) {
    const { counter } = row.dataset;
    write(row, "output", tally.count(counter));
    for (const button of row.querySelectorAll("[data-mark]")) button.value = `mark ${counter} ${nextOf(counter)}`;
    for (const button of row.querySelectorAll("[data-undo]")) setUndo(button, tally.latestMarks(counter));
    if ("once" in row.dataset) paintObjective(row, tally.count(counter) > 0);
  }

  function paintObjective(row, isWon) {
    row.querySelector("[data-won]").hidden = !isWon;
    for (const button of row.querySelectorAll("[data-mark]")) button.disabled = isWon;
  }

  function paintFate(camp, account) {
    write(camp, "[data-during]", account.turns + 1);
    for (const node of camp.querySelectorAll("[data-staying]")) node.hidden = account.isGone;
    for (const node of camp.querySelectorAll("[data-gone]")) node.hidden = !account.isGone;
    for (const node of camp.querySelectorAll("[data-fate]")) node.hidden = node.dataset.fate !== account.fate;
    for (const button of camp.querySelectorAll("[data-exit]")) {
      button.value = `mark ${button.dataset.exit} ${tally.turns}`;
    }
    for (const button of camp.querySelectorAll("[data-undo-exit]")) setUndo(button, account.exitMarks);
  }

  function paintCredit(camp, index, account) {
    const { last, captor } = tally.credit(index);
    const isTaken = account.isGone && account.fate !== "withdrew";
    for (const node of camp.querySelectorAll("[data-taken]")) node.hidden = !isTaken;
    for (const button of camp.querySelectorAll("[data-credit]")) {
      button.value = `mark s${index}-credit-${button.dataset.credit} ${last + 1}`;
      button.setAttribute("aria-pressed", button.dataset.credit === captor);
    }
  }

  // In a duel a capture or a death is always credited to the opponent.
  function enemyOf(index, enemyIndex) {
    const isHis = reckoners.length === 2 || tally.credit(enemyIndex).captor === String(index);
    return { ...tally.account(enemyIndex), isHis };
  }

  function paintOutlook(camp, account, { holdWords, hasHeld, honor }) {
    write(camp, "[data-hold]", holdWords);
    camp.querySelector("[data-hold]").classList.toggle("good", hasHeld);
    write(camp, "[data-honor]", honor);
    for (const box of camp.querySelectorAll("[data-turn]")) {
      box.setAttribute("class", Number(box.dataset.turn) <= account.turns ? "done" : "ahead");
    }
    for (const track of camp.querySelectorAll(".track")) {
      track.setAttribute("aria-label", `Turns completed: ${account.turns}. ${holdWords}`);
    }
  }

  function paintCamp(reckoner, index) {
    const camp = root.querySelector(`[data-side="${index}"]`);
    const own = tally.account(index);
    const enemies = reckoner.enemies.map((enemyIndex) => enemyOf(index, enemyIndex));
    let deedHonor = 0;
    for (const row of camp.querySelectorAll("[data-counter]")) {
      paintCounter(row);
      deedHonor += tally.count(row.dataset.counter) * Number(row.dataset.each);
    }
    paintFate(camp, own);
    paintCredit(camp, index, own);
    paintOutlook(camp, own, lookUpOutlook(reckoner, deedHonor, own, enemies));
  }

  paintCounter(root.querySelector(".turns"));
  write(root, ".turns [data-mark]", `Turn ${nextOf("turn")} done`);
  reckoners.forEach(paintCamp);
}
