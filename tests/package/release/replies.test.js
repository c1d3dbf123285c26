// The methods of each release: what they take, what they return and how they refuse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, load } from "scaling-companion";
import { assertAllWork, assertKept, releases } from "./records.js";
import { brokenFields, replyFields } from "./reply-fields.js";

const companion = await load();

for (const { commit, read } of releases) {
  for (const [method, { calls, fields }] of Object.entries(read("replies"))) {
    test(`${method} replies with the fields of ${commit}`, async () => {
      const pending = calls.map((args) => companion[method](...args));
      assert.ok(pending.every((reply) => reply instanceof Promise));
      assert.deepEqual(brokenFields(fields, replyFields(method, await Promise.all(pending))), []);
    });
  }

  for (const [method, { base, fields }] of Object.entries(read("requests"))) {
    test(`${method} takes every field and option of ${commit}`, () => {
      const changes = Object.entries(fields).flatMap(([name, values]) => values.map((value) => ({ [name]: value })));
      return assertAllWork(changes, (change) => companion[method]({ ...base, ...change }));
    });
  }

  for (const { call, error: released } of read("errors")) {
    const [method, ...args] = call;
    test(`${method} refuses ${JSON.stringify(args).slice(0, 60)} as ${commit} did`, () =>
      assert.rejects(companion[method](...args), (error) => {
        assert.ok(error instanceof InputError);
        assertKept(released, { ...error, message: typeof error.message, suggestion: typeof error.suggestion });
        return true;
      }));
  }
}

for (const [method, args] of [
  ["planTraining", [{ model: "llama-3-8b", chip: "h100-sxm", chips: 8, batch_tokens: 32768, seq_len: 4096 }]],
  ["planServing", [{ model: "llama-3-8b", chip: "h100-sxm", chips: 1, context_tokens: 4096, max_step_s: 0.05 }]],
  ["calculate", ["roofline", {}]],
]) {
  test(`${method} takes onProgress and signal`, async () => {
    const shares = [];
    await companion[method](...args, { onProgress: (share) => shares.push(share) });
    assert.equal(shares.at(-1), 1);
    await assert.rejects(companion[method](...args, { signal: AbortSignal.abort() }), { name: "AbortError" });
  });
}
