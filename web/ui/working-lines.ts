// Apart from the rest of web/ui, since a first answer does not need it.
import { html, type TemplateResult } from "lit";
import type { WorkingLine } from "../../wasm/api-types.ts";
import { gradual } from "./gradual.ts";
import { equationView } from "./index.ts";

/** Lines of working: what each one finds, then its formula, numbers and result. */
export function workingView(lines: readonly WorkingLine[]): TemplateResult {
  return html`<ol class="lines">${lines.map(
    ({ means, mathml }) =>
      html`<li>${gradual(means + mathml, html`<div class="small muted">${means}</div>${equationView(mathml)}`)}</li>`,
  )}</ol>`;
}
