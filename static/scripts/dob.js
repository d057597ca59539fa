// What every page gets. It is all convenience: each task also works with links and forms alone.
document.documentElement.classList.add("js");

// Read when it is needed, since signing in anywhere in this browser replaces the token that a page was drawn with.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}

// Runs `use` on each page: the one that was loaded, and any that forms.js draws in its place.
function onEachPage(use) {
  document.addEventListener("DOMContentLoaded", use);
  document.addEventListener("dob:page", use);
}

// A browser may refuse storage, or have no room in it.
function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const step = Number(button.dataset.step);
  input.stepUp(step);
  input.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: { step } }));
});

// The link, if any, by which a click leaves this page.
function linkFollowed(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return null;
  return event.target.closest("a[href]:not([href^='#'], [download])");
}

// A browser may show nothing until the next page begins to arrive, so a tap on a link shows at once that it was felt.
addEventListener("click", (event) => {
  const MARK_FOR = 3000;
  const ring = { outline: "3px solid var(--gold)", outlineOffset: "1px" };
  linkFollowed(event)?.animate([ring, ring], MARK_FOR);
});

document.addEventListener("focusin", (event) => {
  if (event.target.matches("[data-select]")) event.target.select();
});

// A new campaign starts in its founder's time zone.
document.addEventListener("DOMContentLoaded", () => {
  const select = document.querySelector("[data-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!select || select.querySelector("[selected]")) return;
  if (select.querySelector(`[value="${zone}"]`)) select.value = zone;
});

// A page that answers a form becomes a plain one in the history, so that Back and reload do not send the form again.
document.addEventListener("DOMContentLoaded", () => {
  if (document.body.dataset.again) history.replaceState(null, "", document.body.dataset.again);
});

// It stays scrolled to `top`, where a reload will open it.
function emptyPage(top = scrollY) {
  document.body.replaceChildren();
  document.body.style.paddingTop = `calc(100vh + ${top}px)`;
  scrollTo(0, top);
}

// Empties the page at once, since a reload may be slow to replace it.
function drawAfresh(top) {
  emptyPage(top);
  location.reload();
}

// A page that Back brings out of memory may hold a secret, or be out of date.
addEventListener("pagehide", (event) => {
  if (event.persisted) emptyPage();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) drawAfresh();
});

// When a phone is lent or given back, each tab that was left open drops what it was showing.
function hasChangedHands() {
  return withStorage(() => (localStorage.getItem("dob-hands") ?? "") !== document.body.dataset.hands);
}

function reloadIfHandsChanged() {
  const isHandingOver = !document.hidden && document.documentElement.classList.contains("busy");
  if (document.readyState !== "complete" || isHandingOver || !hasChangedHands()) return;
  drafts.forgetSecrets();
  drawAfresh();
}

onEachPage(() => {
  if (!hasChangedHands()) return;
  const { hands } = document.body.dataset;
  drafts.forgetSecrets();
  withStorage(() => (hands ? localStorage.setItem("dob-hands", hands) : localStorage.removeItem("dob-hands")));
});
addEventListener("storage", reloadIfHandsChanged);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reloadIfHandsChanged();
});
