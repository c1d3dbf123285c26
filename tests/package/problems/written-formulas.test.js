import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../../dist/index.js";

const companion = await load();
const fileOf = (id) => readFileSync(new URL(`../../../worked_problems/${id.replace(".", "/")}.json`, import.meta.url));

async function formulasOf(id, givens) {
  const { parts } = await companion.solve(id, givens);
  const formulas = parts.filter(({ kind }) => kind === "formula");
  return formulas.flatMap((part) => [part.text, ...part.alternatives.map(({ text }) => text)]);
}

test("a formula is revealed as written, until other givens make that untrue", async () => {
  assert.deepEqual(await formulasOf("transformers.q5"), ["2*D", "4*D"]);
  assert.deepEqual(await formulasOf("transformers.q8"), ["120*E/k"]);
  const [onV5p] = await formulasOf("transformers.q8", { chip: "tpu-v5p" });
  assert.ok(await companion.sameFormula(onV5p, "4.59e14 / (2 * 2.8e12) * E / k", ["E", "k"]), onV5p);
});

test("every written formula of the book agrees with its sheet, and so is shown", async () => {
  for (const { id } of await companion.problems()) {
    const file = fileOf(id);
    const written = file.toString().match(/"written"/g)?.length ?? 0;
    if (written === 0) continue;
    const untidied = JSON.parse(file, (key, value) => (key === "written" ? undefined : value));
    const plain = await formulasOf(await companion.addProblem(JSON.stringify({ ...untidied, id: "test.untidied" })));
    const changed = (await formulasOf(id)).filter((text, i) => text !== plain[i]);
    assert.equal(changed.length, written, id);
  }
});

test("a revealed formula is graded right, even at givens where it comes to nothing", async () => {
  const givens = { Y: 1, dtype: "int8" };
  const { parts } = await companion.solve("sharding.q6", givens);
  const part = parts.find(({ id }) => id === "comms-a-formula");
  for (const { text } of [part, ...part.alternatives.filter(({ ruled_out }) => !ruled_out)]) {
    assert.equal((await companion.check("sharding.q6", part.id, text, givens)).verdict, "right", text);
  }
});
