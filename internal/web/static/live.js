// Keeps the elements marked data-live up to date, by fetching the page again.
"use strict";

const pause = 1500;

// A reload or a copied link should not repeat what a button did.
const here = new URL(location);
if (document.getElementById("feedback")) {
  here.searchParams.delete("queued");
  here.searchParams.delete("cancelled");
  history.replaceState(null, "", here);
}

// Replacing a button between its press and release would swallow the click.
let pressed = false;
addEventListener("pointerdown", () => (pressed = true));
for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, () => (pressed = false));

const target = (element) => element.href ?? element.form?.action;

function replace(old, fresh) {
  if (!fresh || old.isEqualNode(fresh) || pressed || !getSelection().isCollapsed) return;
  const controls = (root, like) => [...root.querySelectorAll("a, button")].filter((c) => target(c) === target(like));
  const focused = document.activeElement;
  const position = controls(old, focused).indexOf(focused);
  old.replaceWith(fresh);
  controls(fresh, focused)[position]?.focus({ preventScroll: true });
}

async function refresh() {
  const regions = document.querySelectorAll("[data-live]");
  if (regions.length === 0) return;
  if (!document.hidden) {
    const stale = document.getElementById("stale");
    try {
      const response = await fetch(here);
      // The batch was pruned, or the login has ended: the page itself says so best.
      if (response.status === 401 || response.status === 404) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      // A parsed document has no scripting, so it would show these.
      for (const fallback of [page, document].flatMap((d) => [...d.querySelectorAll("noscript")])) fallback.remove();
      for (const old of regions) replace(old, page.getElementById(old.id));
      stale.hidden = true;
    } catch {
      stale.hidden = false;
    }
  }
  setTimeout(refresh, pause);
}

setTimeout(refresh, pause);
