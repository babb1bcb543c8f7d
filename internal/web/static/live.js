// Keeps the elements marked data-live up to date, by fetching the page again, and says so when it cannot.

const pause = 1500;
// The site needs 4 s to find that Postgres is away. A longer silence is its own.
const overdue = 5000;
const giveUp = 15000;

const source = new URL(location);
source.searchParams.delete("wait");
let updatedAt = new Date();

// A reload or a copied link should not repeat what a button did.
if (source.searchParams.has("done")) {
  const address = new URL(location);
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

// Elements are patched only into their like, so that a click or a selection never lands on something else.
const likeness = (node) => ["id", "class", "action", "href", "data-key"].map((name) => node.getAttribute?.(name)).join() + node.nodeName;

// patch changes only what differs, which keeps the selection, the focus and a button that is being pressed.
function patch(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  let next = old.firstChild;
  const dropUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    let like = next;
    while (like && likeness(like) !== likeness(child)) like = child instanceof Element ? like.nextSibling : null;
    if (like) {
      dropUpTo(like);
      next = like.nextSibling;
      patch(like, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  dropUpTo(null);
}

// stamp writes a local time as the rest of the site does: 2026-03-01 14:30:02+01:00.
function stamp(time) {
  const east = -time.getTimezoneOffset(); // minutes
  const clock = new Date(time.getTime() + east * 60000).toISOString().slice(0, 19).replace("T", " ");
  const offset = new Date(Math.abs(east) * 60000).toISOString().slice(11, 16);
  return clock + (east === 0 ? "Z" : (east > 0 ? "+" : "-") + offset);
}

// report shows what has stopped the updates. An empty cause hides the notice.
function report(cause) {
  const notice = document.getElementById("stale");
  const text = cause && `${cause}. This page was last updated at ${stamp(updatedAt)}, and keeps trying.`;
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !cause;
}

async function update() {
  const response = await fetch(source, { signal: AbortSignal.timeout(giveUp) });
  // The batch was pruned, or the login has ended: the page itself says so best.
  if (response.status === 401 || response.status === 404) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return report(page.getElementById("problem")?.textContent ?? `The site answers with status ${response.status}`);
  // A parsed document has no scripting, so it would show these.
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  for (const old of document.querySelectorAll("[data-live]")) patch(old, page.getElementById(old.id) ?? old);
  updatedAt = new Date();
  report("");
  document.dispatchEvent(new Event("updated"));
}

async function follow() {
  if (!document.hidden) {
    const silent = () => report("puzzleq serve is not answering");
    const watchdog = setTimeout(silent, overdue);
    await update().catch(silent);
    clearTimeout(watchdog);
  }
  if (document.querySelector("[data-live]")) afterPause(follow);
}

// afterOutage takes a step once the site can give a page again, so that no word of the outage outlasts it.
export function afterOutage(step, page = "/") {
  afterPause(async () => {
    const response = await fetch(page, { method: "HEAD", signal: AbortSignal.timeout(giveUp) }).catch(() => null);
    if (response && response.status < 502) step();
    else afterOutage(step, page);
  });
}

// afterPause does not wait once a hidden tab is shown, since its figures are old.
function afterPause(step) {
  const run = () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", run);
    step();
  };
  const timer = setTimeout(run, pause);
  document.addEventListener("visibilitychange", run);
}

// A button's request is not repeated by itself, so its page only changes its words.
function sayItIsOver() {
  document.getElementById("over").hidden = false;
  document.getElementById("explanation").remove();
  document.title = "puzzleq";
}

if (document.querySelector("[data-recovers]")) afterOutage(() => location.reload(), source);
else if (document.getElementById("over")) afterOutage(sayItIsOver);
else if (document.querySelector("[data-live]")) afterPause(follow);
