import assert from "node:assert/strict";
import { test } from "node:test";
import { fitToWidth } from "../../static/tv.js";

test("type is a share of the screen's width", () => {
  assert.deepEqual(fitToWidth([1.5, 4], 2000), { fontSize: 30, columns: 4 });
});

test("a narrow screen keeps readable type, and has fewer columns but never none", () => {
  assert.deepEqual(fitToWidth([1.5, 4], 600), { fontSize: 14, columns: 2 });
  assert.deepEqual(fitToWidth([1.5, 4], 200), { fontSize: 14, columns: 1 });
});
