import { css, html, LitElement, nothing, svg, type TemplateResult } from "lit";
import type { HeldBlock, PlacedArray, StepsSection } from "../../wasm/api-types.ts";
import { baseStyles, defineOnce } from "../ui/index.ts";

const STRIPES = html`<svg class="unseen" aria-hidden="true">
  <pattern id="stripes" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <rect width="1.6" height="4"/>
  </pattern>
</svg>`;

const CELL = 40;
const PITCH = CELL + 6;
// Successive blocks get hues far apart, however many there are.
const GOLDEN_ANGLE = 137.5;

/** The whole array in colour, repeated under every device, so that a block keeps its colour wherever it goes. */
function coloursView(id: string, [rows, columns]: PlacedArray["grid"]): TemplateResult {
  const [width, height] = [CELL / columns, CELL / rows];
  const blocks = Array.from(
    { length: rows * columns },
    (_, index) => svg`<rect x=${(index % columns) * width} y=${Math.floor(index / columns) * height}
      width=${width} height=${height} fill="oklch(66% 0.13 ${(250 + index * GOLDEN_ANGLE) % 360})"/>`,
  );
  return svg`<pattern id=${id} width=${PITCH} height=${PITCH} patternUnits="userSpaceOnUse">${blocks}</pattern>`;
}

function deviceView(held: HeldBlock, row: number, column: number, fills: string[]): TemplateResult {
  const [x, y] = [column * PITCH, row * PITCH];
  const block = (fill: string): TemplateResult => svg`<rect x=${x + held.left * CELL} y=${y + held.top * CELL}
    width=${held.width * CELL} height=${held.height * CELL} fill="url(#${fill})"/>`;
  return svg`<g><title>${held.device}: ${held.text}</title>${fills.map(block)}
    <rect class="device" x=${x} y=${y} width=${CELL} height=${CELL}/></g>`;
}

function planeView(rows: HeldBlock[][], fills: string[]): TemplateResult {
  const extent = (count: number): number => (count - 1) * PITCH + CELL + 2;
  const [width, height] = [extent(rows[0]?.length ?? 1), extent(rows.length)];
  return html`<svg width=${width} height=${height} viewBox="-1 -1 ${width} ${height}">${rows.map((devices, row) =>
    devices.map((held, column) => deviceView(held, row, column, fills)),
  )}</svg>`;
}

function arrayView({ notation, note, unreduced, grid, devices }: PlacedArray, id: string): TemplateResult {
  return html`<figure>
    <figcaption><code>${notation}</code><div class="small muted">${note}</div></figcaption>
    <div class="planes" aria-hidden="true">
      <svg class="unseen">${coloursView(id, grid)}</svg>
      ${devices.map((rows) => planeView(rows, unreduced ? [id, "stripes"] : [id]))}
    </div>
  </figure>`;
}

function tableView(arrays: PlacedArray[]): TemplateResult {
  const columns = arrays.map(({ devices }) => devices.flat(2));
  return html`<div class="scroll" tabindex="0" role="group" aria-label="What each device holds"><table>
    <thead><tr><th scope="col">Device</th>${arrays.map(({ notation }) => html`<th scope="col">${notation}</th>`)}</tr></thead>
    <tbody>${columns[0]?.map(
      ({ device }, index) =>
        html`<tr><th scope="row">${device}</th>${columns.map((held) => html`<td>${held[index]?.text}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** `<scaling-device-steps .steps>`: a square for each device, with the part of an array that it holds filled in. */
export class DeviceSteps extends LitElement {
  static override properties = { steps: { attribute: false }, chosen: { state: true }, tableOpen: { state: true } };

  static override styles = [
    baseStyles,
    css`
      :host { font-size: 1em; }
      .steps { gap: 0.4em; margin-top: 0.5em; }
      .steps button { padding: 0.2em 0.7em; }
      .steps [aria-pressed="true"] { border-color: var(--accent); background: var(--accent); color: var(--page); }
      .scene { display: flex; flex-wrap: wrap; align-items: center; gap: 0.8em 0.6em; margin-bottom: 0.6em; }
      .sign { font-size: 1.4em; color: var(--muted); }
      figure { margin: 0; align-self: start; }
      figcaption { width: min-content; min-width: max(100%, 7.5em); margin-bottom: 0.3em; line-height: 1.35; }
      figcaption code { white-space: nowrap; }
      .planes { display: grid; gap: 22px; }
      .planes svg[viewBox] { max-width: 100%; height: auto; }
      .device { fill: none; stroke: var(--edge); }
      #stripes rect { fill: var(--surface); }
      .scroll { max-height: 18em; }
      th, td { white-space: nowrap; }
    `,
  ];

  declare steps: StepsSection["steps"] | undefined;
  declare private chosen: number | undefined;
  declare private tableOpen: boolean | undefined;

  protected override render(): unknown {
    const { steps = [] } = this;
    const at = Math.min(this.chosen ?? 0, steps.length - 1);
    const step = steps[at];
    if (!step) return nothing;
    const choose = (index: number): void => {
      this.chosen = index;
    };
    const toggle = (event: Event): void => {
      this.tableOpen = (event.target as HTMLDetailsElement).open;
    };
    const sign = (text: string): TemplateResult => html`<span class="sign">${text}</span>`;
    const operands = step.before.map((array, index) => [
      index > 0 ? sign("·") : nothing,
      arrayView(array, `before-${index}`),
    ]);
    return html`
      <div class="row steps small" role="group" aria-label="Steps">${steps.map(
        ({ name }, index) =>
          html`<button type="button" aria-pressed=${index === at} @click=${() => choose(index)}>${index + 1}. ${name}</button>`,
      )}</div>
      <p class="small" aria-live="polite">${step.text}</p>
      ${STRIPES}
      <div class="scene">
        ${operands}${sign("→")}${arrayView(step.after, "after")}
      </div>
      <details class="small" @toggle=${toggle}>
        <summary>The picture as a table</summary>${this.tableOpen ? tableView([...step.before, step.after]) : nothing}
      </details>`;
  }
}

defineOnce("scaling-device-steps", DeviceSteps);
