import { html, nothing, type TemplateResult } from "lit";
import chipCatalog from "../../core/hardware/chips.json" with { type: "json" };
import type { FunctionInfo, Problem } from "../../wasm/api-types.ts";

const identifier = (id: string): string => id.replaceAll("-", "_");

/** One of a chip's figures, as it is typed. */
export const EXAMPLE_FIGURE = `${identifier(chipCatalog.example)}.hbm_bandwidth`;
const CHIPS = chipCatalog.chips.map(({ id }) => identifier(id));
const FIGURES = [
  ...new Set(chipCatalog.chips.flatMap(({ figures }) => Object.values(figures).flatMap((each) => Object.keys(each)))),
].sort();

function section(title: string, entries: readonly (readonly [string, string])[]): TemplateResult | typeof nothing {
  if (entries.length === 0) return nothing;
  return html`<b>${title}</b>
    <dl>${entries.map(([name, means]) => html`<dt><code>${name}</code></dt><dd>${means}</dd>`)}</dl>`;
}

/** What can be typed in a scratchpad: the problem's givens and figures, the chips, then the cost functions by group. */
export function referenceView(functions: readonly FunctionInfo[], problem?: Problem): TemplateResult {
  const names = problem ? [...problem.givens, ...problem.figures] : [];
  const groups = [...new Set(functions.map(({ group }) => group))];
  return html`<div class="reference scroll" tabindex="0" role="group" aria-label="Names and functions">
    ${section(
      "In this problem",
      names.map(({ name, text, means }) => [name, `${means}: ${text}`]),
    )}
    <b>Chips</b>
    <dl>
      <dt><code>${CHIPS.join(", ")}</code></dt><dd>A figure follows a dot, as in <code>${EXAMPLE_FIGURE}</code>.</dd>
      <dt><code>${FIGURES.join(", ")}</code></dt><dd>The figures. Not every chip has each.</dd>
    </dl>
    ${groups.map((group) =>
      section(
        group,
        functions
          .filter((each) => each.group === group)
          .map(({ name, parameters, summary }) => [`${name}(${parameters})`, summary]),
      ),
    )}
  </div>`;
}
