// What a phone's seat says and picks. Like all of the players' page, it keeps to Safari 15 and Chromium 85.

// "Party: missiles" becomes "Your turn: missiles".
export function yourTurn(whoseTurn) {
  const phase = whoseTurn.split(": ")[1];
  return phase ? `Your turn: ${phase}` : "Your turn";
}

// The first tap replaces what was only proposed. Later ones add a crowd, or take it away again.
export function tickCrowd(boxes, name, { isFirstTap }) {
  const crowd = boxes.filter((box) => box.dataset.of === name);
  if (isFirstTap) {
    for (const box of boxes) box.checked = crowd.includes(box);
    return;
  }
  const wasWhollyTicked = crowd.every((box) => box.checked);
  for (const box of crowd) box.checked = !wasWhollyTicked;
}

// True if a line of the log begins with one of these names, as a whole word.
export function beginsWithName(line, names) {
  return names.some((name) => line.startsWith(`${name} `));
}
