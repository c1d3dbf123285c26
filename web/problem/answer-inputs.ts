// The controls for each kind of part but a design. Whatever the kind, the reader's answer is one text: the part's draft.
import { html, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Fault, Part } from "../../wasm/api-types.ts";
import { live } from "../ui/index.ts";

export interface Answering {
  part: Part;
  draft: string;
  fault: Fault | undefined;
  setDraft(text: string): void;
}

export function targetValue(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export function textBox({ part, draft, fault, setDraft }: Answering): TemplateResult {
  return html`<input part="input" aria-labelledby="asks-${part.id}" aria-describedby="reading-${part.id}"
    autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="done"
    aria-invalid=${Boolean(fault)} .value=${live(draft)} @input=${(event: Event) => setDraft(targetValue(event))}>`;
}

export function choices({ part, draft, setDraft }: Answering): TemplateResult {
  return html`<div class="row options" role="radiogroup" aria-labelledby="asks-${part.id}">${part.options?.map(
    ({ id, label }) =>
      html`<label><input type="radio" name="choice" value=${id}
        .checked=${live(draft === id)} @change=${() => setDraft(id)}>${label}</label>`,
  )}</div>`;
}

export function checklist({ draft, setDraft }: Answering, itemsHtml: readonly string[]): TemplateResult {
  const toggle = (toggled: number): void =>
    setDraft(itemsHtml.map((_, index) => ((draft[index] === "1") === (index === toggled) ? "0" : "1")).join(""));
  return html`<div class="checklist">${itemsHtml.map(
    (item, index) =>
      html`<label><input type="checkbox" .checked=${live(draft[index] === "1")}
        @change=${() => toggle(index)}><span>${unsafeHTML(item)}</span></label>`,
  )}</div>`;
}
