// A reader's own chips and models, from making one to taking it to another browser.
import { readFileSync } from "node:fs";
import { accessibilityFaults } from "./axe.js";
import { fieldOf, openCalculator, resultOf, settled, summaryOf, unfold } from "./calculating.js";
import { button, fsdp, part, result, storeSetup } from "./passages.js";
import { expect, expectNoSidewaysScroll, openHostPage, test } from "./reader.js";
import { downloaded, fillStorage, importFile } from "./saving.js";

const KEY = "scaling-companion:v1:own";
const SETUP = "<scaling-setup open></scaling-setup>";
const EXPORTED = readFileSync(new URL("../package/fixtures/progress-v2.json", import.meta.url), "utf8");
const MINE = { base: "tpu-v5p", name: "Mine", figures: "maker", bf16_flops: 1e15, hbm_bandwidth: 2e12 };

const keeper = (page, kind = "chip") => page.locator(`[data-keeper=${kind}]`);
const keptIn = (page, kind = "chip") => fieldOf(page, kind).locator(`optgroup[label="Your ${kind}s"] option`);
const chosenIn = (page, kind = "chip") => fieldOf(page, kind).locator("option:checked");
const intensity = (page) => resultOf(page, "hbm_intensity");
const linkTo = (chip) => String(new URLSearchParams({ chip: JSON.stringify(chip) }));

async function giveName(page, opener, name, kind = "chip") {
  await keeper(page, kind).getByRole("button", { name: opener }).click();
  await keeper(page, kind).getByRole("textbox").fill(name);
  await keeper(page, kind).getByRole("textbox").press("Enter");
  await settled(page);
}

async function editChip(page, figures) {
  await unfold(page, "Chip figures");
  for (const [name, text] of Object.entries(figures)) await fieldOf(page, name).fill(text);
  await settled(page);
}

/** As an earlier visit would have left them. */
function storeRaw(page, raw) {
  const store = ([key, value]) => {
    if (!localStorage.getItem("seeded")) localStorage.setItem(key, value);
    localStorage.setItem("seeded", "yes");
  };
  return page.addInitScript(store, [KEY, raw]);
}

const storeChip = (page, definition) =>
  storeRaw(page, JSON.stringify({ version: 1, data: [{ id: "a", kind: "chip", at: 1, definition }] }));

test("a chip made in Hardware is named, outlasts a reload, and works in a calculator and a passage", async ({
  page,
}) => {
  const name = "<b>Twice</b> & more";
  await openCalculator(page, "hardware", "chip=tpu-v5p&figures=book");
  await expect(keeper(page)).toHaveCount(0);
  await editChip(page, { bf16_flops: "918 TFLOP/s", hbm_bandwidth: "2 TB/s" });
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(/takes these from the TPU v5p: .*price/);
  await expect(chosenIn(page)).toHaveText("TPU v5p (edited)");
  await giveName(page, "Name and keep", "tpu v5p");
  await expect(keeper(page).getByRole("alert")).toContainText("The catalog has a chip of that name");
  expect(await accessibilityFaults(page)).toEqual([]);
  await keeper(page).getByRole("textbox").fill(name);
  await button(page, "Keep").click();
  await expect(summaryOf(page)).toContainText(`${name} needs 459 bf16 FLOPs`);
  await expect(keeper(page)).toBeFocused();

  await fieldOf(page, "chip").selectOption("tpu-v5p");
  await expect(summaryOf(page)).toContainText("The TPU v5p needs");
  await openCalculator(page, "roofline");
  await fieldOf(page, "chip").selectOption({ label: name });
  await expect(resultOf(page, "critical_intensity")).toHaveText("459 FLOP/B");

  await openHostPage(page, SETUP + fsdp());
  await page.locator("scaling-setup select[name=chip]").selectOption({ label: name });
  // Twice the v5p's rate, so twice the book's 2,550 tokens.
  await expect(result(page, "min-batch-per-chip").first()).toHaveText("5,100");
  await expect(part(page, "setup")).toContainText(`your chip, ${name}. Your chip still takes these from the TPU v5p`);
  await page.locator("scaling-setup select[name=chip]").selectOption("tpu-v5p");
  await expect(result(page, "min-batch-per-chip").first()).toHaveText("2,550");
});

test("updating, renaming and deleting reach other tabs and the set-up, and can be undone", async ({
  page,
  context,
}) => {
  await storeChip(page, MINE);
  await storeSetup(page, { chip: MINE.base, own_chip: MINE });
  await openCalculator(page, "hardware", linkTo(MINE));
  const [other, passages] = [await context.newPage(), await context.newPage()];
  await openCalculator(other, "hardware", linkTo(MINE));
  await openHostPage(passages, SETUP);

  await editChip(page, { hbm_bandwidth: "4 TB/s" });
  await expect(summaryOf(page)).toContainText("Mine (edited) needs 250");
  await expect(intensity(other)).toHaveText("500 FLOP/B");
  await button(page, "Update “Mine”").click();
  for (const tab of [page, other]) await expect(summaryOf(tab)).toContainText("Mine needs 250");
  await button(page, "Put it back").click();
  for (const tab of [page, other]) await expect(summaryOf(tab)).toContainText("Mine needs 500");

  await giveName(page, "Rename", "Ours");
  for (const tab of [page, other, passages]) await expect(chosenIn(tab)).toHaveText("Ours");
  await button(page, "Delete").click();
  for (const tab of [page, other, passages]) await expect(keptIn(tab)).toHaveCount(0);
  await expect(intensity(other)).toHaveText("500 FLOP/B");
  await fieldOf(page, "chip").selectOption("tpu-v4");
  await button(page, "Put it back").click();
  for (const tab of [page, other, passages]) await expect(keptIn(tab)).toHaveText(["Ours"]);
});

test("the borrowed rates and price can be cleared, and a changed chip kept beside the first", async ({ page }) => {
  await storeChip(page, MINE);
  await openCalculator(page, "hardware", linkTo(MINE));
  await button(page, "Clear the rates and price that it borrows").click();
  await expect(page.getByRole("list", { name: "Notes" })).not.toContainText("int8");
  await giveName(page, "Keep as a new chip", "Mine");
  await expect(keeper(page).getByRole("alert")).toContainText("You keep a chip of that name");
  await keeper(page).getByRole("textbox").fill("Bare");
  await button(page, "Keep").click();
  await expect(keptIn(page)).toHaveText(["Bare", "Mine"]);
  await fieldOf(page, "dtype").selectOption("int8");
  await expect(summaryOf(page)).toContainText("Bare has no int8 rate");

  await editChip(page, { bf16_flops: "fast", hbm_bandwidth: "1 TB/s" });
  await expect(button(page, "Update “Bare”")).toBeDisabled();
  await button(page, "Remove my changes").click();
  await expect(fieldOf(page, "hbm_bandwidth")).toHaveValue("2 TB/s");
  await expect(chosenIn(page)).toHaveText("Bare");
});

test("a link opens the same in another browser, and is kept beside a chip of the same name", async ({
  page,
  browser,
  baseURL,
}) => {
  await storeChip(page, MINE);
  await openCalculator(page, "hardware");
  await fieldOf(page, "chip").selectOption({ label: "Mine" });
  await expect(page).toHaveURL(/Mine/);
  await expect(part(page, "offer")).toHaveCount(0);

  const elsewhere = await browser.newContext({ baseURL, viewport: { width: 360, height: 700 } });
  const friend = await elsewhere.newPage();
  await storeChip(friend, { ...MINE, hbm_bandwidth: 1e12 });
  await friend.goto(page.url());
  await expect(intensity(friend)).toHaveText("500 FLOP/B");
  await expect(part(friend, "offer")).toContainText("Yours of that name is different");
  await expectNoSidewaysScroll(friend);
  await button(friend, "Keep it as “Mine (2)”").click();
  await expect(keptIn(friend)).toHaveText(["Mine", "Mine (2)"]);
  await expect(part(friend, "offer")).toHaveCount(0);
  await fieldOf(friend, "chip").selectOption({ label: "Mine" });
  await expect(intensity(friend)).toHaveText("1,000 FLOP/B");
  await elsewhere.close();
});

test("a kept chip that can no longer be used says why, and can be deleted", async ({ page }) => {
  await storeChip(page, { ...MINE, base: "tpu-v0" });
  await openCalculator(page, "hardware");
  await fieldOf(page, "chip").selectOption({ label: "Mine" });
  await expect(page.getByText("This chip cannot be used. There is no chip “tpu-v0”").first()).toBeVisible();
  await button(page, "Delete").click();
  await expect(keptIn(page)).toHaveCount(0);
});

test("an edited model and an imported one are kept, and offered in planners and passages", async ({ page }) => {
  await openCalculator(page, "transformer", "model=llama-2-7b&layers=16");
  await giveName(page, "Name and keep", "Half", "model");
  await expect(summaryOf(page)).toContainText(/^Half has 3.5B/);
  await expect(fieldOf(page, "layers")).toHaveValue("16");

  const config = {
    model_type: "llama",
    hidden_size: 64,
    intermediate_size: 256,
    num_attention_heads: 4,
    num_hidden_layers: 2,
    vocab_size: 100,
  };
  await openHostPage(page, SETUP + fsdp());
  await page.getByText("Import a Hugging Face").click();
  await page.getByLabel("Or paste its text").fill(JSON.stringify(config));
  await button(page, "Use this model").click();
  await keeper(page, "model").getByRole("button", { name: "Name and keep" }).click();
  await page.keyboard.type("Tiny\n");
  await expect(part(page, "setup")).toContainText("your model, Tiny");
  await page.locator("scaling-setup select[name=model]").selectOption({ label: "Half" });
  await expect(part(page, "setup")).toContainText("your model, Half");

  await openCalculator(page, "serving");
  await expect(keptIn(page, "model")).toHaveText(["Half", "Tiny"]);
  await fieldOf(page, "model").selectOption({ label: "Half" });
  await expect(keeper(page, "model")).toContainText("“Half” is one of your models");
});

test("an import adds chips, models and a set-up without loss, and an export carries them on", async ({ page }) => {
  const theirs = JSON.parse(EXPORTED);
  const ours = { ...MINE, name: theirs.chips[0].name };
  await storeChip(page, ours);
  await storeSetup(page, { chip: "tpu-v4" });
  await page.goto("progress/");
  await importFile(page, EXPORTED);
  await expect(page.getByText("Merged work")).toContainText(/set-up keeps its chip.*“<i>Mine \(2\)”.*“Later”/);
  const once = await downloaded(page, "Export JSON");
  expect(JSON.parse(once)).toEqual({
    ...theirs,
    chips: [ours, { ...theirs.chips[0], name: "<i>Mine (2)" }, theirs.setup.own_chip],
    setup: { chip: "tpu-v4", model: theirs.setup.model },
  });
  for (const again of [EXPORTED, once]) await importFile(page, again);
  expect(await downloaded(page, "Export JSON")).toBe(once);
});

test("with storage full a chip lasts for the tab, which is said, and is saved once there is room", async ({ page }) => {
  await openCalculator(page, "hardware", "bf16_flops=1e15");
  await fillStorage(page);
  await giveName(page, "Name and keep", "Mine");
  await expect(keeper(page)).toContainText("storage is full");
  await expect(keeper(page)).not.toContainText("Kept.");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await openCalculator(page, "roofline");
  await expect(keptIn(page)).toHaveText(["Mine"]);
  expect(await page.evaluate((key) => localStorage.getItem(key), KEY)).toContain("Mine");
});

test("with storage blocked a chip lasts for the page, which is said", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  await openCalculator(page, "hardware", "bf16_flops=1e15");
  await giveName(page, "Name and keep", "Mine");
  await expect(keeper(page)).toContainText("storage is blocked");
  await expect(keptIn(page)).toHaveText(["Mine"]);
});

test("damaged chips are set aside unchanged, and the reader is told", async ({ page }) => {
  const raw = '{"version":1,"data":[{"id":';
  await storeRaw(page, raw);
  await openCalculator(page, "hardware");
  await expect(keeper(page)).toContainText("damaged or from a newer version");
  await page.goto("progress/");
  expect(await downloaded(page, "Download own")).toBe(raw);
});
