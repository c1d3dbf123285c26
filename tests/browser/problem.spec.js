import { answer, boxOf, expect, partOf, press, stateOf, test, verdictOf } from "./reader.js";

test("a reader solves a problem, opens the working, doubles B and sees every figure follow", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Sharded matmuls" }).click();
  const problem = page.locator('[problem="sharding.q2"]');
  await problem.scrollIntoViewIfNeeded();
  await expect(await answer(problem, "gather-x", "23us")).toContainText("Right");
  await expect(stateOf(problem, "gather-x")).toHaveText("Solved");

  const gather = partOf(problem, "gather-x");
  await press(gather, /^Working/);
  await expect(gather.locator("[part=working]")).toContainText("The book prints 23 µs");
  await expect(gather.locator("[part=working] math").last()).toContainText(/23\.3\sµs/);

  await press(problem, "Explore");
  await press(problem, "double B");
  await expect(problem.locator("[name=B]")).toHaveValue(/^2,?048$/);
  await expect(problem.locator("[part=statement]")).toContainText(/2,?048/);
  await expect(gather.locator("[part=working] math").last()).toContainText(/46\.6\sµs/);
  await expect(partOf(problem, "gather-xy").locator("[part=result]")).toHaveText("93.2 µs");
  await expect(partOf(problem, "all-reduce-z").locator("[part=result]")).toHaveText("23.3 µs");
  await expect(gather).not.toContainText("The book prints");

  await press(problem, "Back to my answers");
  await expect(boxOf(problem, "gather-x")).toHaveValue("23us");
  await expect(stateOf(problem, "gather-x")).toHaveText("Solved");
  await expect(stateOf(problem, "gather-xy")).toHaveText("Revealed");
});

test.describe("on one problem's page", () => {
  test.beforeEach(({ page }) => page.goto("sharding/q2/"));

  test("the box shows how text is read, and nothing gives the answer away", async ({ page }) => {
    const reading = partOf(page, "gather-x").locator("[part=reading]");
    await expect(reading).toContainText("a time");
    await boxOf(page, "gather-x").fill("9 MB / 90 GB/s");
    await expect(reading).toContainText(/Reads as.*100\sµs/s);
    await expect(verdictOf(page, "gather-x")).toBeEmpty();
    expect(await page.locator("[part=card]").innerHTML()).not.toMatch(/23\.3|46\.6|11\.7/);
  });

  test("a wrong answer names its slip", async ({ page }) => {
    await expect(await answer(page, "gather-x", "46.6 us")).toContainText(/one.way|direction/i);
    await expect(stateOf(page, "gather-x")).toHaveText("Tried");
  });

  test("an unreadable answer is marked, costs no try, and can be mended with a click", async ({ page }) => {
    const verdict = await answer(page, "gather-x", "23 microsecnds");
    await expect(verdict.locator("mark")).toHaveText("microsecnds");
    await expect(boxOf(page, "gather-x")).toHaveAttribute("aria-invalid", "true");
    await expect(stateOf(page, "gather-x")).toBeEmpty();
    await press(verdict, "Use 23 microseconds");
    await expect(boxOf(page, "gather-x")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(stateOf(page, "gather-x")).toHaveText("Solved");
  });

  test("hints come one at a time, and count as help", async ({ page }) => {
    for (const count of [1, 2, 3]) {
      await press(page, `Hint ${count} of 3`);
      await expect(page.locator("[part=hint]")).toHaveCount(count);
    }
    await answer(page, "gather-x", "23us");
    await expect(stateOf(page, "gather-x")).toHaveText("Solved with help");
  });

  test("an answer copied from the solution is right, but stays revealed", async ({ page }) => {
    await press(page, "Solution (reveals answers)");
    await expect(page.locator("[part=solution]")).toContainText(/23\.3\sµs/);
    await expect(await answer(page, "gather-x", "23.3 µs")).toContainText("Right");
    await expect(stateOf(page, "gather-x")).toHaveText("Revealed");
    await press(page, "Start again");
    await expect(boxOf(page, "gather-x")).toHaveValue("");
  });

  test("Explore refuses an impossible given by name, and keeps what was typed", async ({ page }) => {
    await press(page, "Explore");
    for (const text of ["0", "-4", "4 ms", ""]) {
      await page.locator("[name=X]").fill(text);
      await expect(page.locator("[name=X]")).toHaveAttribute("aria-invalid", "true");
      await expect(page.locator("[part=fault]")).toContainText("X");
      await expect(page.locator("[name=X]")).toHaveValue(text);
      await expect(partOf(page, "gather-x").locator("[part=result]")).toHaveText("23.3 µs");
    }
    await page.locator("[name=X]").fill("4");
    await expect(page.locator("[part=fault]")).toHaveCount(0);
  });

  test("Explore changes the chip and the dtype", async ({ page }) => {
    const result = partOf(page, "gather-x").locator("[part=result]");
    await press(page, "Explore");
    await page.locator("select[name=chip]").selectOption("tpu-v5p");
    await expect(result).toHaveText("11.7 µs");
    await page.locator("select[name=dtype]").selectOption("int8");
    await expect(result).toHaveText("5.83 µs");
  });

  test("new numbers are graded the same way, outlast a reload, and leave the first answers alone", async ({ page }) => {
    await answer(page, "gather-x", "23us");
    await press(page, "New numbers");
    await expect(boxOf(page, "gather-x")).toHaveValue("");
    const givens = await page.locator("[part=givens]").innerText();
    expect(givens).toContain("was");
    await page.reload();
    await expect(page.locator("[part=givens]")).toHaveText(givens, { useInnerText: true });
    await press(partOf(page, "gather-x"), /^Working/);
    await expect(await answer(page, "gather-x", await page.locator("[part=result]").innerText())).toContainText(
      "Right",
    );
    await press(page, "Original numbers");
    await expect(boxOf(page, "gather-x")).toHaveValue("23us");
  });

  test("a link carries the givens and never the answers", async ({ page, browser, siteUrl }) => {
    await answer(page, "gather-x", "23us");
    await press(page, "Explore");
    await page.locator("[name=B]").fill("2048");
    await expect(partOf(page, "gather-x")).toContainText("46.6");
    await press(page, "Copy link");
    const link = `${siteUrl}sharding/q2/#sharding.q2?B=2048`;
    await expect(page.getByRole("link", { name: link })).toHaveAttribute("href", link);

    const friend = await browser.newPage();
    await friend.goto(link);
    await expect(boxOf(friend, "gather-x")).toHaveValue("");
    await expect(await answer(friend, "gather-x", "46.6us")).toContainText("Right");
    await friend.close();
  });

  test("a link with impossible givens says so, and shows the problem's own", async ({ page }) => {
    await expect(boxOf(page, "gather-x")).toBeVisible();
    await page.goto("sharding/q2/#sharding.q2?X=0");
    await expect(page.locator("[part=notice]")).toContainText(/link's numbers cannot be used.*X/);
    await expect(await answer(page, "gather-x", "23us")).toContainText("Right");
  });

  test("the scratchpad sees the givens, and is kept", async ({ page }) => {
    const pad = page.locator("scaling-scratchpad");
    await press(page, "Scratchpad");
    await expect(pad.getByRole("textbox")).toBeFocused();
    await pad.getByRole("textbox").fill("size = 2 bytes * B * D / Y\nsize / (90 GB/s)\n1 s + 1 MB");
    await expect(pad.locator(".result").nth(1)).toContainText("23.3 µs");
    await expect(pad.locator("[part=fault]")).toContainText("Line 3");
    await page.reload();
    await press(page, "Scratchpad");
    await expect(pad.locator(".result").nth(1)).toContainText("23.3 µs");
  });
});

test("the scratchpad asks about an array that may have lost a subscript", async ({ page }) => {
  await page.goto("scratchpad/");
  await page.getByRole("textbox").fill("X = 4\nY = 2\ncopies('A[IX, J]', 'XY')");
  await press(page, `Use copies("A[I_X, J]", 'XY')`);
  await expect(page.locator(".result").last()).toHaveText("Line 3: 2");
});

test("the scratchpad's own page knows the chips and lists the functions", async ({ page }) => {
  await page.goto("scratchpad/");
  await page.getByRole("textbox").fill("tpu_v5e.hbm_capacity * 2");
  await expect(page.locator(".result")).toContainText("32 GB");
  await page.getByText("Names and functions").click();
  await expect(page.getByRole("term").filter({ hasText: /^all_gather\(/ })).toBeVisible();
  await expect(page.getByRole("term").filter({ hasText: "h100_sxm" })).toBeVisible();
  await page.reload();
  await expect(page.locator(".result")).toContainText("32 GB");
});
