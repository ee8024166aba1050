// The parts of the DM's table that its scripts share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const panel = one("#panel");
export const roster = one("#roster");
export const dialog = one("#dialog");

export const preview = () => htmx.trigger(document.body, "preview");
export const focusPanel = () => panel.focus({ preventScroll: true });

const SAID_MS = 6000;

// Beneath whatever the server has just said, and in place of the last thing said here.
export function say(text, { problem = true } = {}) {
  const said = document.createElement("p");
  said.className = problem ? "said problem" : "said";
  said.textContent = text;
  one("#notice .said")?.remove();
  one("#notice").append(said);
  setTimeout(() => said.remove(), SAID_MS);
}
