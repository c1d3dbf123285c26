// Answers and their working. It is loaded when the reader first asks to see one.
import { html, nothing, type TemplateResult } from "lit";
import type { Part, Problem, Solution, SolvedPart } from "../../wasm/api-types.ts";
import { proseView } from "../ui/index.ts";
import { workingView } from "../ui/working-lines.ts";
import { layoutEntry, reportView } from "./layout-view.ts";

const MISSING_ANSWERS = { full: "", partial: "only part of the answer", none: "no answer" };

export function impossibleView(why: string): TemplateResult {
  return html`<p class="note close" part="result"><b>No answer at these numbers.</b> ${why}</p>`;
}

/** A part's answer, with the book's figure beside it. */
export function answerView({ fields }: Part, { text, value, book, impossible }: SolvedPart): TemplateResult {
  if (impossible) return impossibleView(impossible);
  const printed = book ? html` <span class="small muted">The book prints ${book.text}.</span>` : nothing;
  if (!fields || typeof value !== "string") return html`<p class="answer"><b part="result">${text}</b>${printed}</p>`;
  const layout = fields.map((field) => ({ label: field.means, text: layoutEntry(value, field) }));
  return html`<div class="small muted">Our layout</div><div class="layout" part="result">${reportView(layout)}</div>${printed}`;
}

function alternativeView({ when, text, ruled_out }: SolvedPart["alternatives"][number]): TemplateResult {
  const sentence = ruled_out
    ? `Not accepted: ${text}, which holds ${when}. ${ruled_out}`
    : `Also right: ${text}, ${when}.`;
  return html`<p class="small muted">${sentence}</p>`;
}

/** How a part's answer is reached, where the book goes wrong, and what other assumptions lead to. */
export function derivationView({ lines, report, book, alternatives }: SolvedPart): TemplateResult {
  const acceptedFirst = alternatives.toSorted((first, second) => Number(!second.ruled_out) - Number(!first.ruled_out));
  return html`
    ${lines.length > 0 ? workingView(lines) : nothing}
    ${report ? reportView(report) : nothing}
    ${book?.erratum ? html`<p class="note close" part="erratum"><b>Erratum.</b> ${book.erratum}</p>` : nothing}
    ${acceptedFirst.map(alternativeView)}`;
}

export function partWorkingView(part: Part, { parts }: Solution): unknown {
  const solved = parts.find(({ id }) => id === part.id);
  if (!solved) return nothing;
  return html`<div class="working" part="working">${answerView(part, solved)}${derivationView(solved)}</div>`;
}

export function solutionView({ answered, book, parts }: Problem, solution: Solution): TemplateResult {
  const missing = book && answered && MISSING_ANSWERS[answered];
  const unanswerable = parts.flatMap((part) => {
    const why = part.asked && solution.parts.find(({ id }) => id === part.id)?.impossible;
    return why ? [html`<div class="small">${proseView(part.asks_html)}</div>${impossibleView(why)}`] : [];
  });
  return html`<div class="working" part="solution">
    ${missing ? html`<p class="small muted">The book prints ${missing}, so this solution is ours.</p>` : nothing}
    ${proseView(solution.solution_html)}
    ${unanswerable}
  </div>`;
}
