// Wording must read well at any numbers, and every verdict must have its reason.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileOf, ids, variantsOf, withoutMarkup } from "./book.js";
import { companion } from "./cases.js";

const COUNTED =
  "sequence|token|chip|layer|head|expert|node|host|GPU|TPU|hop|pod|way|stage|byte|row|column|step|link|replica|server|" +
  "parameter|element|device|shard|copie|switche|microbatche|request|querie|axe|core|cable|day|hour|time|rack|prompt";
const FAULTS = [
  new RegExp(`(?<![\\w.,×=/^-]|= )1 (?:(?:query|KV|more|TPU \\w+|[HB]\\d00\\w*) )?(?:${COUNTED})s\\b`),
  /\ba (?:8|1[18](?![\d])|[AH]\d00|int\d|fp\d)/,
  /\ban (?:[2-79]|1[02-79]|TPU|GPU|bf16|[BG]B?\d00)/,
];

async function wordingAt(id, givens) {
  const problem = await companion.problem(id, givens);
  const { solution_html } = await companion.solve(id, givens);
  const asks = problem.parts.flatMap(({ asks_html, checklist_html = [] }) => [asks_html, ...checklist_html]);
  const all = [problem.statement_html, ...problem.assumptions_html, ...problem.hints_html, ...asks, solution_html];
  return withoutMarkup(all.join("\n"));
}

function refusedAsImpossible(error) {
  if (!/impossible|missing/.test(error.code)) throw error;
  return "";
}

for (const id of ids) {
  const file = fileOf(id);

  test(`${id} has no "1 sequences" and no "a 8×4"`, async () => {
    const { givens } = await companion.problem(id);
    const counts = givens.filter(({ kind, unit, range }) => kind === "number" && unit === "" && range[0] <= 1);
    const faults = new Set();
    for (const changed of [{}, ...(await variantsOf(id, 8)), ...counts.map(({ name }) => ({ [name]: 1 }))]) {
      const wording = await wordingAt(id, changed).catch(refusedAsImpossible);
      for (const fault of FAULTS) for (const [found] of wording.matchAll(new RegExp(fault, "g"))) faults.add(found);
    }
    assert.deepEqual([...faults], []);
  });

  test(`${id} has a box for each question of its statement`, async () => {
    const { statement, parts } = await companion.problem(id);
    const asked = parts.filter((part) => part.asked).length;
    assert.ok(asked >= Math.max(1, statement.split("?").length - 1), `${asked} asked: ${statement}`);
  });

  for (const part of file.parts.filter(({ kind }) => kind === "choice")) {
    test(`${id} ${part.id} says why a wrong option is wrong, without naming the right one`, async () => {
      for (const givens of [{}, ...(await variantsOf(id, 6))]) {
        const right = (await companion.solve(id, givens)).parts.find((solved) => solved.id === part.id).text;
        for (const option of part.options) {
          const { verdict, message } = await companion.check(id, part.id, option.id ?? option, givens);
          if (verdict !== "wrong") continue;
          assert.ok(option.why_not, `${option.id ?? option} has no reason`);
          // "No" and "X" are ordinary words, and one label may be part of another.
          const rest = message.toLowerCase().replaceAll(option.label.toLowerCase(), "");
          assert.ok(right.length < 4 || !rest.includes(right.toLowerCase()), `${option.id}: ${message}`);
        }
      }
    });
  }

  for (const part of file.parts.filter(({ kind }) => kind === "design")) {
    test(`${id} ${part.id} says what its best layout is best at, and what limits a layout`, async () => {
      const best = (await companion.solve(id)).parts.find((solved) => solved.id === part.id).value;
      const { message, report } = await companion.check(id, part.id, best);
      assert.match(message, /Best means \w/);
      assert.equal(report[0].label, "Limited by");
    });
  }
}
