import { html, nothing, type TemplateResult } from "lit";
import type { Part, SolvedPart } from "../../wasm/api-types.ts";
import { reportView, workingView } from "../ui/index.ts";
import { designEntry } from "./answer-inputs.ts";

/** A part's answer, with the book's figure beside it. */
export function answerView({ fields }: Part, { text, value, book }: SolvedPart): TemplateResult {
  const printed = book ? html` <span class="small muted">The book prints ${book.text}.</span>` : nothing;
  if (!fields || typeof value !== "string") return html`<p class="answer"><b part="result">${text}</b>${printed}</p>`;
  const layout = fields.map((field) => ({ label: field.means, text: designEntry(value, field) }));
  return html`<div class="small muted">Our layout</div><div class="layout" part="result">${reportView(layout)}</div>${printed}`;
}

/** How a part's answer is reached, where the book goes wrong, and what else is accepted. */
export function derivationView({ lines, report, book, alternatives }: SolvedPart): TemplateResult {
  return html`
    ${lines.length > 0 ? workingView(lines) : nothing}
    ${report ? reportView(report) : nothing}
    ${book?.erratum ? html`<p class="note close" part="erratum"><b>Erratum.</b> ${book.erratum}</p>` : nothing}
    ${alternatives.map(({ when, text }) => html`<p class="small muted">Also right: ${text}, ${when}.</p>`)}`;
}
