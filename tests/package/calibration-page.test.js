import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CALIBRATION_PAGE, calibrationPage } from "../../scripts/docs/calibration.js";

test("docs/cost-model/calibration.md is current; if not, run npm run docs", () => {
  assert.equal(readFileSync(CALIBRATION_PAGE, "utf8"), calibrationPage());
});
