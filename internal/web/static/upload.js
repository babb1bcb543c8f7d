// Sends the upload form with a progress bar, and takes files that are dropped anywhere on the page.

import { afterOutage } from "./live.js";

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

// explain shows what the site's own page says of an upload that has led nowhere.
function explain({ status, response }) {
  const reason = [...(response?.getElementById("explanation")?.children ?? [])].map((part) => part.textContent).join(": ");
  end(reason || `The upload was refused with status ${status}.`);
  if (status !== 503) return;
  afterOutage(() => refusal.textContent === reason && end("The site was unavailable during the upload, and is back now. Send the upload again, unless its batch shows that it was stored."));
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
  request.responseType = "document";
  request.upload.onprogress = showProgress;
  request.onerror = () => end("The upload broke off. Send it again.");
  request.onabort = () => end("The upload was stopped.");
  request.onload = ({ target }) => {
    if (target.status === 401) return location.reload();
    // An upload that is stored leads on to its batch.
    if (new URL(target.responseURL).pathname !== "/batch") return explain(target);
    end("");
    form.reset();
    location.assign(target.responseURL);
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
    return end("A folder cannot be uploaded. Make a zip or tar archive of it, and drop that.");
  }
  chosen.files = event.dataTransfer.files;
  form.scrollIntoView({ block: "nearest" });
  send();
});
