import assert from "node:assert/strict";
import { test } from "node:test";
import { afterTheTicked, wholeGroup } from "../../static/logic/selection.js";

// "x.." is three checkboxes with the first ticked.
const checkboxes = (marks) => [...marks].map((mark, place) => ({ place, checked: mark === "x" }));

test("an arrow key goes on from the last who is ticked, and round to the first", () => {
  assert.equal(afterTheTicked(checkboxes("...")).place, 0);
  assert.equal(afterTheTicked(checkboxes("xx.")).place, 2);
  assert.equal(afterTheTicked(checkboxes("x.x")).place, 0);
  assert.equal(afterTheTicked([]), undefined);
});

test("Select all picks everyone who is up, and offers to leave out those who cannot act", () => {
  const up = checkboxes("x..");
  const hint = "All 3 are picked. Press again for the 2 who can act.";
  assert.deepEqual(wholeGroup(up, up.slice(1)), { boxes: up, hint });
});

test("a second press leaves those who can act", () => {
  const up = checkboxes("xxx");
  assert.deepEqual(wholeGroup(up, up.slice(1)), { boxes: up.slice(1), hint: "" });
});

test("a second press changes nothing if all can act, or none", () => {
  const up = checkboxes("xxx");
  assert.deepEqual(wholeGroup(up, up), { boxes: up, hint: "" });
  assert.deepEqual(wholeGroup(up, []), { boxes: up, hint: "" });
});
