// Keeps what is typed into a form until the site has taken it, so that it outlasts a reload, Back and a lost signal.
// A draft lives in its own tab, under its account and page. It holds the fields that were edited, or all of them where
// they make sense only together (`data-whole`) or the server must build them again (`data-rebuild`).
const drafts = (() => {
  const NEVER_KEPT = "[type=hidden], [type=file], [autocomplete=off], [autocomplete=one-time-code]";
  // In a draft's key, this comes before the query of the page's address.
  const QUERY_MARK = " ?";

  const isKept = (form) =>
    form.getAttribute("method") === "post" &&
    !form.matches("[autocomplete=off]:not([data-live])") &&
    !form.querySelector("[type=password]");

  function keyOf(form) {
    const kind = "saves" in form.dataset ? "dob-secret" : "dob-draft";
    const subject = form.dataset.saves ?? form.dataset.whole;
    const task = [kind, document.body.dataset.account, location.pathname, form.getAttribute("action"), subject];
    return `${task.join(" ")}${QUERY_MARK}${location.search.slice(1)}`;
  }

  const read = (form) => withStorage(() => JSON.parse(sessionStorage.getItem(keyOf(form))));
  const write = (form, draft) => withStorage(() => sessionStorage.setItem(keyOf(form), JSON.stringify(draft)));
  const forget = (key) => withStorage(() => sessionStorage.removeItem(key));

  function forgetAll(prefix) {
    const keys = withStorage(() => Object.keys(sessionStorage)) ?? [];
    keys.filter((key) => key.startsWith(prefix)).forEach(forget);
  }

  // The same form may have been begun under another query, such as a report before the tally's figures were taken.
  function finish(key) {
    const withoutQuery = key.slice(0, key.lastIndexOf(QUERY_MARK));
    forgetAll(withoutQuery + QUERY_MARK);
  }

  function keptNames(form) {
    const fields = [...form.elements].filter((field) => field.name && !field.matches(`button, ${NEVER_KEPT}`));
    return fields.map((field) => field.name);
  }

  function keep(form, names) {
    const typed = new FormData(form);
    const edited = Object.fromEntries(names.map((name) => [name, typed.getAll(name)]));
    write(form, { ...read(form), ...edited });
  }

  function keepWhole(form) {
    const names = [...new FormData(form).keys()].filter((name) => name !== "csrfmiddlewaretoken");
    forget(keyOf(form));
    keep(form, names);
  }

  // Returns the fields that it changed.
  function restore(form, draft) {
    const changed = [];
    for (const field of form.elements) {
      const values = draft[field.name];
      if (!values || field.matches(`button, ${NEVER_KEPT}`)) continue;
      const isTick = field.matches("[type=checkbox], [type=radio]");
      const property = isTick ? "checked" : "value";
      const wanted = isTick ? values.includes(field.value) : values[0];
      if (field[property] !== wanted) changed.push(field);
      field[property] = wanted;
    }
    return changed;
  }

  const announce = (fields) => fields.forEach((field) => field.dispatchEvent(new Event("input", { bubbles: true })));

  // Some fields are drawn only in answer to another, as a scenario's objectives are.
  function restoreOnceDrawn(form, draft) {
    const absent = Object.fromEntries(Object.entries(draft).filter(([name]) => !form.elements.namedItem(name)));
    document.addEventListener("dob:parts", () => announce(restore(form, absent)), { once: true });
  }

  function showRestoredNotice() {
    document.getElementById("restored").hidden = false;
  }

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (!form || !isKept(form)) return;
    if ("rebuild" in form.dataset) keepWhole(form);
    else if ("whole" in form.dataset) keep(form, keptNames(form));
    else if (!target.matches(NEVER_KEPT)) keep(form, [target.name]);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-discard]")) return;
    for (const form of document.forms) forget(keyOf(form));
    if (target.closest("#restored")) location.reload();
  });

  document.addEventListener("DOMContentLoaded", restoreAll);
  document.addEventListener("dob:page", ({ detail }) => {
    if (detail.sentForm) document.querySelectorAll("[data-rebuild]").forEach(keepWhole);
    else restoreAll();
  });

  async function restoreAll() {
    for (const form of [...document.forms].filter(isKept)) {
      const draft = read(form);
      if (!draft) continue;
      if ("rebuild" in form.dataset) {
        await forms.rebuild(form, draft);
        if (!form.isConnected) showRestoredNotice();
        continue;
      }
      const changed = restore(form, draft);
      announce(changed);
      if (changed.length) restoreOnceDrawn(form, draft);
      if (changed.length && !("saves" in form.dataset)) showRestoredNotice();
    }
  }

  return { keyOf, forget, finish, forgetSecrets: () => forgetAll("dob-secret") };
})();
