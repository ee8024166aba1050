// What the DM's forms make of typing, and of a failed request.

const UNANSWERED = "Wrastle did not answer. Check that it is running, then try again.";
const GONE = "That is no longer there. It may have been deleted.";

// Only plain text is the server's own explanation. Anything else may be a proxy's whole page.
export function explainFailure(xhr) {
  if (xhr.status === 404) return GONE;
  const isPlainText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const said = isPlainText ? xhr.responseText : "";
  return `${said || UNANSWERED} What you typed is still here.`;
}

// True if a paste has several lines or cells, or the three digits that even a short stat line has.
export function isMoreThanAName(text) {
  return /[\n\t]|\d.*\d.*\d/.test(text.trim());
}

// Returns the place of the suggestion that an arrow key moves to. `current` is -1 while none is chosen.
export function nextSuggestion(current, step, count) {
  if (current < 0) return step > 0 ? 0 : count - 1;
  return (current + step + count) % count;
}

// Returns what the modifier's box holds after a press of + or −. Zero shows as the box's placeholder.
export function steppedModifier(typed, step) {
  const modifier = (parseInt(typed, 10) || 0) + step;
  return modifier === 0 ? "" : String(modifier);
}

// crypto.randomUUID is missing on a page that came over plain HTTP.
export function freshToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
