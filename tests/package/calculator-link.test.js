import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Draft } from "../../web/calculators/draft.ts";
import { calculatorKinds } from "../../web/calculators/kinds.ts";
import { fragmentFor, textsIn } from "../../web/calculators/link.ts";

const seeded = { seed: 1, numRuns: 500 };
const anyText = fc.string({ unit: "grapheme" });
const address = fc.record({
  kind: fc.constantFrom(...calculatorKinds.map(({ kind }) => kind)),
  ordinal: fc.integer({ min: 1, max: 30 }),
});
const roofline = { kind: "roofline", ordinal: 1 };

test("any inputs come back from a link, through a URL, to that calculator alone", () => {
  const texts = fc.dictionary(fc.oneof(anyText, fc.constantFrom("__proto__", "constructor")), anyText);
  fc.assert(
    fc.property(address, texts, (place, inputs) => {
      const { hash } = new URL(fragmentFor(place, inputs), "https://example.com/");
      assert.deepEqual(Object.entries(textsIn(hash, place)), Object.entries(inputs));
      assert.equal(textsIn(hash, { ...place, ordinal: place.ordinal + 1 }), undefined);
    }),
    seeded,
  );
});

test("any damage to a link's inputs still gives text", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."%&=?#+/E0A\n\ud800") }), (damage) => {
      const texts = textsIn(`#calculator/roofline/v1?${damage}`, roofline);
      assert.ok(Object.values(texts).every((text) => typeof text === "string"));
    }),
    seeded,
  );
});

test("links of version 1 keep their meaning", () => {
  assert.deepEqual(textsIn("#calculator/roofline/v1?B=4Ki&hbm_bandwidth=2+TB%2Fs", roofline), {
    B: "4Ki",
    hbm_bandwidth: "2 TB/s",
  });
  assert.deepEqual(textsIn("#calculator/serving/v1/2?rank=3", { kind: "serving", ordinal: 2 }), { rank: "3" });
  assert.equal(textsIn("#a-few-problems-to-work", roofline), undefined);
  assert.throws(() => textsIn("#calculator/roofline/v2?B=1", roofline), /newer version/);
});

const MODEL_GROUPS = [
  { follows: "", fields: [{ name: "model", initial: "first" }] },
  { follows: "model", adjustments: ["layers"], fields: [] },
];

test("edits to a model stay with that model", () => {
  const draft = new Draft({ layers: "7", context_tokens: "8k" });
  draft.set({ model: "second" }, MODEL_GROUPS);
  assert.deepEqual(draft.texts, { model: "second", context_tokens: "8k" });
  draft.set({ model: "first" }, MODEL_GROUPS);
  assert.deepEqual(draft.texts, { model: "first", context_tokens: "8k", layers: "7" });
});

test("each config has edits of its own", () => {
  const draft = new Draft({ model: "config", config: "{1}", layers: "7" });
  draft.set({ model: "config", config: "{2}" }, MODEL_GROUPS, { unedited: true });
  draft.set({ model: "first" }, MODEL_GROUPS);
  draft.set({ model: "config" }, MODEL_GROUPS);
  assert.deepEqual(draft.texts, { model: "config", config: "{2}" });
});

test("any run of replacements can be undone, and redone", () => {
  const texts = fc.dictionary(fc.constantFrom("model", "layers", "tp"), fc.constantFrom("1", "2", "first"));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom("set", "replace"), texts)), (steps) => {
      const draft = new Draft({ layers: "7" });
      const meaning = () => draft.complete(MODEL_GROUPS);
      const states = [meaning()];
      for (const [method, changes] of steps) {
        const change = () => `${draft[method](changes, MODEL_GROUPS)}`;
        if (draft.record(MODEL_GROUPS, change)) states.push(meaning());
      }
      for (const state of states.toReversed()) {
        assert.deepEqual(meaning(), state);
        draft.undo();
      }
      for (const state of states) {
        assert.deepEqual(meaning(), state);
        draft.redo();
      }
    }),
    seeded,
  );
});
