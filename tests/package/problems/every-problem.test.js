// What must hold of every problem, whatever it asks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { load } from "../../../dist/index.js";

const companion = await load();
const readJson = (path) => JSON.parse(readFileSync(new URL(`../../../worked_problems/${path}`, import.meta.url)));
const followsSchema = new Ajv({ allowUnionTypes: true }).compile(readJson("problem.schema.json"));

async function assertOwnAnswersAreRight(id, givens) {
  const { parts } = await companion.solve(id, givens);
  for (const part of parts.filter(({ value }) => value !== null)) {
    const accepted = part.kind === "formula" ? part.alternatives.filter(({ ruled_out }) => !ruled_out) : [];
    const shown = [part, ...accepted].map(({ text }) => text);
    for (const text of shown) {
      const { verdict, message } = await companion.check(id, part.id, text, givens);
      assert.equal(verdict, "right", `${part.id} at ${JSON.stringify(givens)}: "${text}": ${message}`);
    }
  }
}

function otherValues({ kind, value, range, options }) {
  if (kind !== "number") return options.map((option) => option.id);
  return [...range, ...[1 / 1024, 1 / 16, 1 / 2, 2, 3, 16, 1024].map((factor) => value * factor)];
}

for (const { id } of await companion.problems()) {
  test(`${id} follows the schema, and shows working for each answer`, async () => {
    assert.ok(followsSchema(readJson(`${id.replace(".", "/")}.json`)), JSON.stringify(followsSchema.errors?.at(-1)));
    for (const part of (await companion.solve(id)).parts) {
      if (part.kind !== "plot" && part.kind !== "hands-on") assert.match(part.working, /^<math/, part.id);
    }
    await assertOwnAnswersAreRight(id);
  });

  test(`${id} gives finite answers or a clear refusal at any one given`, async () => {
    for (const given of (await companion.problem(id)).givens) {
      let solved = 0;
      for (const value of otherValues(given)) {
        const label = `${given.name} = ${value}`;
        const result = await companion.solve(id, { [given.name]: value }).catch((error) => error);
        if (result instanceof Error) {
          assert.equal(result.name, "InputError", label);
          assert.match(result.code, /impossible|missing|limit/, `${label}: ${result.message}`);
          continue;
        }
        solved += 1;
        for (const part of result.parts.filter(({ kind, impossible }) => kind === "quantity" && !impossible)) {
          assert.ok(Number.isFinite(part.value) && part.value >= 0, `${label}: ${part.id} is ${part.value}`);
        }
      }
      assert.ok(solved > 0, `no other value of ${given.name} is accepted`);
      if (given.kind !== "number") continue;
      for (const value of [-1 - Math.abs(given.range[0]), 2 * given.range[1] + 1]) {
        await assert.rejects(companion.solve(id, { [given.name]: value }), { name: "InputError", field: given.name });
      }
    }
  });

  test(`${id} has 100 seeded variants, graded like the original`, async () => {
    const { givens, has_practice } = await companion.problem(id);
    assert.ok(has_practice || givens.every(({ kind }) => kind !== "number"), "it has givens but no new numbers");
    const usual = JSON.stringify((await companion.solve(id)).givens);
    const seen = new Set();
    for (let seed = 0; seed < 100; seed += 1) {
      const variant = await companion.practice(id, seed);
      const text = JSON.stringify(variant);
      if (seed < 3) assert.deepEqual(await companion.practice(id, seed), variant);
      assert.equal(text !== usual, has_practice, `seed ${seed}`);
      if (!seen.has(text)) await assertOwnAnswersAreRight(id, variant);
      seen.add(text);
    }
    if (has_practice) assert.ok(seen.size > 1, "every seed gives the same numbers");
  });
}
