// Adds up an army's points from its fields while the site's answer is on its way, or when there is no signal.
(() => {
  const FRACTIONS = { 25: "¼", 50: "½", 75: "¾" };

  // Points are hundredths, written as campaigns/rules/points.py writes them.
  function formatPoints(points) {
    const fraction = FRACTIONS[points % 100];
    if (!fraction) return String(points / 100);
    const whole = Math.floor(points / 100);
    return whole ? `${whole}${fraction}` : fraction;
  }

  function addUp() {
    const total = document.querySelector("[data-total]");
    if (!total) return;
    let points = Number(total.dataset.total);
    for (const row of document.querySelectorAll("[data-cost]")) {
      const stands = row.querySelector("input").value;
      if (/^\d{1,3}$/.test(stands)) points += Number(stands) * Number(row.dataset.cost);
    }
    total.textContent = formatPoints(points);
    document.querySelector("#summary progress").value = points;
  }

  document.addEventListener("input", addUp);
  document.addEventListener("dob:parts", addUp);
})();
