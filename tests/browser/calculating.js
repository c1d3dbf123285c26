// What a reader does with a calculator.
import { expect } from "./reader.js";

export const fieldOf = (scope, name) => scope.locator(`[name="${name}"]`);
export const resultOf = (scope, id) => scope.locator(`[data-result="${id}"] .value`);
export const sectionOf = (scope, id) => scope.locator(`[data-section="${id}"]`);
export const summaryOf = (scope) => scope.locator("[part=summary]");
export const unfold = (scope, title) => scope.locator("summary", { hasText: title }).first().click();

export const settled = (scope) =>
  expect(scope.locator("[part=card][aria-busy=false] [part=inputs]")).toBeVisible({ timeout: 60_000 });

export async function openCalculator(page, kind, query = "") {
  await page.goto(`calculators/${kind}/${query && `#calculator/${kind}/v1?${query}`}`);
  await settled(page);
}

export const QWEN = JSON.stringify({
  model_type: "qwen3",
  num_hidden_layers: 36,
  hidden_size: 2560,
  intermediate_size: 9728,
  num_attention_heads: 32,
  num_key_value_heads: 8,
  head_dim: 128,
  vocab_size: 151936,
});

export async function dropFile(page, text, name = "config.json") {
  const dataTransfer = await page.evaluateHandle(
    ([content, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [text, name],
  );
  await page.locator("[part=card]").dispatchEvent("drop", { dataTransfer });
}
