// Moves the drawing of a file's page without leaving the page.
//
// The server draws every window. A gesture changes the wanted window at once, and the
// image at hand is shifted and scaled to match, until the viewer for that window has come.
import { followGestures } from "./gestures.js";
import { afterOutage } from "./live.js";

// Safari refuses more than 100 changes of address in 10 s.
const addressDelay = 110;

const clamp = (n, low, high) => Math.max(low, Math.min(n, high));

// Here a window counts from 0, and may hold fractions of cells.
function parseWindow(text) {
  const [x, y, width, height] = text.split(/[,x]/).map(Number);
  return { x: x - 1, y: y - 1, width, height };
}

function formatWindow({ x, y, width, height }) {
  return `${Math.round(x) + 1},${Math.round(y) + 1},${Math.round(width)}x${Math.round(height)}`;
}

// The overview's address names the file's version, the case and the pair.
const subjectOf = (viewer) => viewer?.querySelector("[name=overview]")?.getAttribute("src");

// An Outage ends by itself.
class Outage extends Error {}

// Returns the viewer that a page about the same subject has, with its image ready to show.
async function fetchViewer(url, subject) {
  const response = await fetch(`/file/viewer${url.search}`).catch(() => {
    throw new Outage("The server is not answering.");
  });
  if (response.status === 401) throw new Error("Your login has ended.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new (response.status === 503 ? Outage : Error)(`${page.querySelector("h1")?.textContent ?? `Status ${response.status}`}.`);
  const fresh = page.querySelector("grid-viewer");
  if (subjectOf(fresh) !== subject) throw new Error(fresh?.querySelector(".failure")?.textContent || "The file has changed.");
  await document.adoptNode(fresh).querySelector(".sheet img").decode().catch(() => {
    throw new Error("The image did not arrive.");
  });
  return fresh;
}

class GridViewer extends HTMLElement {
  #grid;
  #wanted;
  #addressTimer;
  #next = null; // the address to fetch when the present fetch has ended

  connectedCallback() {
    if (new URLSearchParams(location.search).has("shown")) this.#setAddress();
    const stage = this.querySelector(".movable .stage");
    if (!stage || this.#grid) return;
    this.#grid = { ...parseWindow(stage.dataset.grid), minSide: Number(stage.dataset.minSide) };
    this.#wanted = this.#shown;
    followGestures(stage, this.querySelector(".pane"), this);

    // The site would drop a window that is left from another case or pair. This shows that, and lets the same one be typed again.
    this.querySelector(".controls").addEventListener("input", ({ target }) => {
      const { window: field, shown } = target.form.elements;
      if (target !== field && field.value === field.defaultValue) field.value = shown.value = "";
    });
    this.querySelector(".moves").addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      // The address of a zoom would lag behind quick clicks.
      if (link.dataset.scale) this.zoom(Number(link.dataset.scale));
      else this.#want(parseWindow(new URL(link.href).searchParams.get("window")));
    });
    this.querySelector(".overview").addEventListener("submit", (event) => {
      event.preventDefault();
      const [url, fields] = [this.#wantedAddress, new FormData(event.target, event.submitter)];
      for (const name of ["overview.x", "overview.y"]) url.searchParams.set(name, fields.get(name));
      this.#load(url);
    });
  }

  // Moves by shares of the window's size.
  pan(right, down) {
    const { x, y, width, height } = this.#wanted;
    this.#want({ x: x + right * width, y: y + down * height, width, height });
  }

  // Scales the window around a place in it, as Chart.Zoomed does, and reports whether there was room to.
  zoom(scale, around = { x: 0.5, y: 0.5 }) {
    const old = this.#wanted;
    const oldSide = Math.max(old.width, old.height);
    const side = Math.max(oldSide * scale, Math.min(oldSide, this.#grid.minSide));
    const [width, height] = [Math.min(side, this.#grid.width), Math.min(side, this.#grid.height)];
    const [right, down] = [clamp(around.x, 0, 1), clamp(around.y, 0, 1)];
    this.#want({ x: old.x + right * (old.width - width), y: old.y + down * (old.height - height), width, height });
    return width !== old.width || height !== old.height;
  }

  get #shown() {
    return parseWindow(this.querySelector(".sheet").dataset.window);
  }

  #want({ x, y, width, height }) {
    const before = formatWindow(this.#wanted);
    const within = (start, size, total) => clamp(start, 0, total - Math.max(size, Math.round(size)));
    this.#wanted = { x: within(x, width, this.#grid.width), y: within(y, height, this.#grid.height), width, height };
    this.#shift();
    if (formatWindow(this.#wanted) !== before) this.#load(this.#wantedAddress);
  }

  get #wantedAddress() {
    const url = new URL(this.dataset.here, location);
    url.searchParams.set("window", formatWindow(this.#wanted));
    return url;
  }

  // Lays the image at hand where it belongs in the wanted window.
  #shift() {
    const [from, to] = [this.#shown, parseWindow(formatWindow(this.#wanted))];
    const moving = formatWindow(from) !== formatWindow(to);
    this.querySelector(".pane").classList.toggle("moving", moving);
    this.querySelector(".sheet").style.transform = !moving ? "" :
      `translate(${(100 * (from.x - to.x)) / to.width}%, ${(100 * (from.y - to.y)) / to.height}%) ` +
      `scale(${from.width / to.width}, ${from.height / to.height})`;
  }

  // Fetches one page at a time, and skips those that a later wish has overtaken.
  async #load(url) {
    this.#next = url;
    if (this.ariaBusy) return;
    this.ariaBusy = "true";
    const failure = this.querySelector(".failure");
    while (this.#next) {
      const current = this.#next;
      this.#next = null;
      try {
        this.#take(await fetchViewer(current, subjectOf(this)));
        failure.hidden = true;
      } catch (error) {
        const reload = Object.assign(document.createElement("a"), { href: current, textContent: "Reload" });
        failure.replaceChildren(`Cannot draw this part. ${error.message} `, reload);
        failure.hidden = false;
        if (error instanceof Outage) afterOutage(() => reload.isConnected && (failure.hidden = true));
      }
      // A click on the overview leaves the window to the server, and a failure leaves the old one.
      if (!this.#next && formatWindow(this.#wanted) !== formatWindow(this.#shown)) this.#wanted = this.#shown;
      this.#shift();
    }
    this.#setAddress();
    this.ariaBusy = null;
  }

  // Takes over what depends on the window. Whatever can have the focus or a pointer stays.
  #take(fresh) {
    const pairs = (selector) => {
      const others = fresh.querySelectorAll(selector);
      return [...this.querySelectorAll(selector)].map((old, i) => [old, others[i]]);
    };
    for (const [old, part] of pairs(".sheet, .numbers, .frame, .legend")) old.replaceWith(part);
    for (const [old, part] of pairs(".notes")) old.textContent = part.textContent;
    for (const [old, part] of pairs(".moves a")) Object.assign(old, { href: part.getAttribute("href"), ariaDisabled: part.ariaDisabled });
    for (const [old, part] of pairs("[name=window], [name=shown]")) Object.assign(old, { defaultValue: part.value, value: part.value, ariaInvalid: null });
    this.querySelector(".bad-window")?.remove();
    this.dataset.here = fresh.dataset.here;
  }

  #setAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(history.state, "", this.dataset.here), addressDelay);
  }
}

customElements.define("grid-viewer", GridViewer);
