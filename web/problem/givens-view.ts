import { html, nothing, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Figure, Given, Problem } from "../../wasm/api-types.ts";

/** What sets a given apart from the book's. */
export function givenRemark(given: Given): string {
  if (given.changed) return `was ${given.default_text}`;
  return given.ours ? "our choice" : "";
}

/** Chips and dtypes have names, but appear in no formula. */
export function symbolOf(item: Given | Figure): unknown {
  return "kind" in item && item.kind !== "number" ? nothing : unsafeHTML(item.symbol_mathml);
}

function entry(item: Given | Figure): TemplateResult {
  const symbol = symbolOf(item);
  const remark = "kind" in item && givenRemark(item);
  return html`<li title=${"source" in item ? `Source: ${item.source}` : nothing}>
    <span class="value">${symbol === nothing ? nothing : [symbol, " = "]}${item.text}</span>
    <span class="muted">${item.means}</span> ${remark ? html`<span class="tag">${remark}</span>` : nothing}
  </li>`;
}

export function givensList(items: readonly (Given | Figure)[]): TemplateResult | typeof nothing {
  return items.length > 0 ? html`<ul class="givens small" part="givens">${items.map(entry)}</ul>` : nothing;
}

export function assumptionsView({ assumptions_html }: Problem): TemplateResult | typeof nothing {
  if (assumptions_html.length === 0) return nothing;
  return html`<div class="assumptions small" part="assumptions"><b>Our assumptions</b>
    <ul>${assumptions_html.map((assumption) => html`<li>${unsafeHTML(assumption)}</li>`)}</ul></div>`;
}
