// Shrinks and previews a chosen picture before it is sent, where the browser can, and shows how the sending goes.
(() => {
  const SHRINKABLE = /^image\/(jpeg|png|webp|hei[cf])$/;
  const QUALITY = 0.92;
  const TOO_LARGE = "That picture is larger than the limit of 20 MB. Choose a smaller copy.";
  const PREVIEW_SIDE = 200;
  const FIELD = "input[data-longest-side]";
  // By form, the shrinking that is under way.
  const preparing = new WeakMap();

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
    const canvas = document.createElement("canvas");
    draw(bitmap, canvas, longestSide);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    return blob.size < file.size ? new File([blob], file.name, { type: blob.type }) : file;
  }

  async function shrinkChosen(input, preview) {
    const [chosen] = input.files;
    // A browser that cannot turn it upright does not know this value, and throws.
    const bitmap = await createImageBitmap(chosen, { imageOrientation: "from-image" });
    try {
      const files = new DataTransfer();
      files.items.add(await shrunk(chosen, bitmap, input.dataset.longestSide));
      if (input.files[0] !== chosen) return;
      input.files = files.files;
      draw(bitmap, preview, PREVIEW_SIDE);
      preview.hidden = false;
    } finally {
      bitmap.close();
    }
  }

  async function prepare(input) {
    const [chosen] = input.files;
    const preview = input.parentElement.querySelector("canvas");
    preview.hidden = true;
    input.setCustomValidity("");
    if (!chosen) return;
    show(input, "Getting the picture ready…");
    try {
      if (SHRINKABLE.test(chosen.type)) await shrinkChosen(input, preview);
    } catch {
      // The site will shrink it instead.
    }
    show(input, "");
    if (input.files[0]?.size > input.dataset.mostBytes) {
      input.setCustomValidity(TOO_LARGE);
      input.reportValidity();
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(FIELD)) return;
    const work = prepare(target).finally(() => preparing.get(target.form) === work && preparing.delete(target.form));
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
      else if (fraction < 1) show(input, "Sending the picture…", fraction);
      else show(input, "The picture has been sent. The site is reading it…");
    }
  });
})();
