// Measures widgets in someone else's page, in Chromium with the CPU slowed four times.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import config from "../../playwright.config.js";
import { root } from "../../scripts/shell.js";
import { calculatorKinds } from "../../web/calculators/kinds.ts";
import { serveFolder } from "../../web/cli/static-server.ts";
import { figure, median, report } from "./measure.js";

const LONG_TASK_MS = 50;

/** Runs in the page, before its own scripts. */
function watchPage() {
  window.longTasks = [];
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  const look = () => {
    if (!document.querySelector("scaling-problem")?.shadowRoot?.querySelector("[part=input]"))
      requestAnimationFrame(look);
    else window.usableAt = performance.now();
  };
  if (location.search === "?timed") look();
}

async function openWidget(browser, url, tag, { query = "", onResponse = () => {} } = {}) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const body = `<!doctype html><meta charset="utf-8"><script type="module" src="embed.js"></script>${tag}`;
  await page.route(`${url}host*`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.addInitScript(watchPage);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  page.on("response", onResponse);
  await page.goto(`${url}host${query}`);
  return page;
}

const problemTag = (id) => `<scaling-problem problem="${id}"></scaling-problem>`;

async function benchDownload(browser, url) {
  const bodies = [];
  const onResponse = (response) => response.url().endsWith("/host") || bodies.push(response.body());
  const page = await openWidget(browser, url, problemTag("sharding.q2"), { onResponse });
  await page.locator("[part=input]").first().fill("23us");
  await page.keyboard.press("Enter");
  await page
    .getByText(/^\s*Right/)
    .first()
    .waitFor();
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  await page.close();
  const stdin = { contents: 'export * from "mathjs"', resolveDir: root };
  const peer = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].contents;
  report("download for a first answer, gzipped", `${figure(bytes / 1000)} kB`, {
    peer: `mathjs alone: ${figure(gzipSync(peer).length / 1000)} kB`,
    target: "250 kB",
    met: bytes < 250_000,
  });
}

async function benchStart(browser, url) {
  const delays = [];
  for (const id of ["sharding.q2", "roofline.q1", "tpus.q6", "inference.q1", "training.q3"]) {
    const page = await openWidget(browser, url, problemTag(id), { query: "?timed" });
    await page.waitForFunction(() => window.usableAt);
    const delay = () =>
      window.usableAt - Math.max(...performance.getEntriesByType("resource").map((file) => file.responseEnd));
    delays.push(await page.evaluate(delay));
    await page.close();
  }
  const longest = Math.max(...delays);
  report(
    "widget usable after its files arrive, CPU slowed 4 times",
    `median ${figure(median(delays))} ms, longest ${figure(longest)} ms`,
    {
      target: "300 ms",
      met: longest <= 300,
    },
  );
}

async function reportTasks(what, page, interact) {
  await page.waitForTimeout(3000);
  await page.evaluate(() => window.longTasks.splice(0));
  await interact();
  await page.waitForTimeout(1500);
  const tasks = await page.evaluate(() => window.longTasks);
  const measured = tasks.length
    ? `${tasks.length} long, the longest ${Math.round(Math.max(...tasks))} ms`
    : "no long task";
  report(`${what}, CPU slowed 4 times`, measured, { target: `none over ${LONG_TASK_MS} ms`, met: tasks.length === 0 });
}

const type = (page, text) => page.keyboard.type(text, { delay: 150 });

async function benchProblem(browser, url) {
  const page = await openWidget(browser, url, problemTag("sharding.q2"));
  await page.locator("[part=input]").first().focus();
  await reportTasks("typing an answer", page, () => type(page, "2 * 1024 * 4096 / 4 bytes / 90 GB/s\n"));
  await page.getByRole("button", { name: "Explore" }).click();
  await page.locator("[name=B]").fill("");
  await reportTasks("typing a given in Explore", page, () => type(page, "12345678"));
  await page.locator("[name=B]").fill("1");
  await page
    .getByRole("button", { name: /^Working/ })
    .first()
    .click();
  await page.locator("[name=B]").focus();
  await reportTasks("the same with a working open", page, () => type(page, "2345678"));
  await page.close();
}

async function moveSlider(page) {
  for (const key of "Left Left Left Right Right Right Right Right".split(" ")) {
    await page.keyboard.press(`Arrow${key}`, { delay: 150 });
  }
}

async function benchCalculator(browser, url, kind) {
  const page = await openWidget(browser, url, `<scaling-calculator kind="${kind}"></scaling-calculator>`);
  await page.locator("select").first().waitFor();
  const sliders = page.getByRole("slider");
  if ((await sliders.count()) > 0) {
    await sliders.first().focus();
    await reportTasks(`moving a slider of \`${kind}\``, page, () => moveSlider(page));
  }
  if (kind === "training") {
    await sliders.first().focus();
    await page.getByText("The working", { exact: true }).evaluate((summary) => {
      summary.click();
      summary.scrollIntoView();
    });
    await reportTasks("the same with its working open", page, () => moveSlider(page));
  }
  await page.close();
}

export async function benchBrowser() {
  const server = await serveFolder(join(root, "dist", "site"));
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    await benchDownload(browser, server.url);
    await benchStart(browser, server.url);
    await benchProblem(browser, server.url);
    for (const { kind } of calculatorKinds) await benchCalculator(browser, server.url, kind);
  } finally {
    await browser.close();
    await server.close();
  }
}
