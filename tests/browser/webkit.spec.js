// The main flow in Safari's engine.
import { expect, test } from "./fixtures.js";
import { withWebKit } from "./webkit.js";

const ENTER = "\uE007";
const PATIENT = { timeout: 60_000 };

test.skip(process.platform !== "linux", "WebKitGTK's driver is for Linux.");

test("in WebKit, a reader answers, is told a slip, explores, comes back, and uses a calculator", async ({
  siteUrl,
}) => {
  test.slow();
  await withWebKit(async ({ open, evaluate, type }) => {
    const find = (selector, words = "") =>
      evaluate(
        (query, text) => {
          const root = document.querySelector("scaling-problem, scaling-calculator").shadowRoot;
          return [...(root?.querySelectorAll(query) ?? [])].find(({ textContent }) => textContent.includes(text));
        },
        selector,
        words,
      );
    const found = async (selector, words) => {
      await expect.poll(() => find(selector, words), { ...PATIENT, message: `${selector} ${words}` }).toBeTruthy();
      return find(selector, words);
    };

    await open(`${siteUrl}sharding/q2/`);
    const box = await found("[data-part=gather-x] input");
    expect(await evaluate((input) => getComputedStyle(input).borderTopWidth, box)).toBe("1px");
    await type(box, `23us${ENTER}`);
    await found("[data-part=gather-x] .verdict", "Right");
    await type(await found("[data-part=gather-xy] input"), `93us${ENTER}`);
    await found("[data-part=gather-xy] .verdict", "You may have");

    await type(await found("button", "Working"), ENTER);
    const fraction = await found("[part=working] mfrac");
    expect(await evaluate((element) => element.getBoundingClientRect().height, fraction)).toBeGreaterThan(20);
    await type(await found("button", "Explore"), ENTER);
    await type(await found('button[aria-label$="(double B)"]'), ENTER);
    await found("[data-part=gather-x] [part=result]", "46.6");

    await open(`${siteUrl}calculators/roofline/`);
    await found("[part=report], scaling-plot");
    await open(`${siteUrl}sharding/q2/`);
    await found("[data-part=gather-x] [part=state]", "Solved");
  });
});
