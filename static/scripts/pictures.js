// Shrinks and previews chosen pictures before they are sent, where the browser can, and shows how the sending goes.
(() => {
  const SHRINKABLE = /^image\/(jpeg|png|webp|hei[cf])$/;
  const QUALITY = 0.92;
  const TOO_LARGE = "That picture is larger than the limit of 20 MB. Choose a smaller copy.";
  const TOO_LARGE_TOGETHER = "Together, those pictures are larger than the limit of 20 MB. Choose fewer at a time.";
  const PREVIEW_SIDE = 200;
  const SMALL_PREVIEW_SIDE = 88;
  const FIELD = "input[data-longest-side]";
  // By form, the shrinking that is under way.
  const preparing = new WeakMap();

  const nameOf = (input) => (input.files.length > 1 ? "the pictures" : "the picture");

  // With no `fraction` the bar shows that something is going on, and not how far it has got.
  function show(input, words, fraction) {
    const panel = input.parentElement.querySelector("[data-picture-progress]");
    const status = panel.querySelector("p");
    const bar = panel.querySelector("progress");
    panel.hidden = !words;
    if (status.textContent !== words) status.textContent = words;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  function draw(bitmap, canvas, longestSide) {
    const scale = Math.min(longestSide / Math.max(bitmap.width, bitmap.height), 1);
    canvas.width = Math.round(bitmap.width * scale);
    canvas.height = Math.round(bitmap.height * scale);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  }

  async function shrunk(file, bitmap, longestSide) {
    // One that was shrunk before a refusal must stay the same, so that the site knows it again.
    if (file.type === "image/jpeg" && Math.max(bitmap.width, bitmap.height) <= longestSide) return file;
    const canvas = document.createElement("canvas");
    draw(bitmap, canvas, longestSide);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    return blob.size < file.size ? new File([blob], file.name, { type: blob.type }) : file;
  }

  function previewOf(file, bitmap, longestSide) {
    const canvas = document.createElement("canvas");
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `You chose ${file.name}`);
    draw(bitmap, canvas, longestSide);
    return canvas;
  }

  // If the browser cannot read the picture, it has no preview, and the site shrinks it instead.
  async function readied(file, longestSide, previewSide) {
    if (!SHRINKABLE.test(file.type)) return { file };
    let bitmap;
    try {
      // A browser that cannot turn it upright does not know this value, and throws.
      bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
      return { file: await shrunk(file, bitmap, longestSide), preview: previewOf(file, bitmap, previewSide) };
    } catch {
      return { file };
    } finally {
      bitmap?.close();
    }
  }

  // One at a time, since a phone has the memory for no more. It gives up if others are chosen meanwhile.
  async function shrinkChosen(input, previews) {
    const chosen = [...input.files];
    const previewSide = chosen.length > 1 ? SMALL_PREVIEW_SIDE : PREVIEW_SIDE;
    const ready = new DataTransfer();
    for (const original of chosen) {
      const { file, preview } = await readied(original, input.dataset.longestSide, previewSide);
      if (input.files[0] !== chosen[0]) return;
      ready.items.add(file);
      if (preview) previews.append(preview, " ");
    }
    input.files = ready.files;
  }

  function tooMany({ files, dataset: { mostFiles } }) {
    return files.length > mostFiles ? `You chose ${files.length} pictures. Choose up to ${mostFiles} at a time.` : "";
  }

  function tooLarge({ files, dataset: { mostBytes } }) {
    const size = [...files].reduce((sum, file) => sum + file.size, 0);
    if (size <= mostBytes) return "";
    return files.length > 1 ? TOO_LARGE_TOGETHER : TOO_LARGE;
  }

  async function prepare(input) {
    const previews = input.parentElement.querySelector("[data-previews]");
    previews.replaceChildren();
    input.setCustomValidity("");
    if (input.files.length && !tooMany(input)) {
      show(input, `Getting ${nameOf(input)} ready…`);
      // An old browser cannot change what was chosen, and sends it as it is.
      await shrinkChosen(input, previews).catch(() => {});
    }
  }

  function finishPreparing(input) {
    preparing.delete(input.form);
    show(input, "");
    input.setCustomValidity(tooMany(input) || tooLarge(input));
    if (input.validity.customError) input.reportValidity();
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(FIELD)) return;
    const work = prepare(target).finally(() => preparing.get(target.form) === work && finishPreparing(target));
    preparing.set(target.form, work);
  });

  // This comes before forms.js, so that a quick press waits for the smaller picture.
  function holdUntilPrepared(event) {
    const { target: form, submitter } = event;
    if (!preparing.has(form)) return;
    event.preventDefault();
    preparing.get(form).then(() => form.requestSubmit(submitter));
  }
  document.addEventListener("submit", holdUntilPrepared, { capture: true });

  document.addEventListener("dob:upload", ({ detail: { fraction, isOver } }) => {
    for (const input of document.querySelectorAll(FIELD)) {
      if (isOver || !input.files.length) show(input, "");
      else if (fraction < 1) show(input, `Sending ${nameOf(input)}…`, fraction);
      else show(input, `Sent. The site is reading ${nameOf(input)}…`);
    }
  });
})();
