// Table mode with a script: a press counts at once, waits in the queue until the server has answered it, and the page
// follows the other phone. One request is in flight at a time, so answers cannot cross.
function runTable(root) {
  const POLL_EVERY = 2000;
  // How long a tap from the other phone is taken to be the one that this player is about to make.
  const ECHO_FOR = 1500;
  const NOTE_FOR = 2500;
  // How long a button rests, so that a double tap counts once. Two deeds can come together, but two turns cannot.
  const DEED_REST = 400;
  const TURN_REST = 800;
  const signal = document.getElementById("signal");
  const refused = document.getElementById("refused");
  const warning = document.getElementById("warning");
  const start = JSON.parse(document.getElementById("start").textContent);
  const queue = new PressQueue(root.dataset.queue);
  const line = new TableLine(root.dataset.url);
  // The counters that the other phone has just raised.
  const echoing = new Set();
  let { state } = start;
  // Why the last exchange with the site failed, or nothing.
  let trouble = "";
  let note = "";
  let noteTimer;
  let currentExchange = null;
  let pollTimer;
  // Aborted when another page is drawn in this one's place.
  const listening = new AbortController();

  function paint() {
    const unsent = queue.presses;
    paintBoard(root, start.reckoners, state.marks, unsent, echoing);
    const words = `${note} ${signalWords(unsent.length)}`.trim();
    if (signal.textContent !== words) signal.textContent = words;
    signal.classList.toggle("bad", Boolean(trouble) || state.differs);
    if (warning && !hasUnplacedAmbush()) warning.hidden = true;
  }

  function signalWords(unsentCount) {
    if (unsentCount && !trouble) return "Sending…";
    if (unsentCount) {
      const kept = queue.isKept ? ", kept on this phone" : ". Keep this page open";
      const taps = unsentCount === 1 ? "tap" : "taps";
      return `Not sent: ${unsentCount} ${taps}${kept}. ${trouble}`;
    }
    const differs = "This tally differs from the report.";
    if (trouble) return `${trouble} ${state.differs ? differs : "You can go on counting."}`;
    return state.differs ? differs : "Up to date.";
  }

  function showNote(words) {
    note = words;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => {
      note = "";
      paint();
    }, NOTE_FOR);
  }

  // A place that waits in this phone's queue counts as given, since it will reach the site before turn 1 does.
  function hasUnplacedAmbush() {
    const queued = queue.presses.map((press) => press.do);
    return state.unplaced.some((press) => !queued.includes(press));
  }

  function showRefusal(words) {
    refused.textContent = words;
    refused.hidden = !words;
    if (words) refused.scrollIntoView({ block: "nearest" });
  }

  function applyState(next) {
    if (!root.isConnected) return;
    for (const [id, html] of Object.entries(next.parts)) {
      const isSame = id in next.versions ? next.versions[id] === state.versions[id] : html === state.parts?.[id];
      const part = document.getElementById(id);
      if (part && !isSame) redraw(part, html);
    }
    if (next.refused.length) showRefusal(next.refused.join(" "));
    if (next.open !== state.open && !next.refused.length) location.reload();
    const rows = [...root.querySelectorAll("[data-counter]")];
    const counts = () => rows.map((row) => Number(row.querySelector("output").textContent));
    const before = counts();
    state = next;
    paint();
    const after = counts();
    const raisedRows = rows.filter((row, index) => after[index] > before[index]);
    raisedRows.forEach(echo);
    paint();
  }

  // Both players may tap for the same thing, a moment apart. So just after the other phone's tap, a tap here repeats
  // that mark. Both taps are stored, and for a deed the players are asked before the report whether it was one or two.
  function echo(row) {
    echoing.add(row.dataset.counter);
    row.classList.add("fresh");
    setTimeout(() => {
      echoing.delete(row.dataset.counter);
      row.classList.remove("fresh");
      paint();
    }, ECHO_FOR);
  }

  // Keeps any form in which an ambush's place has been typed and not yet sealed.
  function redraw(part, html) {
    const typing = [...part.querySelectorAll("form.place[data-typing]")];
    part.innerHTML = html;
    for (const form of typing) {
      const fresh = part.querySelector(`#${form.elements.place.id}`)?.form;
      fresh?.closest("details").setAttribute("open", "");
      fresh?.replaceWith(form);
    }
  }

  async function exchange() {
    try {
      if (!queue.presses.length && (await line.hasNews(state.poll))) applyState(await line.read());
      while (queue.presses.length) applyState(await line.send(queue));
      trouble = "";
    } catch (error) {
      trouble = error.message;
    }
    paint();
  }

  function sync() {
    clearTimeout(pollTimer);
    currentExchange ??= exchange().finally(() => {
      currentExchange = null;
      const isWanted = !document.hidden || queue.presses.length;
      if (isWanted && root.isConnected) pollTimer = setTimeout(sync, POLL_EVERY);
    });
    return currentExchange;
  }

  // An exit or a claim and its undo take each other's place on the screen, so they rest together.
  function restButton(button) {
    const exits = "[data-exit], [data-undo-exit], [data-credit]";
    const others = button.closest("[data-once]")?.querySelectorAll("button") ?? [button];
    const buttons = button.matches(exits) ? button.closest(".camp").querySelectorAll(exits) : others;
    buttons.forEach((each) => each.setAttribute("aria-disabled", "true"));
    const wake = () => buttons.forEach((each) => each.removeAttribute("aria-disabled"));
    setTimeout(wake, button.closest(".turns") ? TURN_REST : DEED_REST);
  }

  function queuePress(form, button) {
    const { cover, place } = Object.fromEntries(new FormData(form));
    const placement = cover ? { cover, place } : {};
    queue.add({ do: button.value, seen: state.seen, ...placement });
    delete form.dataset.typing;
    form.closest("details")?.removeAttribute("open");
    warning.hidden = true;
    const wasEchoing = echoing.delete(button.closest("[data-counter]")?.dataset.counter);
    if (wasEchoing && button.matches("[data-mark]")) showNote("The other phone had just counted that.");
    restButton(button);
    showRefusal("");
    sync();
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const { target: form, submitter: button } = event;
    const endsFirstTurn = !warning.contains(button) && button.value === warning.querySelector("button").value;
    if (button.hasAttribute("aria-disabled")) showNote("A double tap counts once.");
    else if (endsFirstTurn && hasUnplacedAmbush()) warning.hidden = false;
    else queuePress(form, button);
    paint();
  });

  document.getElementById("not-yet")?.addEventListener("click", (event) => {
    event.preventDefault();
    warning.hidden = true;
  });

  root.addEventListener("input", (event) => (event.target.form.dataset.typing = ""));

  // The next page is fetched before this one is left, so that with no signal the players can go on counting.
  async function endBattle({ href }) {
    if (queue.presses.length) await sync();
    if (queue.presses.length) throw new Error(trouble);
    const answer = await answers.ask({ method: "get", url: href, fields: new FormData() });
    if (answer.redirect && !answer.hasNextPage) answers.leaveFor(answer.redirect);
    else answers.arrive({ page: answer.page, redirect: answer.redirect ?? href });
  }

  document.getElementById("end")?.addEventListener("click", async (event) => {
    if (!linkFollowed(event)) return;
    event.preventDefault();
    root.inert = true;
    document.documentElement.classList.add("busy");
    const failure = await endBattle(event.target).catch((error) => error);
    root.inert = false;
    document.documentElement.classList.remove("busy");
    if (!failure) return;
    showRefusal(`${failure.message} The battle cannot be ended until this phone reaches the site. The tally is kept.`);
  });

  addEventListener("online", sync, { signal: listening.signal });
  document.addEventListener("visibilitychange", sync, { signal: listening.signal });
  document.addEventListener("dob:page", stop, { once: true });

  function stop() {
    clearTimeout(pollTimer);
    listening.abort();
  }

  paint();
  sync();
}

function runAnyTable() {
  const root = document.getElementById("table");
  if (root) runTable(root);
}

runAnyTable();
document.addEventListener("dob:page", runAnyTable);
