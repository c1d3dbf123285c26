// Functions that are written in the language: the shared files, and the example in the manual.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { load } from "../../dist/index.js";

const companion = await load();

/** @param {string} path */
const inProject = (path) => new URL(`../../${path}`, import.meta.url);
/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(inProject(`worked_problems/${path}`), "utf8"));

const schemas = new Ajv({ allowUnionTypes: true }).addSchema(readJson("problem.schema.json"), "problem.schema.json");

for (const file of readdirSync(inProject("worked_problems/functions"))) {
  test(`${file} follows the schema, and the module lists each of its functions`, async () => {
    const shared = readJson(`functions/${file}`);
    assert.ok(schemas.validate(readJson("functions.schema.json"), shared), schemas.errorsText());
    const summaries = new Map((await companion.functions()).map(({ name, summary }) => [name, summary]));
    for (const { name, summary } of shared.functions) assert.equal(summaries.get(name), summary);
  });
}

test("the manual's example function works in its example problem", async () => {
  const page = readFileSync(inProject("docs/writing-problems.md"), "utf8");
  const [problem, functions] = [...page.matchAll(/```json\n([^`]+)```/g)].map(([, block]) => block);
  const file = { ...JSON.parse(problem ?? ""), ...JSON.parse(`{${functions}}`) };
  file.parts = [{ id: "t", kind: "quantity", asks: "How long?", answer: "load_time(params / chips, chip)", unit: "s" }];
  assert.ok(schemas.validate("problem.schema.json", file), schemas.errorsText());

  const id = await companion.addProblem(JSON.stringify(file));
  assert.equal((await companion.check(id, "t", "140 GB / (16 * 820 GB/s)")).verdict, "right");
  assert.equal((await companion.solve(id)).parts[0]?.lines[0]?.means, "Bytes of weights");
  await assert.rejects(companion.solve(id, { chips: 1 }), { message: /One chip cannot hold 140 GB/ });
});
