// A calculator's links, its memory, and its manners in someone else's page.
import { fieldOf, openCalculator, resultOf, settled, summaryOf } from "./calculating.js";
import { expect, openHostPage, press, test } from "./reader.js";

const WIDGET =
  '<scaling-calculator kind="roofline" inputs="B=512; chip=tpu-v6e">The author’s words.</scaling-calculator>';

test("the address keeps what is typed, readable or not", async ({ page, context }) => {
  await openCalculator(page, "roofline");
  await fieldOf(page, "D").fill("<b>4 & a half</b>");
  await expect(page).toHaveURL(/#calculator\/roofline\/v1\?.*half/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(fieldOf(other, "D")).toHaveValue("<b>4 & a half</b>");
  await expect(fieldOf(other, "D")).toHaveAttribute("aria-invalid", "true");
});

test("Reset and the examples can be undone", async ({ page }) => {
  await openCalculator(page, "roofline", "B=77");
  for (const name of ["Reset", "int8 weights"]) {
    await press(page, name);
    await expect(fieldOf(page, "B")).toHaveValue("128");
    await press(page, "Undo");
    await expect(fieldOf(page, "B")).toHaveValue("77");
  }
});

test("a link with an unknown input, or of a later version, says so and goes on", async ({ page }) => {
  await openCalculator(page, "roofline", "B=300&colour=red");
  await expect(page.locator("[part=notice]")).toContainText("no input “colour”");
  await expect(summaryOf(page)).toContainText("Compute-bound");
  await page.goto("calculators/roofline/#calculator/roofline/v2?B=1");
  await expect(page.locator("[part=notice]")).toContainText("newer version");
  await expect(fieldOf(page, "B")).toHaveValue("300");
});

test("embedded, it leaves the address alone, and survives a move and a reload", async ({ page }) => {
  await openHostPage(page, `${WIDGET}<div id="elsewhere"></div>`);
  await expect(resultOf(page, "critical_intensity")).toHaveText("561 FLOP/B");
  await fieldOf(page, "B").fill("1000");
  await page.evaluate(() => document.querySelector("#elsewhere").append(document.querySelector("scaling-calculator")));
  await expect(resultOf(page, "flops")).toHaveText("537 GFLOP");
  await page.reload();
  await expect(fieldOf(page, "B")).toHaveValue("1000");
  expect(new URL(page.url()).hash).toBe("");

  await page.locator("scaling-calculator").evaluate((element) => element.setAttribute("inputs", '{"B": 3}'));
  await expect(fieldOf(page, "B")).toHaveValue("3");
});

test("a copied link goes to the same one of several calculators", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const body = `${WIDGET}${"<p>Text</p>".repeat(200)}${WIDGET}`;
  await openHostPage(page, body);
  const second = page.locator("scaling-calculator").last();
  await second.scrollIntoViewIfNeeded();
  await fieldOf(second, "B").fill("9");
  await press(second, "Copy link");
  await expect(second.locator("[part=notice]")).toHaveText("Link copied.");
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));

  const other = await context.newPage();
  await openHostPage(other, body, { fragment: hash });
  await expect(fieldOf(other.locator("scaling-calculator").last(), "B")).toHaveValue("9");
  await expect(other.locator("scaling-calculator").last()).toBeInViewport();
});

test("it works under a strict Content-Security-Policy", async ({ page }) => {
  const head = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'; style-src 'self'">`;
  await openHostPage(page, '<scaling-calculator kind="collective"></scaling-calculator>', { head });
  await page.getByRole("img", { name: /^Plot of/ }).scrollIntoViewIfNeeded();
  await expect(page.getByRole("img", { name: /^Plot of/ }).locator("svg")).toBeVisible();
});

test("an unknown kind keeps the author's words and says what is wrong", async ({ page }) => {
  await openHostPage(page, WIDGET.replace("roofline", "abacus"));
  await expect(page.locator("[part=notice]")).toContainText("There is no calculator");
  await expect(page.getByText("The author’s words.")).toBeVisible();
});

test.describe("with a failed download", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("it says so, and tries again", async ({ page }) => {
    await page.route("**/tools-*.wasm", (route) => route.abort());
    await openHostPage(page, WIDGET);
    await expect(page.locator("[part=notice]")).toContainText("could not be downloaded");
    await page.unroute("**/tools-*.wasm");
    await press(page, "Try again");
    await settled(page);
  });
});
