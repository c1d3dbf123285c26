// What each line of a working is told.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../../dist/index.js";

const companion = await load();
const GATHER = ["sharding.q2", "gather-x"];
const LOAD = ["tpus.q1", "load-time"];

/** Each line is `[text, verdict, message?]`. */
const CASES = {
  "a second slip of the same factor is told from the first": [
    GATHER,
    ["V = 4 bytes * B * D / Y", "wrong", /four bytes/],
    ["V / 45 GB/s", "wrong", /^(?!.*four bytes).*one direction/],
  ],
  "the book's rounded figure has no margin of its own": [
    ["transformers.q1", "total-params"],
    ["15e9", "unjudged", /close, but too low/],
  ],
  "a count that must be whole does not agree as a fraction": [
    ["inference.q2", "max-batch"],
    ["7.4", "unjudged", /whole number/],
  ],
  "a second slip is named beside the first": [
    LOAD,
    ["total = 200e9 * 4 bytes", "wrong", /four bytes/],
    ["each = total / 32", "follows", /line 1/],
    ["each / 90 GB/s", "wrong", /besides that of line 1.*ICI/],
  ],
  "blank lines, comments and unreadable lines keep their places": [
    GATHER,
    ["# bytes first", "blank"],
    ["", "blank"],
    ["x = 3 +* (", "unreadable"],
    ["// then the time", "blank"],
    ["V = 2 bytes * B * D / Y  # bf16", "right"],
    ["V / 45 GB/s", "wrong", /one direction/],
  ],
  "a name whose line failed has no older value": [
    GATHER,
    ["V = 2 MB", "right"],
    ["V = 2 +* 3", "unreadable"],
    ["V / 90 GB/s", "unreadable", /its line has an error/],
  ],
  "steps are not in scope": [GATHER, ["V_X / 90 GB/s", "unreadable", /no meaning/]],
  "an own name shadows a given": [GATHER, ["B = 2 * 1024 * 4096 / 4", "right"], ["B / 9e10", "right", /the answer/]],
  "a line that matches nothing is left unjudged, and so is what rests on it": [
    GATHER,
    ["V = 3 bytes * B * D / Y", "unjudged"],
    ["V / 90 GB/s", "unjudged", /too high.*line 1/],
  ],
  "a last line that rests on right ones is graded as the answer": [
    LOAD,
    ["each = 12.5 GB", "right"],
    ["each / 2.8 TB/s", "wrong", /As the answer, it is too low/],
  ],
  "sides that differ are quoted as typed": [
    LOAD,
    ["each = 200e9 * 2 bytes / 32 = 25 GB", "wrong", /sides differ.*25 GB/],
    ["each / 1.2 TB/s", "follows"],
  ],
  "a rounding is no difference": [LOAD, ["400 GB / 32 / 1.2 TB/s = 0.01 s", "right"]],
  "an equation is not taken for its unknown": [GATHER, ["2*T = 46.6 us", "unreadable"]],
  "bullets and labels": [
    LOAD,
    ["1. weights = 400 GB", "right"],
    ["- bytes per chip: weights / 32", "right"],
    ["ans / 1.2 TB/s -> 10.4 ms", "right"],
  ],
  "two slips in one line are named together": [
    ["applied-training.training-time", "training-time"],
    ["2 * 70.55e9 * 15e12 FLOP / (8960 * 459 TFLOP/s)", "wrong", /two slips.*training takes 6.*utilisation/],
  ],
  "an unfinished working is told so": [GATHER, ["V = 2 bytes * B * D / Y", "right", /not yet the answer/]],
  "units that cannot be added": [GATHER, ["3 MB + 7 us", "unreadable", /units do not fit/]],
  "a choice is not given away": [
    ["roofline.q1", "bound"],
    ["memory-bound", "unjudged"],
    ["compute-bound", "unjudged"],
  ],
};

for (const [name, [[id, part], ...expected]] of Object.entries(CASES)) {
  for (const ending of ["\n", "\r\n"]) {
    test(`${name} (${JSON.stringify(ending)})`, async () => {
      const text = expected.map(([line]) => line).join(ending);
      const { first_wrong, lines } = await companion.checkWorking(id, part, text);
      assert.deepEqual(
        lines.map(({ verdict }) => verdict),
        expected.map(([, verdict]) => verdict),
      );
      for (const [index, [, , message]] of expected.entries()) if (message) assert.match(lines[index].message, message);
      assert.equal(first_wrong, expected.findIndex(([, verdict]) => verdict === "wrong") + 1 || null);
    });
  }
}

test("the marks follow the givens", async () => {
  const working = "each = 140 GB / 8\neach / 1.2 TB/s";
  const { lines } = await companion.checkWorking(...LOAD, working, { params: 70e9, chips: 8 });
  assert.match(lines[1].message, /agrees with the answer/);
  assert.notEqual((await companion.checkWorking(...LOAD, working)).lines[1].verdict, "right");
});

test("no message shows a value", async () => {
  const { lines } = await companion.checkWorking(...LOAD, "each = 2 * params / chips\neach / 2.8e12\nT = 1 ms");
  for (const { message } of lines) assert.doesNotMatch(message.replace(/line \d/g, ""), /\d/);
});

test("every graded part takes a working, and never faults its own answer", async () => {
  for (const { id } of await companion.problems()) {
    for (const { id: part, kind, text } of (await companion.solve(id)).parts) {
      const marking = companion.checkWorking(id, part, kind === "quantity" ? text : "foo = 17 * 3");
      if (kind === "plot" || kind === "hands-on") await assert.rejects(marking, /not graded/);
      else assert.equal((await marking).first_wrong, null, `${id} ${part}`);
    }
  }
});

test("bad input is refused", async () => {
  await assert.rejects(companion.checkWorking(...LOAD, 5), { name: "InputError", field: "working" });
  await assert.rejects(companion.checkWorking("tpus.q1", "nope", "1"), { name: "InputError" });
  await assert.rejects(companion.checkWorking(...LOAD, "1\n".repeat(1000)), /limit/);
  assert.deepEqual(await companion.checkWorking(...LOAD, ""), {
    first_wrong: null,
    lines: [{ verdict: "blank", message: "" }],
  });
});
