import { css, html, LitElement, nothing, type PropertyValues, svg, type TemplateResult } from "lit";
import type { PlotData, PlotSeries } from "../../wasm/api-types.ts";
import { nextTask } from "../../wasm/sliced-search.ts";
import { baseStyles, defineOnce } from "./index.ts";

const HEIGHT = 300;
const SERIES_COLOURS = 6;
// Lines differ by dash as well as by colour.
const DASHES = ["none", "7 4", "2 3", "10 3 2 3"];

export interface SeriesLook {
  shape: "line" | "dots" | "marker";
  colour: string;
  dash: string;
}

function lookOf({ style, points }: PlotSeries, index: number): SeriesLook {
  const colour = `var(--series-${(index % SERIES_COLOURS) + 1})`;
  if (style === "dots" || style === "marker") return { shape: style, colour, dash: "none" };
  const dash = DASHES[style ? Number(style === "dashed") : index % DASHES.length] ?? "none";
  return { shape: points.length === 1 ? "marker" : "line", colour, dash };
}

/** `<scaling-plot .data>`: each series drawn, with the same numbers as a table. */
export class ScalingPlot extends LitElement {
  static override properties = {
    data: { attribute: false },
    width: { state: true },
    tableOpen: { state: true },
    failed: { state: true },
  };

  static override styles = [
    baseStyles,
    css`
      :host { font-size: 1em; }
      .canvas { height: ${HEIGHT}px; contain: inline-size; }
      .canvas svg { display: block; overflow: visible; font-size: 12px; --plot-background: var(--surface); }
      .canvas text { white-space: pre; }
      .legend { gap: 0 1.1em; margin: 0.4em 0; padding: 0; list-style: none; }
      .legend svg { margin-right: 0.4em; }
      .scroll { max-height: 18em; }
    `,
  ];

  declare data: PlotData | undefined;
  declare private width: number | undefined;
  declare private tableOpen: boolean | undefined;
  declare private failed: boolean | undefined;

  readonly #resizes = new ResizeObserver(() => {
    this.width = this.clientWidth;
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("data") || changed.has("width")) void this.#draw();
  }

  async #draw(): Promise<void> {
    try {
      const { data, width } = this;
      const { drawPlot } = await import("./plot-drawing.ts");
      // Drawing gets a task of its own, and is skipped if a newer drawing is already waiting.
      await nextTask();
      if (!data || !width || data !== this.data || width !== this.width) return;
      const drawing = drawPlot(data, width, HEIGHT, lookOf);
      this.renderRoot.querySelector(".canvas")?.replaceChildren(drawing);
      this.failed = false;
    } catch {
      this.failed = true;
    }
  }

  protected override render(): TemplateResult | typeof nothing {
    const { data } = this;
    if (!data) return nothing;
    const toggle = (event: Event): void => {
      this.tableOpen = (event.target as HTMLDetailsElement).open;
    };
    return html`
      <ul class="row legend small">${data.series.map(legendEntry)}</ul>
      <div class="canvas" role="img" aria-label="Plot of ${data.y.label} against ${data.x.label}"
        ?hidden=${this.failed}></div>
      ${this.failed ? html`<p class="note">The plot could not be loaded. Its numbers are in the table.</p>` : nothing}
      <details class="small" @toggle=${toggle}>
        <summary>The plot as a table</summary>
        ${this.tableOpen ? tableView(data) : nothing}
      </details>`;
  }
}

function legendEntry(series: PlotSeries, index: number): TemplateResult {
  const { shape, colour, dash } = lookOf(series, index);
  const swatch =
    shape === "line"
      ? svg`<path d="M1 5h22" stroke=${colour} stroke-width="2" stroke-dasharray=${dash} />`
      : svg`<circle cx="12" cy="5" r=${shape === "dots" ? 2.5 : 4.5} fill=${colour} />`;
  return html`<li><svg width="24" height="10" aria-hidden="true">${swatch}</svg>${series.label}</li>`;
}

function tableView({ x, y, series }: PlotData): TemplateResult {
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${y.label} against ${x.label}"><table>
    <thead><tr><th scope="col">Series</th><th scope="col">${x.label}</th><th scope="col">${y.label}</th></tr></thead>
    <tbody>${series.map(({ label, points }) =>
      points.map((point) => html`<tr><td>${label}</td><td>${point.x_text}</td><td>${point.y_text}</td></tr>`),
    )}</tbody>
  </table></div>`;
}

defineOnce("scaling-plot", ScalingPlot);
