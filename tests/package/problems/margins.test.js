// A guess must not pass for an answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ids, typed } from "./book.js";
import { companion } from "./cases.js";

const GUESSES = 60;
const MOST_ACCEPTED = 0.4;
const positions = Array.from({ length: GUESSES }, (_, index) => (index + 0.5) / GUESSES);
const SPREADS = {
  evenly: positions.map((position) => 0.5 + 1.5 * position),
  "by ratio": positions.map((position) => 0.5 * 4 ** position),
};

async function shareAccepted(id, part, factors) {
  let accepted = 0;
  for (const factor of factors) {
    const { verdict } = await companion.check(id, part.id, typed(part.value * factor, part.unit));
    if (verdict === "right") accepted += 1;
  }
  return accepted / factors.length;
}

for (const id of ids) {
  test(`${id} accepts under 40% of the guesses within a factor of 2`, async () => {
    const { parts } = await companion.solve(id);
    // With one right value, a margin of 10% takes 15% of them.
    for (const part of parts.filter(
      ({ kind, alternatives, book }) => kind === "quantity" && alternatives.length + Number(Boolean(book)) > 1,
    )) {
      for (const [spread, factors] of Object.entries(SPREADS)) {
        const share = await shareAccepted(id, part, factors);
        assert.ok(share < MOST_ACCEPTED, `${part.id} accepts ${Math.round(100 * share)}%, spread ${spread}`);
      }
    }
  });
}
