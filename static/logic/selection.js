// Which of the roster's checkboxes a key or a press picks.

// Returns the box after the last that is ticked, going round to the first.
export function afterTheTicked(boxes) {
  const last = boxes.map((box) => box.checked).lastIndexOf(true);
  return boxes[(last + 1) % boxes.length];
}

// "Select all" picks everyone who is up, as a fireball needs. A second press leaves only those who can still act.
export function wholeGroup(up, ready) {
  const someAreNotReady = ready.length > 0 && ready.length < up.length;
  if (!someAreNotReady) return { boxes: up, hint: "" };
  if (up.every((box) => box.checked)) return { boxes: ready, hint: "" };
  return { boxes: up, hint: `All ${up.length} are picked. Press again for the ${ready.length} who can act.` };
}
