// For a page that sends large files: it tells how the sending goes, and keeps the files of a form that is refused.

// Like `fetch`, which cannot tell how much has been sent. answers.js sends files with it.
function fetchWithProgress(url, { method, headers, body }) {
  const tell = (detail) => document.dispatchEvent(new CustomEvent("dob:upload", { detail }));
  const sending = new XMLHttpRequest();
  sending.open(method, url);
  for (const [name, value] of Object.entries(headers)) sending.setRequestHeader(name, value);
  sending.upload.onprogress = ({ loaded, total }) => tell({ fraction: loaded / total });
  tell({ fraction: 0 });
  sending.send(body);
  return new Promise((resolve, reject) => {
    sending.onloadend = () => {
      tell({ isOver: true });
      if (!sending.status) return reject(new Error("There was no answer."));
      resolve({
        ok: sending.status < 400,
        status: sending.status,
        headers: { get: (name) => sending.getResponseHeader(name) },
        text: () => sending.responseText,
      });
    };
  });
}

// The site cannot fill in a file field, so a form that it sends back takes its files from the one that was sent.
document.addEventListener("dob:page", ({ detail: { sentForm } }) => {
  for (const { id, files } of sentForm?.querySelectorAll("[data-keeps]") ?? []) {
    const field = document.getElementById(id);
    if (!field?.matches("[data-keeps]:not([aria-invalid=true])")) continue;
    field.files = files;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
