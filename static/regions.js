// The parts of the DM's table that its scripts share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const panel = one("#panel");
export const roster = one("#roster");
export const dialog = one("#dialog");

export const preview = () => htmx.trigger(document.body, "preview");
export const focusPanel = () => panel.focus({ preventScroll: true });
