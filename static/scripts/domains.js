// Shows the troops of the domain that is chosen, and of no other.
(() => {
  function showChosen() {
    const lists = document.querySelector("[data-troops-for]");
    if (!lists) return;
    const chosen = document.getElementById(lists.dataset.troopsFor).value;
    for (const list of lists.children) {
      const isChosen = list.dataset.key === chosen;
      if (isChosen && list.hidden) list.open = true;
      list.hidden = !isChosen;
    }
  }

  for (const list of document.querySelectorAll("[data-troops-for] > details")) list.hidden = true;
  showChosen();
  document.addEventListener("input", showChosen);
  document.addEventListener("change", showChosen);
  window.addEventListener("pageshow", showChosen);
})();
