// What every page gets. It is all convenience: each task also works with links and forms alone.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("focusin", (event) => {
  if (event.target.matches("[data-select]")) event.target.select();
});

// A request that did not get through leaves the page as it is, and says so. Polls fail quietly.
for (const name of ["sendError", "timeout", "responseError", "afterOnLoad"]) {
  document.addEventListener(`htmx:${name}`, ({ detail }) => {
    if (!detail.elt.closest("[data-quiet]")) document.getElementById("unsent").hidden = Boolean(detail.successful);
  });
}

// A page that Back brings out of memory may hold a secret, or be out of date.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
