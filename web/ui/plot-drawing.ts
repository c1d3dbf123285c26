// The only importer of Observable Plot, which is large: reach this file through `import()` alone.
import {
  type AxisOptions,
  axisX,
  axisY,
  dot,
  gridX,
  gridY,
  line,
  type Markish,
  plot,
  pointer,
  scale,
  text,
  tip,
} from "@observablehq/plot";
import type { PlotAxis, PlotData, PlotSeries } from "../../wasm/api-types.ts";
import type { SeriesLook } from "./plot.ts";

const MARGIN_LEFT = 52;
const MARGIN_RIGHT = 20;
const HALF_CHARACTER = 3.3;

const PREFIXES = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];

/** "20 ms", "1 GB", "4k". */
function tickText(value: number, unit: string): string {
  const thousands = value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value)) / 3 + 1e-9);
  const prefix = PREFIXES[thousands + 4];
  if (prefix === undefined) return value.toExponential(0);
  // "500 ms" reads well, but not "500m" for a ratio, nor kiloseconds.
  if (unit === "s" ? thousands > 0 : thousands < 0) return `${Number(value.toPrecision(3))}${unit && ` ${unit}`}`;
  return `${Number((value / 1000 ** thousands).toPrecision(3))}${unit && " "}${prefix}${unit}`;
}

/** Powers of ten, with steps between where there is room. Plot's own would put nine lines in every decade. */
function logTicks(values: number[], most: number): number[] | undefined {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, index) => 10 ** (first + index));
  const within = (steps: number[]): number[] =>
    decades.flatMap((decade) => steps.map((step) => step * decade)).filter((tick) => tick >= low && tick <= high);
  const fine = [within([1, 1.5, 2, 3, 5, 7]), within([1, 2, 5])].find(({ length }) => length <= most + 1);
  if (fine) return fine.length > 1 ? fine : undefined;
  const stride = Math.ceil(within([1]).length / (most + 2));
  return within([1]).filter((_, index) => index % stride === 0);
}

function axisOptions(axis: PlotAxis, values: number[], ticks: number): AxisOptions {
  const unitOnTicks = axis.unit === "s" || axis.unit === "B" ? axis.unit : "";
  const isLog = axis.scale === "log";
  return {
    label: axis.unit && !unitOnTicks ? `${axis.label} (${axis.unit})` : axis.label,
    labelArrow: "none",
    ticks: (isLog && logTicks(values, ticks)) || ticks,
    // As `text`, since a log scale leaves some ticks blank whatever its `tickFormat`.
    ...(axis.unit || isLog ? { text: (value: number) => tickText(value, unitOnTicks) } : {}),
  };
}

function seriesMarks({ label, points }: PlotSeries, { shape, colour, dash }: SeriesLook, labelled: boolean): Markish {
  const at = { x: "x", y: "y" };
  if (shape === "line") return line(points, { ...at, stroke: colour, strokeWidth: 2, strokeDasharray: dash });
  if (shape === "dots") return dot(points, { ...at, r: 2.5, fill: colour });
  const halo = { stroke: "var(--surface)", strokeWidth: 3 };
  return [
    dot(points, { ...at, r: 5, fill: colour, stroke: "var(--surface)" }),
    labelled ? text(points.slice(0, 1), { ...at, ...halo, text: () => label, fill: "currentColor", dy: -13 }) : null,
  ];
}

export function drawPlot(
  data: PlotData,
  width: number,
  height: number,
  lookOf: (series: PlotSeries, index: number) => SeriesLook,
): Element {
  const xs = data.series.flatMap(({ points }) => points.map(({ x }) => x));
  const ys = data.series.flatMap(({ points }) => points.map(({ y }) => y));
  const domain = [Math.min(...xs), Math.max(...xs)];
  const across = scale({ x: { type: data.x.scale, domain, range: [MARGIN_LEFT, width - MARGIN_RIGHT] } });
  const marks = data.series.map((series, index) => {
    // A label that would run off either side is left to the legend.
    const centre = across.apply(series.points[0]?.x);
    return seriesMarks(
      series,
      lookOf(series, index),
      Math.min(centre, width - centre) > series.label.length * HALF_CHARACTER,
    );
  });
  const tips = data.series.flatMap(({ label, points }) =>
    points.map(({ x, y, x_text, y_text }) => ({
      x,
      y,
      title: `${label}\n${data.x.label}: ${x_text}\n${data.y.label}: ${y_text}`,
    })),
  );
  const x = axisOptions(data.x, xs, Math.max(3, Math.floor(width / 110)));
  const y = axisOptions(data.y, ys, 5);
  const guides = [gridX({ ticks: x.ticks }), gridY({ ticks: y.ticks }), axisX(x), axisY(y)];
  const drawing = plot({
    width,
    height,
    marginTop: 28,
    marginLeft: MARGIN_LEFT,
    marginRight: MARGIN_RIGHT,
    marginBottom: 42,
    x: { type: data.x.scale },
    y: { type: data.y.scale, zero: data.y.scale === "linear", nice: data.y.scale === "linear" },
    marks: [...guides, ...marks, tip(tips, pointer({ x: "x", y: "y", title: "title" }))],
  });
  // Plot's inline stylesheet would break a strict Content-Security-Policy, and its labels on groups are not valid ARIA.
  drawing.querySelector("style")?.remove();
  drawing.setAttribute("aria-hidden", "true");
  drawing.setAttribute("font-family", "inherit");
  return drawing;
}
