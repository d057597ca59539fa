// Sends forms, one request at a time and in the order of the presses, so that none is lost and answers cannot cross.
// A request that fails leaves the page as it is, and says why.
// docs/contributing/architecture.md lists the attributes that it reads.
const forms = (() => {
  const PAUSE_AFTER_EDIT = 200;
  const RETRY_EVERY = 4000;
  const LONGEST_LEAVING = 15000;
  const HELD_WHILE_SENDING = "input, select, textarea, [data-step], [data-waits]";
  // Each job is a form with the button that was pressed. One with no button tells the site of an edit.
  const waiting = [];
  // The drafts of the forms that have led to this page, which are kept until the last of them succeeds.
  const openDrafts = new Set();
  // The job that is being sent.
  let underWay = null;
  // The address to go to once every job is done.
  let destination = null;
  // The latest answer that brought the page to which its form leads, until that is drawn.
  let nextPage = null;
  // The edits made since the last request was sent.
  let editsMeanwhile = [];
  let editTimer = null;
  let hasFailedPress = false;

  const isLive = (form) => "live" in form.dataset;
  const isFill = (button) => Boolean(button) && "fills" in button.dataset;
  const jobs = () => (underWay ? [underWay, ...waiting] : waiting);
  const methodOf = (form, button) => button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "get";

  function fieldsOf({ form, button }) {
    const fields = new FormData(form);
    if (button?.name) fields.append(button.name, button.value);
    return fields;
  }

  function haveSameValues(fields, otherFields) {
    return String(new URLSearchParams(fields)) === String(new URLSearchParams(otherFields));
  }

  // What was on the screen at the press is what is sent, so the fields are held still until it is answered.
  function showProgress() {
    const presses = jobs().filter((job) => job.button);
    document.documentElement.classList.toggle("busy", Boolean(presses.length || destination));
    for (const button of document.querySelectorAll("button")) {
      button.toggleAttribute("data-busy", presses.some((job) => job.button === button));
    }
    for (const form of document.forms) {
      const isHeld = presses.some((job) => job.form === form && !isFill(job.button));
      for (const field of form.querySelectorAll(HELD_WHILE_SENDING)) field.inert = isHeld;
    }
  }

  function showTrouble(cause) {
    const notice = document.getElementById("unsent");
    notice.querySelector("span").textContent = cause;
    notice.hidden = !cause;
  }

  function markStale(isStale) {
    document.body.toggleAttribute("data-stale", isStale);
  }

  function stopEditTimer() {
    clearTimeout(editTimer);
    editTimer = null;
  }

  function noteEdit(form, pause = PAUSE_AFTER_EDIT) {
    markStale(true);
    stopEditTimer();
    editTimer = setTimeout(() => sendEdit(form), pause);
  }

  function sendEdit(form) {
    stopEditTimer();
    if (form.isConnected && !waiting.some((job) => job.form === form)) add({ form });
  }

  function add(job) {
    waiting.push(job);
    showProgress();
    return underWay ? undefined : sendWaiting();
  }

  async function sendWaiting() {
    while (waiting.length) {
      underWay = waiting.shift();
      try {
        await send(underWay);
        if (!hasFailedPress) showTrouble("");
      } catch (error) {
        fail(underWay, error);
      }
      underWay = null;
      showProgress();
    }
    moveOn();
  }

  // A link that was tapped meanwhile is followed, unless there is trouble to tell of first.
  function moveOn() {
    const answer = nextPage;
    nextPage = null;
    if (answer && destination && (destination === answer.redirect || answers.tellsOfTrouble(answer))) {
      destination = null;
      answers.arrive(answer);
      showProgress();
    } else if (destination) {
      if (answer) answers.keepMessages(answer);
      leave();
    }
  }

  async function send(job) {
    const { form, button } = job;
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const draft = drafts.keyOf(form);
    if (isLive(form)) stopEditTimer();
    editsMeanwhile = [];
    const fields = job.fields ?? fieldsOf(job);
    const answer = await answers.ask({ method: methodOf(form, button), url, fields, isLive: isLive(form) });
    if (button) openDrafts.add(draft);
    if (nextPage && (answer.hasNextPage || !answer.redirect)) answers.carryMessages(nextPage, answer);
    if (answer.hasNextPage) nextPage = answer;
    if (answer.redirect) {
      destination ??= answer.redirect;
      finishDrafts();
    } else if (isLive(form)) {
      applyLiveAnswer(job, answer, draft);
    } else {
      destination = null;
      if (!answer.page.querySelector("main form[method=post]")) finishDrafts();
      answers.drawPage(answer, { form, isStep: !job.fields, stays: button.hasAttribute("data-stays") });
    }
  }

  function finishDrafts() {
    openDrafts.forEach(drafts.finish);
    openDrafts.clear();
  }

  // Taps made while Fill was on its way count on top of what it gives, as they would on a fast connection.
  function applyLiveAnswer({ form, button }, answer, draft) {
    const edits = editsMeanwhile;
    editsMeanwhile = [];
    if ("saves" in form.dataset && (isFill(button) || !edits.length)) drafts.forget(draft);
    if (isFill(button)) {
      answers.drawValues(answer, form);
      edits.forEach(repeatEdit);
    }
    answers.drawParts(answer);
    markStale(edits.length > 0);
    if (button && !isFill(button)) {
      destination = null;
      document.querySelector("[data-part] [role=alert]")?.scrollIntoView({ block: "nearest" });
    }
  }

  function repeatEdit({ field, step, value }) {
    if (step) field.stepUp(step);
    else field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The presses that wait behind a failed one assumed that it would succeed, so they are dropped.
  function fail({ form, button }, { message, isRefusal }) {
    const advice = button && !isRefusal ? ", so you can press again." : ".";
    if (button || !hasFailedPress) showTrouble(`${message} What you entered is still here${advice}`);
    if (button) waiting.length = 0;
    hasFailedPress ||= Boolean(button);
    destination = null;
    // A Fill may have reached the site even so. Send the fields again, so that it stores what the player sees.
    if (isLive(form) && (isFill(button) || document.body.hasAttribute("data-stale"))) noteEdit(form, RETRY_EVERY);
  }

  function leave() {
    const main = document.querySelector("main");
    main.inert = true;
    answers.leaveFor(destination);
    // The player may stop the browser from loading the next page.
    setTimeout(() => {
      main.inert = false;
      destination = null;
      showProgress();
    }, LONGEST_LEAVING);
  }

  function isSecondTap(job) {
    const last = jobs().at(-1);
    if (last?.button !== job.button || editsMeanwhile.length) return false;
    return haveSameValues(fieldsOf(last), fieldsOf(job));
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const button = event.submitter ?? form.querySelector("button");
    if (event.defaultPrevented || (methodOf(form, button) !== "post" && !isFill(button))) return;
    event.preventDefault();
    if (isSecondTap({ form, button })) return;
    hasFailedPress = false;
    showTrouble("");
    add({ form, button });
  });

  // The second half of a double tap must not land on a button that the first half has just brought there.
  let lastTapped = null;
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[type=submit]");
    if (event.detail > 1 && button && button !== lastTapped) event.preventDefault();
    lastTapped = button;
  });

  document.addEventListener("input", ({ target, detail }) => {
    if (target.form?.querySelector(".derived")) markStale(true);
    if (!target.form || !isLive(target.form)) return;
    editsMeanwhile.push({ field: target, step: detail?.step, value: target.value });
    noteEdit(target.form);
  });

  // A link waits its turn behind presses and a draft that is still to be saved.
  document.addEventListener("click", (event) => {
    const link = linkFollowed(event);
    if (!link || event.defaultPrevented) return;
    const saving = document.querySelector("form[data-saves]");
    const hasUnsentWork = jobs().some((job) => job.button || job.form === saving) || (saving && editTimer);
    if (!hasUnsentWork || !document.getElementById("unsent").hidden) return;
    event.preventDefault();
    if (saving && editTimer) sendEdit(saving);
    destination = link.href;
    showProgress();
  });

  // A poll must not reload the page from under a press, or stop the browser on its way to another.
  let leavingUntil = 0;
  addEventListener("beforeunload", () => (leavingUntil = Date.now() + LONGEST_LEAVING));
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (jobs().length || destination || leavingUntil > Date.now()) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#unsent button")) showTrouble("");
  });

  addEventListener("online", () => {
    const form = document.querySelector("[data-stale] form[data-live]");
    if (form) sendEdit(form);
  });

  // Fields may have been changed before this script arrived.
  addEventListener("DOMContentLoaded", () => {
    const form = document.querySelector("form[data-live]");
    if (!form) return;
    const asDrawn = form.cloneNode(true);
    asDrawn.reset();
    if (!haveSameValues(new FormData(asDrawn), new FormData(form))) noteEdit(form);
  });

  function rebuild(form, draft) {
    const fields = new FormData();
    for (const [name, values] of Object.entries(draft)) values.forEach((value) => fields.append(name, value));
    fields.set("do", form.dataset.rebuild);
    return add({ form, button: form.querySelector("button"), fields });
  }

  return { rebuild };
})();
