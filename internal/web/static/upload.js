// Sends the upload form with a progress bar, and takes files that are dropped anywhere on the page.

const form = document.getElementById("upload");
const [chosen, sending, refusal] = ["chosen", "sending", "refusal"].map((id) => document.getElementById(id));
const [bar, progress, stop] = sending.children;
let request = null; // the upload under way
chosen.required = true; // without a script there is a second field

if (!matchMedia("(pointer: coarse)").matches) document.getElementById("invitation").textContent = "Drop puzzle files or an archive here, or choose them";

// end makes the form ready again, and says why if the upload has failed.
function end(reason) {
  request = null;
  sending.hidden = true;
  refusal.textContent = reason;
  refusal.hidden = !reason;
}

function showProgress({ loaded, total }) {
  bar.max = total;
  bar.value = loaded;
  progress.textContent = loaded < total ? `${Math.floor((100 * loaded) / total)}% sent` : "Storing…";
}

function send() {
  const files = [...chosen.files];
  if (request) return;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > Number(form.dataset.limit)) return end(form.dataset.tooLarge);
  const body = new FormData(form);
  if (files.length > 1) {
    body.delete("file");
    for (const file of files.sort((a, b) => a.name.localeCompare(b.name))) body.append("files", file);
  }
  end("");
  request = new XMLHttpRequest(); // since fetch tells nothing of an upload's progress
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.upload.onprogress = showProgress;
  request.onerror = () => end("The upload broke off. Send it again, and it goes on from there.");
  request.onabort = () => end("The upload was stopped. Send it again, and it goes on from there.");
  request.onload = ({ target }) => {
    if (target.status === 401) return location.reload();
    if (target.status !== 200) return end(target.response?.error ?? `The upload was refused with status ${target.status}.`);
    end("");
    form.reset();
    location.assign(target.getResponseHeader("Location"));
  };
  sending.hidden = false;
  showProgress({ loaded: 0, total: 1 });
  request.send(body);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
stop.addEventListener("click", () => request?.abort());
addEventListener("beforeunload", (event) => request && event.preventDefault());

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  form.classList.add("over");
  form.closest("details")?.toggleAttribute("open", true);
});
addEventListener("dragleave", (event) => event.relatedTarget || form.classList.remove("over"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  form.classList.remove("over");
  if (request) return;
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    return end("A folder cannot be sent as it is. Pack it as a zip or a tar, and drop that.");
  }
  chosen.files = event.dataTransfer.files;
  form.scrollIntoView({ block: "nearest" });
  send();
});
