// Chips and models of the reader's own, through the API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "scaling-companion";

const companion = await load();
const resultOf = ({ results }, id) => results.find((result) => result.id === id).value;
const fieldOf = ({ groups }, name) => groups.flatMap(({ fields }) => fields).find((field) => field.name === name);
const MINE = { base: "h100-sxm", name: "Mine", figures: "maker", bf16_flops: 1e15, hbm_bandwidth: 2e12 };
const WITH_CHIPS = ["roofline", "sharding", "collective", "training", "pipeline", "serving", "hardware"];
const WITH_MODELS = ["transformer", "training", "pipeline", "serving"];
const inPassage = (chip, id = "training.fsdp-steps") => companion.passage(id, {}, { setup: { chip } });

test("an edited chip is not called by its base's name, and says what it still takes from it", async () => {
  const { summary, notes, figures, own } = await companion.calculate("roofline", {
    chip: "h100-sxm",
    bf16_flops: "1 PFLOP/s",
  });
  assert.match(summary, /on the H100 \(edited\)/);
  assert.match(notes[0], /takes these from the H100: .*fp8 FLOP rate \([\d.]+ PFLOP\/s\).*price.*fabric, calibration/);
  assert.doesNotMatch(notes[0], /bf16/);
  assert.match(figures.find(({ name }) => name.endsWith("hbm_bandwidth")).source, /^Taken from the H100\. /);
  assert.deepEqual(own.chip.definition, {
    base: "h100-sxm",
    name: "H100 (edited)",
    figures: "maker",
    bf16_flops: 1e15,
  });
});

test("a catalog chip or model is nobody's own, even with its figures typed back in", async () => {
  const { own } = await companion.calculate("pipeline", {
    chip: "tpu-v5e",
    bf16_flops: 1.97e14,
    model: "llama-2-7b",
    layers: 32,
  });
  assert.deepEqual(own, {});
});

for (const [name, edits, shown] of [
  [undefined, {}, "H100"],
  [undefined, { bf16_flops: 1e15 }, "H100 (edited)"],
  ["h100", { bf16_flops: 1e15 }, "h100 (edited)"],
  ["H200", {}, "H200 (edited)"],
  [" Mine ", {}, "Mine"],
]) {
  test(`an H100 named ${name} with ${JSON.stringify(edits)} is called ${shown}`, async () => {
    assert.equal((await inPassage({ base: "h100-sxm", name, ...edits })).setup.chip.name, shown);
  });
}

for (const [what, chip, message] of [
  ["a long name", { name: "x".repeat(201) }, /limit of 200 bytes/],
  ["two lines", { name: "a\nb" }, /one line/],
  ["a number for a name", { name: 7 }, /name/],
  ["no memory", { hbm_capacity: "none" }, /Only the price, or a rate/],
  ["another edition", { figures: "mine" }, /book or maker/],
]) {
  test(`a chip with ${what} is refused`, async () => {
    const spec = { base: "h100-sxm", ...chip };
    await assert.rejects(companion.predictCollective({ op: "all-reduce", chip: spec, chips: 8, bytes: 1e9 }), {
      message,
    });
    const { faults } = await companion.calculate("hardware", { chip: spec });
    assert.deepEqual(
      faults.map(({ field }) => field),
      ["chip"],
    );
    assert.match(faults[0].message, message);
  });
}

for (const kind of WITH_CHIPS) {
  test(`the ${kind} calculator takes a chip's definition, and gives it back whole`, async () => {
    const chip = { ...MINE, base: kind === "sharding" ? "tpu-v5p" : MINE.base, price: 1e-3, clock: 2e9 };
    const shown = await companion.calculate(kind, { chip });
    assert.deepEqual(shown.faults, []);
    assert.deepEqual([shown.own.chip.definition, shown.own.chip.edited], [chip, false]);
    assert.equal(fieldOf(shown, "chip").options.at(-1).label, "Mine");
    assert.match(shown.notes.join(), /Mine still takes these from the /);
  });
}

test("a named chip's figures are used, and an edit to one shows in its name", async () => {
  const shown = await companion.calculate("hardware", { chip: JSON.stringify(MINE) });
  assert.equal(resultOf(shown, "hbm_intensity"), 500);
  assert.match(shown.summary, /^Mine needs 500 /);
  const edited = await companion.calculate("hardware", { chip: MINE, hbm_bandwidth: "4 TB/s" });
  assert.match(edited.summary, /^Mine \(edited\) needs 250 /);
  assert.equal(edited.own.chip.edited, true);
});

test("a rate or the price can be cleared, and is then never borrowed", async () => {
  const { own, notes } = await companion.calculate("hardware", { chip: MINE, fp8_flops: "None", price: "none" });
  assert.deepEqual([own.chip.definition.fp8_flops, own.chip.definition.price], ["none", "none"]);
  assert.ok(own.chip.clearable.includes("int8_flops") && !own.chip.clearable.includes("price"));
  assert.doesNotMatch(notes[0], /fp8|price \(/);
  const { faults } = await companion.calculate("pipeline", { chip: own.chip.definition, dtype: "fp8" });
  assert.match(faults[0].message, /^Mine \(edited\) has no fp8 rate/);
  assert.match((await companion.calculate("serving", { chip: own.chip.definition })).notes.join(), /has no price/);
});

test("another base brings its fabric and figures, under the reader's own", async () => {
  const shown = await companion.calculate("hardware", { chip: { ...MINE, gpus_per_node: 4 }, based_on: "tpu-v5p" });
  assert.deepEqual(shown.own.chip.definition, { ...MINE, base: "tpu-v5p", name: "Mine (edited)" });
  assert.equal(resultOf(shown, "hbm_intensity"), 500);
  assert.ok(fieldOf(shown, "ici_bandwidth"));
});

test("a passage works at the reader's chip, whose name stays text", async () => {
  const name = "<b>{D} $x$ `";
  const passage = await inPassage({ base: "tpu-v5p", name, bf16_flops: 9.18e14 });
  // Twice the v5p's rate, so twice the book's 2,550 tokens.
  assert.equal(Math.round(resultOf(passage, "min-batch-per-chip")), 5100);
  assert.match(passage.setup.chip.why, /takes these from the TPU v5p: .*int8 rate, .*price, fabric/);
  assert.ok(passage.statement.some(({ html }) => html === "&lt;b&gt;{D} $x$ `"));
  assert.deepEqual((await companion.passage(passage.id, passage.givens)).results, passage.results);
});

test("a chip that starts from the maker's figures keeps them in a passage", async () => {
  const rate = async (figures) =>
    (await inPassage({ base: "tpu-v3", name: "Mine", figures })).figures.find(({ name }) => name.endsWith("bf16_flops"))
      .text;
  assert.deepEqual([await rate("maker"), await rate(undefined)], ["123 TFLOP/s", "140 TFLOP/s"]);
});

test("passages about prices take the reader's, and one that needs a cleared figure says so", async () => {
  for (const id of ["applied-inference.flops-per-dollar", "gpus.against-a-tpu"]) {
    const { givens, statement } = await inPassage({ base: "b200", name: "Mine", price: 9 / 3600 }, id);
    assert.equal(givens.price.toFixed(6), "9.000000");
    assert.doesNotMatch(statement.map(({ html }) => html).join(""), /has no price/);
    const { setup } = await inPassage({ ...MINE, price: "none" }, id);
    assert.deepEqual([setup.chip.outcome, /Mine has no price/.test(setup.chip.why)], ["kept", true]);
  }
});

test("a passage says that a model with unread keys is a guess", async () => {
  const model = { ...(await companion.model("llama-2-7b")), unread: ["odd_key"] };
  const { setup } = await companion.passage("training.fsdp-steps", {}, { setup: { model } });
  assert.match(setup.model.why, /is a guess.*odd_key/);
});

test("every passage treats a chip that is only renamed as it does its base", async () => {
  for (const { id } of await companion.passages()) {
    for (const base of ["tpu-v5e", "h100-sxm", "a100-80gb"]) {
      const [listed, own] = [await inPassage(base, id), await inPassage({ base, name: "Mine" }, id)];
      const outcome = ({ setup, results }) => [setup.chip.outcome, results.map(({ value }) => value)];
      assert.deepEqual(outcome(own), outcome(listed), `${id} on ${base}`);
    }
  }
});

test("an edited model's definition is a model, which every calculator takes whole", async () => {
  const { own } = await companion.calculate("transformer", { model: "llama-2-7b", layers: 16 });
  const model = { ...own.model.definition, name: "Half" };
  assert.equal(model.id, undefined);
  // Llama 2 7B has 6,738,415,616 parameters, 202,383,360 of them in each of its 32 layers.
  assert.equal((await companion.model(model)).params, 6_738_415_616 - 16 * 202_383_360);
  for (const kind of WITH_MODELS) {
    const shown = await companion.calculate(kind, { model });
    assert.deepEqual([shown.faults, shown.own.model.definition, shown.own.model.edited], [[], model, false]);
  }
});

test("no model of the catalog loses anything by being kept", async () => {
  for (const listed of await companion.models()) {
    const { own } = await companion.calculate("transformer", { model: listed });
    const { id, ...rest } = listed;
    assert.deepEqual(await companion.model(own.model.definition), rest, id);
  }
});

test("an imported model keeps what was assumed, and an impossible one cannot be kept", async () => {
  const config = JSON.stringify({
    model_type: "mine",
    hidden_size: 64,
    intermediate_size: 256,
    num_attention_heads: 4,
    num_hidden_layers: 2,
    vocab_size: 100,
  });
  const { definition } = (await companion.calculate("transformer", { config })).own.model;
  assert.deepEqual(definition.assumptions, (await companion.importModel(config)).assumptions);
  assert.ok(
    (await companion.calculate("transformer", { model: definition })).notes.join().includes(definition.assumptions[0]),
  );
  assert.equal((await companion.calculate("transformer", { config, kv_heads: 3 })).own.model.usable, false);
  const { faults } = await companion.calculate("transformer", { model: '{"layers": 2' });
  assert.deepEqual(
    faults.map(({ field }) => field),
    ["model"],
  );
});
