// Fills in the progress that the static pages leave room for, and keeps it current.
import type { ProblemSummary } from "../../wasm/api-types.ts";
import { isSolved, problemSlot, standing, standingWords } from "../progress/index.ts";

function forEachWith(attribute: string, fill: (element: Element, value: string) => void): void {
  for (const element of document.querySelectorAll(`[${attribute}]`))
    fill(element, element.getAttribute(attribute) ?? "");
}

function paint(problems: readonly ProblemSummary[]): void {
  const rows = problems.map(({ id, chapter, parts }) => ({
    id,
    chapter,
    ...standing({ id, parts }, problemSlot(id).read().attempts),
  }));
  const byId = new Map(rows.map((row) => [row.id, row]));
  forEachWith("data-mark", (mark, id) => mark.setAttribute("data-state", byId.get(id)?.state ?? "unseen"));
  forEachWith("data-standing", (label, id) => {
    const row = byId.get(id);
    label.textContent = row && row.state !== "unseen" ? ` (${standingWords(row)})` : "";
  });
  forEachWith("data-tally", (tally, chapter) => {
    const counted = rows.filter((row) => chapter === "" || row.chapter === chapter);
    const solved = counted.filter(({ state }) => isSolved(state)).length;
    const begun = counted.some(({ state }) => state !== "unseen");
    tally.textContent = begun ? `${solved} of ${counted.length} solved` : `${counted.length} problems`;
  });
}

export function showProgress(problems: readonly ProblemSummary[]): void {
  let frame = 0;
  // One event may be heard for every problem.
  const repaint = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => paint(problems));
  };
  for (const { id } of problems) problemSlot(id).watch(repaint);
  paint(problems);
}
