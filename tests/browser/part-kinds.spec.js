import { answer, expect, partOf, press, stateOf, test, verdictOf } from "./reader.js";

test("the book's parts come first, and the steps on request", async ({ page }) => {
  await page.goto("sharding/q5/");
  await expect(partOf(page, "layout")).toBeVisible();
  await expect(page.locator(".step")).toHaveCount(0);
  await press(page, "Guide me");
  await expect(page.locator(".step").first().locator(":focus")).toBeVisible();
});

test("a formula is shown as mathematics while it is typed, and graded", async ({ page }) => {
  await page.goto("sharding/q4/");
  await expect(await answer(page, "flops-2-formula", "2BDF")).toContainText("Wrong");
  await expect(await answer(page, "flops-2-formula", "2FDB/X")).toContainText("Right");
  await expect(partOf(page, "flops-2-formula").locator("[part=reading] mfrac")).toBeVisible();
});

test("a choice counts as solved only on the first try", async ({ page }) => {
  const choose = async (option, verdict) => {
    await page.locator(`[data-part=faster] [value=${option}]`).check();
    await press(partOf(page, "faster"), /^Check$/);
    await expect(verdictOf(page, "faster")).toContainText(verdict);
  };
  await page.goto("sharding/q4/");
  await choose("gather-weights", "Wrong");
  await choose("reduce-output", "Right");
  await expect(stateOf(page, "faster")).toHaveText("Tried");
  await press(page, "Start again");
  await expect(stateOf(page, "faster")).toBeEmpty();
  await choose("reduce-output", "Right");
  await expect(stateOf(page, "faster")).toHaveText("Solved");
});

test("a design is costed: a broken layout, a slow one and one of the best", async ({ page }) => {
  await page.goto("sharding/q5/");
  const [left, right] = [0, 1].map((index) => partOf(page, "layout").getByRole("textbox").nth(index));
  const verdict = verdictOf(page, "layout");
  const layOut = async (first, second) => {
    await left.fill(first);
    await right.fill(second);
    await right.press("Enter");
  };
  await expect(left).toHaveValue("A[I, J]");
  await layOut("A[I_X, J_X]", "B[J, K]");
  await expect(verdict).toContainText("X");
  await expect(left).toHaveAttribute("aria-invalid", "true");
  await layOut("A[I, J_XYZ]", "B[J_XYZ, K]");
  await expect(verdict).toContainText(/Close.*2 times as costly.*all-reduce/s);
  await layOut("A[I_X, J]", "B[J, K_YZ]");
  await expect(verdict).toContainText(/Right.*all-gather/s);
  await press(partOf(page, "layout"), /^Working/);
  await expect(page.locator("[part=result]").getByRole("cell")).toHaveText([/^A\[I.*\]$/, /^B\[J, K.*\]$/]);
});

test("a design takes arrays as they are pasted from the book, and says how it read them", async ({ page }) => {
  await page.goto("sharding/q5/");
  const part = partOf(page, "layout");
  await part.getByRole("textbox").first().fill("𝐴[𝐼𝑋,𝐽]");
  await part.getByRole("textbox").last().fill(String.raw`$\mathbf{B}[J,\; K_{YZ}]$`);
  await expect(part.locator("[part=reading]")).toHaveText("Reads as A[I_X, J]; B[J, K_YZ].");
  await press(part, /^Check$/);
  await expect(stateOf(page, "layout")).toHaveText("Solved");
});

test("a design's fault names the box by its label, and marks only what is in that box", async ({ page }) => {
  await page.goto("inference/q4/");
  const part = page.locator("[part=part]:has(form.design)").first();
  const fault = part.locator("[part=fault]");
  await press(part, /^Check$/);
  await expect(fault).toHaveText("Ways of tensor parallelism: Fill this in.");
  await part.getByRole("textbox").first().fill("4");
  await part.getByRole("textbox").last().fill("3 GX");
  await press(part, /^Check$/);
  await expect(fault.locator("p > code")).toHaveText("3 GX");
  await expect(fault.locator("mark")).toHaveText("GX");
  await press(fault, "Use 3 GB");
  await expect(part.getByRole("textbox").first()).toHaveValue("4");
  await expect(part.getByRole("textbox").last()).toHaveValue("3 GB");
  await expect(part.getByRole("textbox").last()).toBeFocused();
});

test("brackets stretch around a fraction, and otherwise sit close", async ({ page }) => {
  await page.goto("sharding/q2/");
  const part = partOf(page, "gather-x");
  await part.getByRole("textbox").fill("2 * (max(B, D) + B / D) * 1 us");
  const brackets = part.locator("[part=reading] mo", { hasText: /[()]/ });
  const stretching = () => brackets.evaluateAll((all) => all.map((one) => one.getAttribute("stretchy") !== "false"));
  await expect.poll(stretching).toEqual([true, false, false, true]);
});

test("Explore keeps each array of the best layout on one line", async ({ page }) => {
  await page.goto("sharding/q5/");
  await press(page, "Explore");
  const arrays = page.locator("[part=result]").getByRole("cell");
  await expect(arrays).toHaveCount(2);
  const [longer, shorter] = await arrays.evaluateAll((cells) => cells.map((cell) => cell.offsetHeight));
  expect(longer).toBe(shorter);
});

test("a plot is drawn on request, has a table behind it and is ticked by the reader", async ({ page }) => {
  await page.goto("roofline/q3/");
  await press(page, "Our plot");
  const plot = page.locator("[part=plot]");
  await expect(plot.getByRole("img").locator("[aria-label=line] path")).toHaveCount(2);
  await plot.getByText("The plot as a table").click();
  await expect(plot.getByRole("cell", { name: /FLOP\/s/ }).first()).toBeVisible();
  await page.getByLabel("My sketch agrees").check();
  await expect(page.locator("[part=state]").first()).toHaveText("Solved");
});

test("exploring a problem with an unticked plot reveals it, and is not a try", async ({ page }) => {
  await page.goto("roofline/q3/");
  await press(page, "Explore");
  await expect(page.locator("[part=progress]")).toHaveText("Revealed");
});

test("a hands-on part says that it is a checklist, and is solved when all is ticked", async ({ page }) => {
  await page.goto("sharding/q10/");
  const part = partOf(page, "explain");
  await expect(part).toContainText("not graded");
  await part.getByRole("checkbox").nth(1).check();
  await expect(stateOf(page, "explain")).toHaveText("Tried");
  for (const box of await part.getByRole("checkbox").all()) await box.check();
  await page.reload();
  await expect(stateOf(page, "explain")).toHaveText("Solved");
});

test("an answer that follows from the reader's own earlier mistake is told so", async ({ page }) => {
  await page.goto("sharding/pop1/");
  await expect(await answer(page, "bytes-per-device", "7 MB")).toContainText("Wrong");
  await expect(await answer(page, "load-time", "7 MB / 3.4 TB/s")).toContainText(/your (own )?(earlier )?answer/i);
});
