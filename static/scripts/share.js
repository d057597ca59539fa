// Works the buttons of {% share %}. It listens on the document, so a box that is drawn later needs no setting up.
(() => {
  const SAY_FOR = 6000;
  const GIVE_UP_AFTER = 30000;
  const timers = new WeakMap();
  // Pictures that have been asked for, by their link.
  const pictures = new WeakMap();
  let isSheetOpen = false;

  const fieldOf = (box) => box.querySelector("input, textarea");

  function say(box, words, { isBrief = false } = {}) {
    const status = box.querySelector("[role=status]");
    status.textContent = words;
    clearTimeout(timers.get(box));
    if (isBrief) timers.set(box, setTimeout(() => (status.textContent = ""), SAY_FOR));
  }

  // A site on plain HTTP has no clipboard API, but may still copy what is selected.
  function copyBySelecting(field) {
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }

  async function copyText(field) {
    if (!navigator.clipboard) return copyBySelecting(field);
    try {
      await navigator.clipboard.writeText(field.value);
      return true;
    } catch {
      return copyBySelecting(field);
    }
  }

  async function copy(box) {
    if (!(await copyText(fieldOf(box)))) return say(box, "This browser would not copy it. It is selected: copy it by hand.");
    box.querySelector("[data-share-by=copy]").focus({ preventScroll: true });
    say(box, "Copied. Now paste it.", { isBrief: true });
  }

  // Closing the sheet without choosing is no failure, and nor is a second tap while it opens.
  async function openSheet(content) {
    if (isSheetOpen) return;
    isSheetOpen = true;
    try {
      await navigator.share(content);
    } catch (error) {
      if (error.name !== "AbortError") throw error;
    } finally {
      isSheetOpen = false;
    }
  }

  // A text carries its link inside it, since some apps take only one of the two when given both.
  function sheet(box) {
    const field = fieldOf(box);
    const isAddress = /^https?:\S+$/.test(field.value);
    say(box, "");
    return openSheet(isAddress ? { url: field.value } : { text: field.value }).catch(() => copy(box));
  }

  async function fetchPicture(link) {
    const response = await fetch(link.href, { signal: AbortSignal.timeout?.(GIVE_UP_AFTER) });
    const blob = await response.blob();
    if (!response.ok || !blob.type.startsWith("image/")) throw new Error("Not a picture");
    return new File([blob], link.download, { type: blob.type });
  }

  async function picture(box) {
    const link = box.querySelector("a[download]");
    const wasAskedFor = pictures.has(link);
    if (!wasAskedFor) pictures.set(link, fetchPicture(link));
    say(box, "Getting the picture…");
    const file = await pictures.get(link).catch(() => null);
    if (!file) {
      pictures.delete(link);
      return say(box, "The picture did not arrive. Try again.");
    }
    say(box, "");
    try {
      await openSheet({ files: [file] });
    } catch {
      // A sheet opens only just after a tap, and a slow picture can miss that moment.
      say(box, wasAskedFor ? "It could not be shared. Save it instead." : "The picture is ready. Press again to share it.");
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-share-by]");
    if (button) ({ sheet, copy, picture })[button.dataset.shareBy](button.closest("[data-share]"));
  });

  const { classList } = document.documentElement;
  const sample = new File([""], "sample.png", { type: "image/png" });
  classList.toggle("has-share-sheet", Boolean(navigator.share));
  classList.toggle("has-file-sheet", Boolean(navigator.canShare?.({ files: [sample] })));
})();
