// Works through a release's site as a reader would, and records what it stored, exported and linked to.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../../../../scripts/setup/browsers.js";
import { fieldOf, openCalculator, settled } from "../../../browser/calculating.js";
import { answer, boxOf, expect, partOf, press, verdictOf } from "../../../browser/reader.js";
import { exportedWork, openChapter, partStates, surveyWidgets } from "../../../browser/release-survey.js";
import { startServer } from "../../../support/command.js";
import { CONFIG } from "./calls.js";

/** @typedef {import("@playwright/test").Page} Page */

/** What is typed into each calculator before its link is copied. */
const TYPED = {
  roofline: { B: "2^9", hbm_bandwidth: "1.2 TB/s", level: "vmem" },
  sharding: { einsum: "A[I, J_X] * B[J_X, K] -> C[I, K_X]", dtype: "int8" },
  collective: { chip: "h100-sxm", bytes: "64 MiB", gpus: "32" },
  transformer: { model: "config", config: JSON.stringify(CONFIG), remat: "none" },
  training: { model: "llama-3-8b", chips: "64", batch_tokens: "512Ki", dp_sharding: "fsdp" },
  serving: { model: "qwen3-32b", chip: "h200", max_step_s: "30 ms", kv_dtype: "fp8" },
  hardware: { chip: "b200", price: "6.5" },
};

/** @param {Page} page */
async function copiedLink(page) {
  await press(page, "Copy link");
  await expect(page.getByText(/copied\./i)).toBeVisible();
  const { pathname, hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  return pathname.slice(1) + hash;
}

/** Work on every kind of part, with each kind of help. @param {Page} page */
async function workOnProblems(page) {
  const states = {};
  const open = async (id, work) => {
    const address = `${id.replace(".", "/")}/`;
    await page.goto(address);
    await work();
    states[address] = await partStates(page);
  };
  await open("sharding.q2", async () => {
    await answer(page, "gather-x", "46.6 µs");
    await answer(page, "gather-x", "23 µs");
    await press(page, "Hint");
    await answer(page, "gather-xy", "46us");
    await boxOf(page, "all-reduce-z").fill("half typed");
    await press(partOf(page, "all-reduce-z"), /^Working/);
    await press(page, "Scratchpad");
    await page.locator("scaling-scratchpad textarea").fill("size = 2 bytes * B * D  # ≈ 8 MB");
  });
  await open("sharding.q4", async () => {
    await press(page, "New numbers");
    await expect(page.getByRole("button", { name: "Original numbers" })).toBeVisible();
    await answer(page, "flops-2-formula", "2BDF/X");
    await partOf(page, "faster").getByRole("radio").first().check();
    await press(partOf(page, "faster"), /^Check$/);
    await expect(verdictOf(page, "faster")).not.toBeEmpty();
  });
  await open("sharding.q5", async () => {
    await boxOf(page, "layout").first().fill("A[I_X, J]");
    await boxOf(page, "layout").last().fill("B[J, K_YZ]");
    await press(partOf(page, "layout"), /^Check$/);
    await expect(verdictOf(page, "layout")).not.toBeEmpty();
    await press(page, "Guide me");
  });
  await open("sharding.q10", () => partOf(page, "explain").getByRole("checkbox").nth(1).check());
  await page.goto("scratchpad/");
  await page.locator("textarea").fill("weights = 70B params * 2 bytes");
  return states;
}

/** Leaves a timed drill at its second problem. @param {Page} page */
async function startDrill(page) {
  await page.goto("drill/");
  await page.getByLabel("Problems", { exact: true }).fill("3");
  await page.getByLabel("Minutes").fill("30");
  await press(page, "Start the drill");
  await press(page, "Next");
  await expect(page.getByRole("heading", { name: "Problem 2 of 3" })).toBeVisible();
  const widget = page.locator("scaling-problem");
  const attributes = ["problem", "givens", "sitting"].map(async (name) => [name, await widget.getAttribute(name)]);
  return Object.fromEntries(await Promise.all(attributes));
}

/** Links at other numbers: counts, a dtype, a chip, and a chip with a figure replaced. @param {Page} page */
async function problemLinks(page) {
  const links = [];
  for (const query of ["", "?B=2k&dtype=int8&chip=tpu-v5p", '?chip={"base":"tpu-v4","ici_bandwidth":5e10}']) {
    await page.goto("about:blank");
    await page.goto(`sharding/q2/#sharding.q2${query}`);
    links.push(await copiedLink(page));
  }
  return links;
}

/** @param {Page} page */
async function calculatorLinks(page) {
  const links = {};
  for (const [kind, typed] of Object.entries(TYPED)) {
    await openCalculator(page, kind, String(new URLSearchParams(typed)));
    await settled(page);
    for (const [name, text] of Object.entries(typed)) await expect(fieldOf(page, name)).toHaveValue(text);
    links[kind] = await copiedLink(page);
  }
  return links;
}

/** @param {string} checkout @param {string} problemFile @returns {Promise<Record<string, unknown>>} by file name */
export async function captureBrowser(checkout, problemFile) {
  const server = await startServer(process.execPath, [join(checkout, "dist", "cli.js"), "serve", "--port", "0"]);
  const browser = await chromium.launch({ executablePath: findChromium() });
  const permissions = ["clipboard-read", "clipboard-write"];
  const newPage = () => browser.newPage({ baseURL: server.url, serviceWorkers: "block", permissions });
  try {
    const page = await newPage();
    const part_states = await workOnProblems(page);
    const drill = await startDrill(page);
    await page.locator("#theme").click();
    await openChapter(page, 'chapter="sharding"');
    await press(page, "Check your answer");
    await press(page, "Hide all graders");
    const exported = await exportedWork(page);
    const local_storage = await page.evaluate(() => Object.fromEntries(Object.entries(localStorage).sort()));
    const linking = await newPage();
    return {
      "widgets.json": await surveyWidgets(await newPage(), problemFile),
      "stored/progress-export.json": exported,
      "stored/browser.json": {
        stored_at: Date.now(),
        local_storage,
        part_states,
        drill,
        problem_links: await problemLinks(linking),
        calculator_links: await calculatorLinks(linking),
      },
    };
  } finally {
    await browser.close();
    server.stop();
  }
}
