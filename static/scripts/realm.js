// The map's page: the slider that plays the season through, and zooming and printing.
(() => {
  const STEP_MS = 1600;
  const FADE_MS = 500;
  const byId = (id) => document.getElementById(id);
  const frame = byId("realm-frame");
  if (!frame) return;

  byId("realm-print").addEventListener("click", () => print());
  byId("realm-zoom").addEventListener("change", () => {
    frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
  });

  const slider = byId("season-round");
  if (!slider) return;
  const play = byId("season-play");
  let shownRound = slider.value;
  let request = null;
  let timer = null;
  let playing = false;

  function fadeTo(picture) {
    const old = byId("realm-picture");
    old.removeAttribute("id");
    old.inert = true;
    frame.prepend(picture);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return old.remove();
    old.animate({ opacity: [1, 0] }, { duration: FADE_MS, fill: "forwards" }).onfinish = () => old.remove();
  }

  function adopt(page, round) {
    const picture = page.getElementById("realm-picture");
    // An error page, or the sign-in page, must leave the map as it is.
    if (!picture) throw new Error("The answer has no map.");
    fadeTo(picture);
    for (const part of document.querySelectorAll("[data-of-round]")) {
      part.replaceChildren(...page.getElementById(part.id).childNodes);
    }
    byId("no-such-round")?.remove();
    slider.max = page.getElementById("season-round").max;
    slider.setAttribute("aria-valuetext", byId("realm-when").textContent);
    shownRound = round;
    history.replaceState(history.state, "", `?round=${round}`);
  }

  // Resolves to whether the round is now shown. A later call overtakes an earlier one.
  async function show(round) {
    request?.abort();
    const { signal } = (request = new AbortController());
    slider.value = round;
    try {
      const answer = await fetch(`?round=${round}`, { signal });
      adopt(new DOMParser().parseFromString(await answer.text(), "text/html"), round);
      byId("season-failed").hidden = true;
      return true;
    } catch {
      if (!signal.aborted) {
        byId("season-failed").hidden = false;
        slider.value = shownRound;
        setPlaying(false);
      }
      return false;
    }
  }

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    clearTimeout(timer);
  }

  async function playFrom(round) {
    if (!(await show(round)) || !playing) return;
    if (round >= Number(slider.max)) setPlaying(false);
    else timer = setTimeout(playFrom, STEP_MS, round + 1);
  }

  play.addEventListener("click", () => {
    setPlaying(!playing);
    if (playing) playFrom(slider.value === slider.max ? 0 : Number(slider.value) + 1);
  });
  slider.addEventListener("input", () => {
    setPlaying(false);
    show(slider.value);
  });
})();
