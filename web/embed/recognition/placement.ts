// Decides which questions of a page get a grader. <scaling-book> does as it says, and `verify` prints it.
import type { ProblemSummary } from "../../../wasm/api-types.ts";
import setups from "../../../worked_problems/setups.json" with { type: "json" };
import { type Match, matchQuestions, problemsOf } from "./matching.ts";
import { chapterOf, readPage, type TypesetMath } from "./questions.ts";

/** With `hasOwnWidget`, the page's author has put in a widget that serves as the question's grader. */
export type Placement = Match & { hasOwnWidget: boolean };

/** A widget with other numbers, another file or a sitting of its own does not ask the book's question. */
function asksAsTheBook(widget: Element): boolean {
  return !["givens", "src", "sitting"].some((name) => widget.getAttribute(name)?.trim());
}

export function placeGraders(
  page: ParentNode,
  path: string,
  index: readonly ProblemSummary[],
  math?: TypesetMath,
): Placement[] {
  const own = [...page.querySelectorAll("scaling-problem")].filter(asksAsTheBook);
  return matchQuestions(readPage(page, math), problemsOf(chapterOf(page, path), index), setups).map((match) => ({
    ...match,
    hasOwnWidget: own.some((widget) => widget.getAttribute("problem") === match.id),
  }));
}
