import assert from "node:assert/strict";
import { test } from "node:test";
import { beginsWithName, tickCrowd, yourTurn } from "../../static/logic/seat.js";

// The marks are the checkboxes of two orcs and an ogre, with "x" for a tick.
function afterTappingOrcs(marks, isFirstTap) {
  const boxes = ["Orcs", "Orcs", "Ogres"].map((of, place) => ({ dataset: { of }, checked: marks[place] === "x" }));
  tickCrowd(boxes, "Orcs", { isFirstTap });
  return boxes.map((box) => (box.checked ? "x" : ".")).join("");
}

test("the player's own turn keeps the name of its phase", () => {
  assert.equal(yourTurn("Party"), "Your turn");
  assert.equal(yourTurn("Party: missiles"), "Your turn: missiles");
});

test("the first tap on a crowd replaces what was proposed", () => {
  assert.equal(afterTappingOrcs("..x", true), "xx.");
  assert.equal(afterTappingOrcs("xxx", true), "xx.");
});

test("a later tap adds the crowd, or takes it away", () => {
  assert.equal(afterTappingOrcs("x.x", false), "xxx");
  assert.equal(afterTappingOrcs("xxx", false), "..x");
});

test("a roll is the player's own only if it begins with their whole name", () => {
  assert.ok(beginsWithName("Pip hits Orc 1", ["Mae", "Pip"]));
  assert.ok(!beginsWithName("Pippa hits Orc 1", ["Pip"]));
  assert.ok(!beginsWithName("Orc 1 hits Pip for 3", ["Pip"]));
});
