// Choosing who acts, and on whom, in the roster.
import { all, focusPanel, one, preview, roster } from "./regions.js";

// Until the DM aims by hand, the target is only a proposal, and the first one ticked replaces it.
let aimedByHand = false;

export function forgetAim() {
  aimedByHand = false;
}

function tickOnly(name, boxes) {
  for (const box of all(`[name=${name}]`, roster)) box.checked = boxes.includes(box);
}

function picked() {
  one("#panel [name=anyway]")?.remove();
  preview();
}

// The action, its modifier and its weapon were meant for the last selection, not for this one.
function startAfresh(boxes) {
  tickOnly("by", boxes);
  tickOnly("target", []);
  aimedByHand = false;
  for (const field of all("#action :is([name=action], [data-preview])")) {
    if (field.matches("select")) field.disabled = true;
    else if (field.matches("[type=radio], [type=checkbox]")) field.checked = false;
    else field.value = "";
  }
}

function pickByName(row, event) {
  const selectedSide = one("[name=by]:checked", roster)?.closest(".side");
  const target = one("[name=target]", row);
  const soleTarget = target.checked && all("[name=target]:checked", roster).length === 1;
  if (!selectedSide || selectedSide.contains(row)) {
    if (event.shiftKey) one("[name=by]", row).checked ^= true;
    else startAfresh([one("[name=by]", row)]);
  } else if (event.shiftKey) {
    target.checked = !target.checked;
  } else if (soleTarget && aimedByHand) {
    startAfresh([one("[name=by]", row)]);
  } else {
    tickOnly("target", [target]);
    aimedByHand = true;
  }
}

// Those who are ready to act, or failing that everyone up. A second press takes everyone up.
function selectAll(side) {
  const ready = all("[data-ready] [name=by]", side);
  const alreadyDone = ready.every((box) => box.checked);
  const boxes = alreadyDone ? all(".row:not(.down) [name=by]", side) : ready;
  if (one("[name=by]:checked", side)) tickOnly("by", boxes);
  else startAfresh(boxes);
}

roster.addEventListener("click", (event) => {
  const side = event.target.closest(".side");
  const box = event.target;
  if (event.target.closest("[data-select-all]")) {
    selectAll(side);
    focusPanel();
  } else if (event.target.closest("[data-pick]")) {
    pickByName(event.target.closest(".row"), event);
    focusPanel();
  } else if (box.name === "by") {
    // Ticking someone of another side starts afresh. Shift lets allies from two sides act together.
    const elsewhere = all("[name=by]:checked", roster).some((other) => !side.contains(other));
    if (box.checked && elsewhere && !event.shiftKey) startAfresh([box]);
  } else if (box.name === "target") {
    if (!aimedByHand && !event.shiftKey) tickOnly("target", [box]);
    aimedByHand = true;
  } else return;
  picked();
});
