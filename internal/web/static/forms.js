// Small help for forms, which also work without it.

// The second click of a double click would press the button again, or the one that the next page has in its place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button")) event.preventDefault();
});

// Back shows a page as it was left, with what was typed for the next one. A form should tell what its own page shows.
addEventListener("pageshow", (event) => {
  if (event.persisted) for (const form of document.querySelectorAll("form[autocomplete=off]")) form.reset();
});

const login = document.getElementById("login");
if (login) {
  // A browser does not send the part of a link after #. And a reload should ask anew, not send a wrong token again.
  const action = new URL(login.action);
  const next = new URL(action.searchParams.get("next"), location);
  next.hash ||= location.hash;
  action.searchParams.set("next", next.pathname + next.search + next.hash);
  login.action = action;
  history.replaceState(null, "", next);
  login.addEventListener("input", () => document.getElementById("wrong")?.remove());
}
