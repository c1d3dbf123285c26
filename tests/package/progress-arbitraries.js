// Random but well-formed givens and work, for the property tests of links and progress.
import fc from "fast-check";

export const SEEDED = { seed: 20250204, numRuns: 300 };

const anyText = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom("__proto__", "constructor", "1e3", '"', "{", "?a=b&c#", "\ufffd"),
);
const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const entries = (value) => fc.array(fc.tuple(anyText, value), { maxLength: 4 }).map(Object.fromEntries);
export const anyGivens = entries(fc.oneof(finite, anyText, entries(fc.oneof(finite, anyText))));

// Few names and times, so that two copies often hold the same attempt, part or try.
const few = (...values) => fc.constantFrom(...values);
const plainRecord = (fields) => fc.record(fields, { noNullPrototype: true });
const at = fc.nat(5);
const draft = plainRecord({ text: anyText, at });
const list = (item) => fc.array(item, { maxLength: 3 });
const givens = few({}, { B: 2048 }, { B: 2048, chip: "tpu-v5e" }, { chip: "tpu-v5e", B: 2048 });
const made = plainRecord({
  text: few("23us", "1 ms"),
  at,
  verdict: few("right", "close", "wrong"),
  message: anyText,
  slips: list(plainRecord({ id: anyText, message: anyText })),
  aid: few("none", "help", "revealed"),
});
const sometimesWith = (record, more) => fc.tuple(record, few({}, more)).map(([one, added]) => ({ ...one, ...added }));
const releasedPart = plainRecord({
  id: few("a", "b", "__proto__"),
  draft,
  tries: list(sometimesWith(made, { spelled_out: "8 ms", revision: "a1", right_now: true })),
  revealed: fc.boolean(),
});
const part = fc.oneof(
  sometimesWith(releasedPart, { helped: true }),
  fc.tuple(releasedPart, draft).map(([one, working]) => ({ ...one, working })),
);
const attempt = plainRecord({
  givens,
  sitting: few("", "x"),
  hints: fc.nat(3),
  steps_shown: fc.boolean(),
  parts: list(part),
});

export const anyWork = plainRecord({
  attempts: list(sometimesWith(attempt, { edition: 2 })),
  scratchpad: draft,
  resume: fc.option(plainRecord({ givens, sitting: few("", "x"), preset: givens, at })),
});

export const anyArchive = plainRecord({
  problems: list(plainRecord({ id: anyText, work: anyWork })),
  scratchpad: draft,
});
