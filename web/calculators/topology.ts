// Pictures of a TPU slice and of a GPU cluster. Each section's caption says the same in words.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { ClusterSection, SliceSection } from "../../wasm/api-types.ts";

type Point = readonly [number, number];

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const dots = (points: Point[]): string => points.map(([x, y]) => `M${x} ${y}h0`).join("");

function pictureView(label: string, [width, height]: Point, content: unknown): TemplateResult {
  return html`<svg class="topology" role="img" aria-label=${label} width=${width} viewBox="0 0 ${width} ${height}">${content}</svg>`;
}

/** The line of chips from `from` to `to`, and the link that closes it into a ring. */
function linePath(from: Point, to: Point, wraps: boolean): string {
  const line = `M${from}L${to}`;
  if (!wraps) return line;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [asideX, asideY] = [7 * dy, -7 * dx];
  const turn = (start: Point, end: Point, reach: number): string =>
    `C${start[0] + reach * dx} ${start[1] + reach * dy} ${end[0] + reach * dx} ${end[1] + reach * dy} ${end}`;
  const aside = ([x, y]: Point): Point => [x + asideX, y + asideY];
  return `${line}${turn(to, aside(to), 14)}L${aside(from)}${turn(aside(from), from, -14)}`;
}

/** The group that holds the first chip is picked out. Long axes are cut short, and say so. */
export function sliceView({ axes }: SliceSection): TemplateResult {
  const isSolid = (axes[2]?.length ?? 1) > 1;
  const counts = upTo(3).map((axis) => Math.min(axes[axis]?.length ?? 1, isSolid ? 4 : 16));
  const [across = 1, down = 1, deep = 1] = counts;
  const pitch = isSolid ? 62 : Math.min(44, 300 / Math.max(across - 1, down - 1, 1));
  const [slantX, slantY] = [0.29 * pitch, 0.21 * pitch];
  const MARGIN = 20;
  const place = ([x = 0, y = 0, z = 0]: number[]): Point => [
    MARGIN + x * pitch + z * slantX,
    MARGIN + y * pitch + (deep - 1 - z) * slantY,
  ];
  const chips = upTo(across).flatMap((x) => upTo(down).flatMap((y) => upTo(deep).map((z) => [x, y, z])));
  const members = chips.filter((chip) => chip.every((at, axis) => at === 0 || axes[axis]?.used));
  const links = (among: number[][], onlyUsed: boolean): string =>
    axes
      .flatMap(({ wraps, used }, axis) => {
        const last = (counts[axis] ?? 1) - 1;
        if (last === 0 || (onlyUsed && !used)) return [];
        // In three dimensions, every ring at once would be a tangle.
        const starts = among.filter((chip) => chip[axis] === 0);
        return starts.map((chip) =>
          linePath(place(chip), place(chip.with(axis, last)), wraps && (onlyUsed || !isSolid)),
        );
      })
      .join("");
  const size: Point = [place([across - 1, 0, deep - 1])[0] + MARGIN, place([0, down - 1, 0])[1] + MARGIN];
  const directions = ["across", "down", "into the page"];
  return html`<div class="row picture">${pictureView(
    `A slice of ${axes.map(({ length }) => length).join(" by ")} chips`,
    size,
    svg`<path class="wire" d=${links(chips, false)}/><path class="chip" d=${dots(chips.map(place))}/>
      <path class="wire used" d=${links(members, true)}/><path class="chip used" d=${dots(members.map(place))}/>`,
  )}<ul class="help">${axes.map(
    ({ name, length, wraps, used }, axis) =>
      html`<li><b>${name}</b>, ${directions[axis]}: ${length} ${length === 1 ? "chip" : "chips"}${
        length > (counts[axis] ?? 0) ? ` (${counts[axis]} drawn)` : ""
      }, ${wraps ? "wraps around" : "no wraparound"}${used ? "" : ", idle"}</li>`,
  )}</ul></div>`;
}

export function clusterView(cluster: ClusterSection): TemplateResult {
  const { nodes, gpus_per_node, stride, members_per_node } = cluster;
  const [WIDTH, PITCH, GAP] = [340, 15, 10];
  const gpus = Math.min(gpus_per_node, 72);
  const columns = Math.min(gpus, gpus > 8 ? 9 : 4);
  const nodeWidth = columns * PITCH + 12;
  const nodeHeight = Math.ceil(gpus / columns) * PITCH + 28;
  const drawn = Math.min(nodes, Math.floor((WIDTH + GAP) / (nodeWidth + GAP)));
  const width = drawn * (nodeWidth + GAP) - GAP + 2;
  const top = nodes > 1 ? 50 : 1;
  const isMember = (gpu: number): boolean => gpu % stride === 0 && gpu / stride < members_per_node;
  const nodeView = (node: number): TemplateResult => {
    const left = 1 + node * (nodeWidth + GAP);
    const place = (gpu: number): Point => [
      left + 13.5 + (gpu % columns) * PITCH,
      top + 29 + Math.floor(gpu / columns) * PITCH,
    ];
    return svg`${nodes > 1 ? svg`<path class="wire used" d="M${left + nodeWidth / 2} 23V${top}"/>` : nothing}
      <rect class="box" x=${left} y=${top} width=${nodeWidth} height=${nodeHeight} rx="5"/>
      <text x=${left + nodeWidth / 2} y=${top + 15}>Node ${node === drawn - 1 ? nodes : node + 1}</text>
      <path class="chip" d=${dots(upTo(gpus).map(place))}/>
      <path class="chip used" d=${dots(upTo(gpus).filter(isMember).map(place))}/>`;
  };
  const network = svg`<rect class="box" x="1" y="1" width=${width - 2} height="22" rx="5"/>
    <text x=${width / 2} y="16">Network</text>`;
  return html`<div class="row picture">${pictureView(
    `${nodes} ${nodes === 1 ? "node" : "nodes"} of ${gpus_per_node} GPUs`,
    [width, top + nodeHeight + 1],
    svg`${nodes > 1 ? network : nothing}${upTo(drawn).map(nodeView)}`,
  )}<ul class="help">
    ${nodes > drawn ? html`<li>${drawn} of ${nodes} nodes drawn</li>` : nothing}
    ${[cluster.node_link, cluster.network_link].filter(Boolean).map((text) => html`<li>${text}</li>`)}
  </ul></div>`;
}
