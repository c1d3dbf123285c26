// "My set-up": one chip and one model for all passages.
import { answerRightly, recordRequests } from "./embedding.js";
import { button, expect, fsdp, given, own, part, result, SETUP_KEY, storeSetup, test, typeGiven } from "./passages.js";

const SETUP = "<scaling-setup open></scaling-setup>";
const choose = (page, name, option) => page.locator(`scaling-setup select[name=${name}]`).selectOption(option);
const bytes = (page) => result(page, "bytes");

// Llama 2 7B, which has 6,738,415,616 parameters: 842 MB on each of 16 chips.
const LLAMA = {
  model_type: "llama",
  hidden_size: 4096,
  intermediate_size: 11008,
  num_attention_heads: 32,
  num_hidden_layers: 32,
  vocab_size: 32000,
  tie_word_embeddings: false,
};

test("a set-up chosen in one passage reaches the others, and a later page needs no tools", async ({ page, show }) => {
  await show(fsdp() + fsdp("") + own(""));
  await button(page, "My set-up").click();
  await choose(page, "chip", "h100-sxm");
  await choose(page, "model", "qwen3-32b");
  // The GPU chapter's 2,475 tokens, and the width in Qwen3 32B's config.
  await expect(result(page, "min-batch-per-chip").first()).toHaveText("2,475");
  await expect(part(page, "setup")).toContainText(/your chip, H100.*your model, Qwen3 32B.*5,120/s);
  const headlines = [/^H100, Qwen3 32B: .*2,475/, "Qwen3 32B, this page's chip: 4.1 GB on each chip"];
  await expect(part(page, "headline")).toHaveText(headlines);

  const requests = recordRequests(page);
  await page.reload();
  await expect(part(page, "headline")).toHaveText(headlines);
  expect(requests.filter((url) => /tools-\w+\.wasm/.test(url))).toEqual([]);

  await button(page, "Use the book's numbers").click();
  await expect(result(page, "min-batch-per-chip").first()).toHaveText("2,550");
  await expect(part(page, "headline")).toHaveCount(0);
});

test("a passage that it does not suit says why, and its line shows no figure", async ({ page, show }) => {
  await storeSetup(page, { chip: "h100-sxm" });
  await show(own() + own(""));
  await expect(part(page, "setup")).toContainText("Keeps this page's chip, not H100. It is about TPUs.");
  await expect(given(page, "chip")).toHaveValue("tpu-v5e");
  await expect(part(page, "headline")).toHaveText("keeps this page's chip");
});

test("a chip that the page sets is kept, and is not called the reader's", async ({ page, show }) => {
  await storeSetup(page, { chip: "tpu-v5e" });
  await show(own('open givens="chip=tpu-v4"'));
  await expect(part(page, "setup")).toContainText("not TPU v5e. This page sets the chip.");
  await expect(given(page, "chip")).toHaveValue("tpu-v4");
});

test("other tabs follow, the reader's other changes stay, and problems are not affected", async ({
  context,
  page,
  show,
}) => {
  await show(`${SETUP}<scaling-problem problem="sharding.q2"></scaling-problem>`);
  const other = await context.newPage();
  await show(own(), { tab: other });
  await typeGiven(other, "chips", "8");
  await expect(bytes(other)).toHaveText("17.5 GB");
  await choose(page, "chip", "tpu-v3");
  await choose(page, "model", "llama-2-7b");
  await expect(given(other, "chip")).toHaveValue("tpu-v3");
  await expect(bytes(other)).toHaveText("1.68 GB");
  await answerRightly(page.locator("scaling-problem"));
});

test("a config.json is imported with its assumptions, and a bad one changes nothing", async ({ page, show }) => {
  await show(SETUP + own());
  await page.getByText("Import a Hugging Face").click();
  const pick = (text) =>
    page
      .getByLabel("Pick the file")
      .setInputFiles({ name: "config.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await pick(JSON.stringify({ ...LLAMA, model_type: "my_llama" }));
  await expect(bytes(page)).toHaveText("842 MB");
  await expect(part(page, "assumptions").locator("li").first()).toBeVisible();

  await pick('{ "hidden_size": ');
  await expect(part(page, "fault")).toContainText("not valid JSON at line 1");
  await page.getByLabel("Or paste its text").fill(JSON.stringify({ ...LLAMA, num_hidden_layers: -1 }));
  await button(page, "Use this model").click();
  await expect(part(page, "fault")).toContainText("num_hidden_layers");
  await page.reload();
  await expect(bytes(page)).toHaveText("842 MB");
});

test("if the list of models fails to download it says so, and can try again", async ({ page, show }) => {
  await page.route("**/tools-*.wasm", (route) => route.abort(), { times: 1 });
  await show(SETUP + own());
  await button(page, "Try again").click();
  await choose(page, "model", "llama-2-7b");
  await expect(bytes(page)).toHaveText("842 MB");
});

test("with storage blocked it works for the page, and says that it will not last", async ({ page, show }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  await show(SETUP + own());
  await choose(page, "chip", "tpu-v5p");
  await expect(given(page, "chip")).toHaveValue("tpu-v5p");
  await expect(page.locator("scaling-setup")).toContainText("will not be remembered");
});

for (const [name, data, version] of [
  ["damaged", { chip: 7 }, 1],
  ["from a newer version", { chip: "tpu-v5p" }, 2],
]) {
  test(`a stored set-up that is ${name} is set aside, and the reader is told`, async ({ page, show }) => {
    await storeSetup(page, data, version);
    await show(SETUP + own());
    await expect(bytes(page)).toHaveText("8.75 GB");
    await expect(page.getByText("Your saved set-up is damaged or from a newer version")).toHaveCount(2);
    await choose(page, "chip", "tpu-v4");
    await expect(page.getByText("Your saved set-up")).toHaveCount(0);
    const stored = await page.evaluate((key) => JSON.parse(localStorage.getItem(key)), SETUP_KEY);
    expect(stored).toEqual({ version: 1, data: { chip: "tpu-v4" } });
  });
}

test("a stored chip or model that is no longer valid is named, and the other still applies", async ({ page, show }) => {
  await storeSetup(page, { chip: "tpu-v5p", model: { name: "<i>Old</i>", layers: -1 } });
  await show(SETUP + own());
  await expect(part(page, "setup")).toContainText("not <i>Old</i>. Your saved model cannot be used.");
  await expect(page.locator("scaling-setup")).toContainText("Your saved model cannot be used.");
  await expect(given(page, "chip")).toHaveValue("tpu-v5p");

  await page.evaluate((key) => localStorage.setItem(key, '{"version":1,"data":{"chip":"tpu-v0"}}'), SETUP_KEY);
  await page.reload();
  await expect(part(page, "setup")).toContainText("Your saved chip cannot be used.");
  await expect(page.locator("scaling-setup")).toContainText("“tpu-v0”, is not in the catalog");
  await expect(bytes(page)).toHaveText("8.75 GB");
});

test("a model with keys that were not understood is called a guess wherever it is used", async ({ page, show }) => {
  await show(SETUP + own() + own(""));
  await page.getByText("Import a Hugging Face").click();
  await page
    .getByLabel("Or paste its text")
    .fill(JSON.stringify({ layers: 2, d_model: 64, d_ff: 256, heads: 4, vocab: 100, unread: ["num_odd_heads"] }));
  await button(page, "Use this model").click();
  await expect(part(page, "guess")).toHaveText([/are a guess.*num_odd_heads/s, /are a guess.*num_odd_heads/s]);
  await expect(part(page, "headline")).toHaveText(/^A guess for /);
  await choose(page, "model", "llama-2-7b");
  await expect(part(page, "guess")).toHaveCount(0);
});
