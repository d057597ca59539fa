// Shows how the sending of an exported campaign goes, which with photos can take minutes.
document.addEventListener("dob:upload", ({ detail: { fraction, isOver } }) => {
  const panel = document.getElementById("sending");
  const status = panel.querySelector("p");
  const words = fraction < 1 ? "Sending the file…" : "The file has been sent. The site is checking it…";
  panel.hidden = Boolean(isOver);
  if (isOver) return;
  if (status.textContent !== words) status.textContent = words;
  panel.querySelector("progress").value = fraction;
});

// The site hangs up on a file that is too large, which would look like a lost signal.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const limit = document.getElementById("sending").dataset.mostBytes;
  const isTooLarge = target.files[0]?.size > limit;
  target.setCustomValidity(isTooLarge ? "That file is too large for this site. Ask whoever runs it for more room." : "");
  if (isTooLarge) target.reportValidity();
});
