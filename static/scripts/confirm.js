// Disables Confirm for a moment after a reload. A poll may reload the page just as a player taps where it appears.
document.addEventListener("readystatechange", () => {
  const PAUSE = 1500;
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const buttons = document.querySelector("[data-confirms]");
  if (!wasReloaded || !buttons) return;
  buttons.disabled = true;
  setTimeout(() => (buttons.disabled = false), PAUSE);
}, { once: true });
