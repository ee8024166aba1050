import assert from "node:assert/strict";
import { test } from "node:test";
import { explainFailure, isMoreThanAName, nextSuggestion, steppedModifier } from "../../static/logic/forms.js";

const answer = (status, type, responseText) => ({ status, responseText, getResponseHeader: () => type });

test("a failure is explained in the server's own words", () => {
  const fullDisk = answer(507, "text/plain; charset=utf-8", "The disk is full.");
  assert.equal(explainFailure(fullDisk), "The disk is full. What you typed is still here.");
});

test("a proxy's page and a lost connection both say that Wrastle did not answer", () => {
  assert.match(explainFailure(answer(502, "text/html", "<h1>Bad gateway</h1>")), /^Wrastle did not answer/);
  assert.match(explainFailure(answer(0, null, "")), /^Wrastle did not answer/);
});

test("something deleted is said to be gone", () => {
  assert.match(explainFailure(answer(404, "text/plain", "Not found")), /no longer there/);
});

test("pasted lines, cells and stat lines are more than a name", () => {
  for (const text of ["Orc\nGoblin", "Orc\tchain", "Orc: AC 6, HD 1, hp 5"]) assert.ok(isMoreThanAName(text), text);
});

test("a pasted name stays in the box, even with a count or a line's end", () => {
  for (const text of ["Ogre", "12 orcs", "6 goblins\n"]) assert.ok(!isMoreThanAName(text), text);
});

test("the arrow keys enter the suggestions at either end, and go round", () => {
  assert.equal(nextSuggestion(-1, 1, 3), 0);
  assert.equal(nextSuggestion(-1, -1, 3), 2);
  assert.equal(nextSuggestion(0, 1, 3), 1);
  assert.equal(nextSuggestion(2, 1, 3), 0);
  assert.equal(nextSuggestion(0, -1, 3), 2);
});

test("the modifier steps from what is typed, and is blank at zero", () => {
  assert.equal(steppedModifier("", -1), "-1");
  assert.equal(steppedModifier("+2", 1), "3");
  assert.equal(steppedModifier("-1", 1), "");
  assert.equal(steppedModifier("lots", 1), "1");
});
