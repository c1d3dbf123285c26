// Asks a build's pages what they offer. The capture of a release and release.spec.js ask the same.
import { readFileSync } from "node:fs";
import { load } from "scaling-companion";
import { fieldOf, settled } from "./calculating.js";
import { answer, expect, openHostPage, partOf, press } from "./reader.js";

/** @typedef {import("@playwright/test").Page} Page */

/** Opens a page with one of the book's questions, and a `<scaling-book>` with these attributes.
 * @param {Page} page @param {string} attributes */
export async function openChapter(page, attributes) {
  const { label, facts } = (await (await load()).problem("sharding.q2")).book;
  await page.goto("about:blank");
  await openHostPage(
    page,
    `<p><b>${label}:</b> ${facts.join(", ")}</p><hr><scaling-book ${attributes}></scaling-book>`,
  );
}

/** @param {Page} page @returns {Promise<string>} the file that the Progress page exports */
export async function exportedWork(page) {
  await page.goto("progress/");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export JSON")]);
  return readFileSync(await download.path(), "utf8");
}

/** What each part in view holds in its controls, and whether it counts as solved. @param {Page} page */
export async function partStates(page) {
  await expect(page.locator("[part=part]").first()).toBeVisible();
  return page.locator("[part=part]").evaluateAll((parts) =>
    Object.fromEntries(
      parts.map((part) => {
        const inputs = [...part.querySelectorAll("input")];
        const holds = inputs.map((input) => (input.type === "text" ? input.value : input.checked));
        return [part.dataset.part, { holds, solved: part.querySelector("[part=state]").matches(".right") }];
      }),
    ),
  );
}

/** Works on a teacher's problem and a calculator, and gives their attributes, CSS parts and events.
 * @param {Page} page @param {string} problemFile */
export async function surveyWidgets(page, problemFile) {
  await page.route("**/mine.json", (route) => route.fulfill({ body: problemFile }));
  await openHostPage(
    page,
    `<scaling-calculator kind="roofline"></scaling-calculator><scaling-problem src="mine.json"></scaling-problem>
    <scaling-problem problem="sharding.q2" compact></scaling-problem>`,
  );
  await page.evaluate(() =>
    document.addEventListener("scaling-verdict", ({ detail }) => Object.assign(window, { lastVerdict: detail })),
  );
  const parts = { "scaling-calculator": new Set(), "scaling-problem": new Set() };
  const look = async (tag, awaited) => {
    await expect(page.locator(`${tag} [part~=${awaited}]`).first()).toBeAttached();
    const shown = await page.locator(`${tag} [part]`).evaluateAll((all) => all.flatMap(({ part }) => [...part]));
    for (const part of shown) parts[tag].add(part);
  };

  await settled(page.locator("scaling-calculator"));
  await fieldOf(page, "B").fill("many");
  await look("scaling-calculator", "fault");
  await fieldOf(page, "B").fill("8");
  await look("scaling-calculator", "summary");

  const problem = page.locator("scaling-problem").first();
  await problem.scrollIntoViewIfNeeded();
  await answer(problem, "elements", "3 GX");
  await answer(problem, "time", "1.311 ms");
  await look("scaling-problem", "fault");
  await press(problem, "Guide me");
  await press(partOf(problem, "bytes"), /^Working/);
  await look("scaling-problem", "erratum");
  const buttons = {
    Hint: "hint",
    "Our plot": "plot",
    Solution: "solution",
    Scratchpad: "scratchpad",
    Explore: "explore",
  };
  for (const [button, part] of Object.entries(buttons)) {
    await press(problem, button);
    await look("scaling-problem", part);
  }

  const tags = {};
  for (const [tag, shown] of Object.entries(parts)) {
    const attributes = await page.evaluate((name) => customElements.get(name).observedAttributes, tag);
    tags[tag] = { attributes, parts: [...shown].sort() };
  }
  const { message, slips, ...detail } = await page.evaluate(() => window.lastVerdict);
  const slipMessages = Object.fromEntries(slips.map((slip) => [slip.id, typeof slip.message]));
  return { tags, events: { "scaling-verdict": { ...detail, message: typeof message, slips: slipMessages } } };
}
