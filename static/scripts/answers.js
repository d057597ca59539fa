// Sends the requests of forms.js, with the headers that htmx would send, and draws the answers.
const answers = (() => {
  const GIVE_UP_AFTER = 15000;
  const CLICK_FOLLOWS_WITHIN = 50;
  const LONGEST_PRESS = 1000;
  const LONGEST_WAIT_FOR_STYLES = 2000;
  const NO_SIGNAL = "There is no signal, or the answer was lost.";
  const KEPT_MESSAGES = "dob-secret messages";
  let fingerLifted = Promise.resolve();

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function request({ method, url, fields, isLive }) {
    const headers = { "HX-Request": "true", "Dob-Account": document.body.dataset.account, "Dob-Follow": "true" };
    if (!isLive) headers["HX-Boosted"] = "true";
    const hasFile = [...fields.values()].some((value) => value instanceof File);
    const signal = AbortSignal.timeout?.(GIVE_UP_AFTER);
    if (method === "get") {
      const { pathname } = new URL(url, location.href);
      return fetch(`${pathname}?${new URLSearchParams(fields)}`, { headers, signal });
    }
    const token = csrfToken();
    if (token) fields.set("csrfmiddlewaretoken", token);
    // A file may take minutes.
    if (hasFile) return (globalThis.fetchWithProgress ?? fetch)(url, { method, headers, body: fields });
    return fetch(url, { method, headers, signal, body: new URLSearchParams(fields) });
  }

  // Throws an error whose message says why there is no answer to draw.
  async function ask(question) {
    let response;
    let page;
    try {
      response = await request(question);
      page = parse(await response.text());
    } catch {
      throw new Error(NO_SIGNAL);
    }
    if (!response.ok) {
      const cause = page.querySelector("[data-cause]")?.dataset.cause;
      if (cause) throw Object.assign(new Error(cause), { isRefusal: true });
      throw new Error(`The site is not answering (error ${response.status}).`);
    }
    const nextPage = response.headers.get("Dob-Location");
    if (nextPage) await addStyles(page);
    // A button that was replaced between the finger's landing and its lifting would never be pressed.
    await fingerLifted;
    const fetchedAddress = question.method === "get" ? response.url : null;
    const address = response.headers.get("HX-Replace-Url") ?? fetchedAddress;
    return { page, address, redirect: nextPage ?? response.headers.get("HX-Redirect"), hasNextPage: Boolean(nextPage) };
  }

  document.addEventListener("pointerdown", () => {
    fingerLifted = new Promise((resolve) => {
      const resolveAfterClick = () => setTimeout(resolve, CLICK_FOLLOWS_WITHIN);
      addEventListener("pointerup", resolveAfterClick, { once: true });
      addEventListener("pointercancel", resolveAfterClick, { once: true });
      setTimeout(resolve, LONGEST_PRESS);
    });
  });

  // A part with fields in it gives a version in `data-part`, and is replaced only when that version changes.
  function drawParts({ page, address }) {
    for (const part of page.querySelectorAll("[data-part]")) {
      const shown = document.getElementById(part.id);
      const isSame = part.dataset.part ? shown?.dataset.part === part.dataset.part : shown?.isEqualNode(part);
      if (!isSame) shown?.replaceWith(part.cloneNode(true));
    }
    if (address) history.replaceState(history.state, "", address);
    document.dispatchEvent(new Event("dob:parts"));
  }

  function drawValues({ page }, form) {
    for (const field of form.querySelectorAll("input:not([type=hidden]), select")) {
      const answered = page.querySelector(`[name="${field.name}"]`);
      if (answered) field.value = answered.value;
    }
  }

  const sheets = (from) => [...from.querySelectorAll("link[rel=stylesheet]")];
  const lacks = (from, sheet) => !sheets(from).some((other) => other.isEqualNode(sheet));

  // Resolves once they have loaded, or have taken too long to wait for.
  function addStyles(page) {
    const added = sheets(page).filter((sheet) => lacks(document, sheet)).map((sheet) => document.importNode(sheet));
    document.head.append(...added);
    const loaded = (sheet) => new Promise((resolve) => {
      sheet.onload = sheet.onerror = resolve;
      setTimeout(resolve, LONGEST_WAIT_FOR_STYLES);
    });
    return Promise.all(added.map(loaded));
  }

  // An upgrade changes the hash in a script's name. Both versions would answer each tap, so the running one stays.
  const nameOf = (script) => script.getAttribute("src").replace(/\.\w{12}\.js$/, ".js");
  const isRunning = (script) => [...document.head.querySelectorAll("script[src]")].map(nameOf).includes(nameOf(script));

  function updateHead(page) {
    document.title = page.title;
    for (const sheet of sheets(document)) {
      if (lacks(page, sheet)) sheet.remove();
    }
    addStyles(page);
    for (const script of page.querySelectorAll("script[src]")) {
      if (isRunning(script)) continue;
      const src = script.getAttribute("src");
      document.head.append(Object.assign(document.createElement("script"), { src, async: false }));
    }
  }

  // Each history entry that this script makes has a random `step`. This is the one whose page is on the screen.
  let shownStep = history.state?.step;

  // Adds a history entry for the answer to a form, as the browser would.
  function addToHistory(address) {
    history.replaceState({ step: Math.random(), top: scrollY }, "");
    shownStep = Math.random();
    history.pushState({ step: shownStep, top: 0 }, "", address);
  }

  // Back and Forward between these entries change only the address, so the page must be loaded again.
  // Coming back from a link within the page needs no load, for which there may be no signal.
  addEventListener("popstate", ({ state }) => {
    if (!state?.step || state.step === shownStep) return;
    shownStep = null;
    drawAfresh(state.top);
  });

  function focusStart() {
    const main = document.querySelector("main");
    const fault = main.querySelector("[aria-invalid=true], .notice.error:not([hidden])");
    const outcome = fault ?? main.querySelector("[data-start]");
    const start = outcome ?? main.querySelector("h1") ?? main;
    if (!start.matches("input, select, textarea")) start.tabIndex = -1;
    start.focus({ preventScroll: !outcome });
  }

  function replacePage(page, top) {
    // A poll's answer is about the page that is going, and would reload the new one.
    for (const poll of document.querySelectorAll("[hx-get]")) htmx.trigger(poll, "htmx:abort");
    updateHead(page);
    document.body.replaceWith(page.body);
    htmx.process(document.body);
    scrollTo(0, top);
    focusStart();
  }

  // Draws a form's own answer. `again` is the address to show for it. Only then has `dob:page` a `sentForm`.
  function drawPage({ page }, { form, isStep, stays }) {
    const { again } = page.body.dataset;
    if (isStep) addToHistory(again && again !== location.pathname ? again : location.href);
    replacePage(page, stays ? scrollY : 0);
    document.dispatchEvent(new CustomEvent("dob:page", { detail: { sentForm: form } }));
  }

  const isThisPage = (url) => url.pathname + url.search === location.pathname + location.search;
  const messagesOf = (page) => [...page.querySelectorAll("[data-message]")];
  const tellsOfTrouble = ({ page }) => messagesOf(page).some((message) => !message.matches(".success"));

  // The site gives each message once, so those of a page that was never drawn go on the one that is.
  function carryMessages(from, to) {
    const said = messagesOf(to.page).map((message) => message.textContent);
    const unsaid = messagesOf(from.page).filter((message) => !said.includes(message.textContent));
    to.page.getElementById("restored")?.after(...unsaid);
  }

  // Or, if the browser must load that one, they wait for it.
  function keepMessages({ page }) {
    const html = messagesOf(page).map((message) => message.outerHTML).join("");
    withStorage(() => sessionStorage.setItem(KEPT_MESSAGES, html));
  }

  document.addEventListener("DOMContentLoaded", () => withStorage(() => {
    document.getElementById("restored").insertAdjacentHTML("afterend", sessionStorage.getItem(KEPT_MESSAGES) ?? "");
    sessionStorage.removeItem(KEPT_MESSAGES);
  }));

  // Draws the page that a form has led to, as if the browser had loaded it.
  function arrive({ page, redirect }) {
    const next = new URL(redirect, location.href);
    const keepsPlace = isThisPage(next) && !messagesOf(page).length;
    if (isThisPage(next)) history.replaceState(history.state, "", next);
    else addToHistory(next);
    replacePage(page, keepsPlace ? scrollY : 0);
    document.getElementById(next.hash.slice(1))?.scrollIntoView();
    document.dispatchEvent(new CustomEvent("dob:page", { detail: {} }));
  }

  function leaveFor(address) {
    const next = new URL(address, location.href);
    if (!isThisPage(next)) return location.assign(next);
    history.replaceState(history.state, "", next);
    location.reload();
  }

  return { ask, drawParts, drawValues, drawPage, tellsOfTrouble, carryMessages, keepMessages, arrive, leaveFor };
})();
