// What a key means at the DM's table. Nothing in this folder touches the page, so Node can test it.

const EDITING_KEYS = /^(Enter|Escape|Tab|Backspace|Delete|Home|End|Arrow.*)$/;
// A call is a total or a result that is typed in place of a die: "t17", "ac 4", "hit".
const MAY_START_A_CALL = /^[0-9=tham-]$/;

// True unless the key is one of the browser's own shortcuts, which are left to it.
export function isOurs({ key, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return key.toLowerCase() === "z";
  return key.length === 1 || EDITING_KEYS.test(key);
}

// True if a shortcut's key could be part of what is being typed. The box is "initiative", "die" or "text".
export function belongsInBox(key, box, typed) {
  if (box === "initiative") return false;
  if (box === "die" && typed) return !".;?!".includes(key);
  if (box === "die") return MAY_START_A_CALL.test(key);
  return typed !== "" || !"/.;?".includes(key);
}

// Returns where a key moves a text box's caret, or undefined if it is not a key that does.
export function caretAfter(key, { value, selectionStart, selectionEnd }) {
  const carets = {
    ArrowLeft: Math.max(selectionStart - 1, 0),
    ArrowRight: Math.min(selectionEnd + 1, value.length),
    Home: 0,
    End: value.length,
  };
  return carets[key];
}

// Returns the range of a text box that a key replaces and the text that it puts there, or null if it types nothing.
export function editFor(key, { selectionStart: start, selectionEnd: end }) {
  if (key.length === 1) return { text: key, start, end };
  if (key !== "Backspace" && key !== "Delete") return null;
  if (start !== end) return { text: "", start, end };
  if (key === "Backspace") return { text: "", start: Math.max(start - 1, 0), end };
  return { text: "", start, end: end + 1 };
}
