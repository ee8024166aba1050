import assert from "node:assert/strict";
import { test } from "node:test";
import { belongsInBox, caretAfter, editFor, isOurs } from "../../static/logic/keyboard.js";

// Brackets mark the selection, so "1[]5" has a caret between its digits.
function box(marked) {
  return {
    value: marked.replace(/[[\]]/g, ""),
    selectionStart: marked.indexOf("["),
    selectionEnd: marked.indexOf("]") - 1,
  };
}

function textAfter(key, marked) {
  const { value } = box(marked);
  const { text, start, end } = editFor(key, box(marked));
  return value.slice(0, start) + text + value.slice(end);
}

test("typing, editing and undo are ours", () => {
  for (const key of ["g", "7", " ", "Enter", "Tab", "Backspace", "ArrowDown"]) assert.ok(isOurs({ key }), key);
  assert.ok(isOurs({ key: "z", ctrlKey: true }));
  assert.ok(isOurs({ key: "Z", metaKey: true }));
});

test("the browser keeps its own shortcuts", () => {
  assert.ok(!isOurs({ key: "F5" }));
  assert.ok(!isOurs({ key: "r", ctrlKey: true }));
  assert.ok(!isOurs({ key: "ArrowLeft", altKey: true }));
});

test("an empty die box takes only what can start a die or a call", () => {
  for (const key of "1tahm-=") assert.ok(belongsInBox(key, "die", ""), key);
  for (const key of "gun.") assert.ok(!belongsInBox(key, "die", ""), key);
});

test("a die box with something in it takes letters and slashes, but not the overrule key", () => {
  for (const key of "c/") assert.ok(belongsInBox(key, "die", "a"), key);
  for (const key of ".;?!") assert.ok(!belongsInBox(key, "die", "15"), key);
});

test("an initiative box takes no shortcut's key", () => {
  assert.ok(!belongsInBox("a", "initiative", ""));
  assert.ok(!belongsInBox("n", "initiative", "5"));
});

test("punctuation leaves a text box only while it is empty", () => {
  assert.ok(belongsInBox("n", "text", ""));
  assert.ok(!belongsInBox(";", "text", ""));
  assert.ok(belongsInBox("/", "text", "HD 1"));
});

test("the caret moves, and stays within the text", () => {
  assert.equal(caretAfter("ArrowLeft", box("1[]5")), 0);
  assert.equal(caretAfter("ArrowLeft", box("[]15")), 0);
  assert.equal(caretAfter("ArrowRight", box("1[]5")), 2);
  assert.equal(caretAfter("ArrowRight", box("15[]")), 2);
  assert.equal(caretAfter("Home", box("15[]")), 0);
  assert.equal(caretAfter("End", box("[]15")), 2);
  assert.equal(caretAfter("7", box("[]15")), undefined);
});

test("a character goes in at the caret, or in place of the selection", () => {
  assert.equal(textAfter("7", "1[]5"), "175");
  assert.equal(textAfter("7", "[15] 2"), "7 2");
});

test("erasing takes the selection, or else one character", () => {
  assert.equal(textAfter("Backspace", "1[]5"), "5");
  assert.equal(textAfter("Backspace", "[]15"), "15");
  assert.equal(textAfter("Delete", "1[]5"), "1");
  assert.equal(textAfter("Backspace", "15[ 2]"), "15");
  assert.equal(textAfter("Delete", "[15 ]2"), "2");
});

test("a key's name is never typed", () => {
  assert.equal(editFor("ArrowUp", box("15[]")), null);
});
