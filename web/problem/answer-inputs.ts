// The controls for each kind of part. Whatever the kind, the reader's answer is one text: the part's draft.
import { html, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { DesignField, Fault, Part } from "../../wasm/api-types.ts";
import { faultView, live } from "../ui/index.ts";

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

/** A design's draft is what the core checks: a line of `name = value` for each field. */
function designText(fields: readonly DesignField[], entryOf: (field: DesignField) => string): string {
  return fields.map((field) => `${field.name} = ${entryOf(field)}`).join("\n");
}

export function designEntry(text: string, { name }: DesignField): string {
  const start = `${name} = `;
  const line = text.split("\n").find((each) => each.startsWith(start));
  return line?.slice(start.length) ?? "";
}

function withEntry(draft: string, fields: readonly DesignField[], field: DesignField, entry: string): string {
  return designText(fields, (each) => (each === field ? entry : designEntry(draft, each)));
}

/** The core speaks of a design's draft and its names, but the reader sees only labelled boxes. */
export function answerFaultView(fault: Fault, { part, draft }: Answering, onFix: (draft: string) => void): unknown {
  const { fields = [] } = part;
  const field = fields.find(({ name }) => name === fault.field);
  if (!field) return faultView(fault, draft, onFix);
  const offset = `\n${draft}`.indexOf(`\n${field.name} = `) + `${field.name} = `.length;
  const span = fault.span && { start: fault.span.start - offset, end: fault.span.end - offset };
  const label = field.means.replace(/^./, (letter) => letter.toUpperCase());
  const message = fault.message.replace(`${field.name}:`, () => `${label}:`);
  return faultView({ ...fault, message, ...(span && { span }) }, designEntry(draft, field).trimEnd(), (fixed) =>
    onFix(withEntry(draft, fields, field, fixed)),
  );
}

/** What a part's controls hold before the reader touches them: a design's arrays start unsharded. */
export function firstDraft({ fields = [] }: Part): string {
  return designText(fields, ({ template }) => template ?? "");
}

export function designFields({ part, draft, fault, setDraft }: Answering): TemplateResult {
  const fields = part.fields ?? [];
  return html`<div class="fields">${fields.map((field) => {
    const change = (event: Event): void => setDraft(withEntry(draft, fields, field, targetValue(event)));
    const value = designEntry(draft, field);
    const invalid = fault?.field === field.name;
    return html`<label><span class="small">${field.means}</span>${
      field.kind === "choice"
        ? html`<select name=${field.name} aria-invalid=${invalid} @change=${change}>${[
            "",
            ...(field.options ?? []),
          ].map(
            (option) =>
              html`<option value=${option} .selected=${live(option === value)}>${option || "Choose…"}</option>`,
          )}</select>`
        : html`<input part="input" name=${field.name}
          autocomplete="off" autocapitalize="off"
            autocorrect="off" spellcheck="false" aria-invalid=${invalid} .value=${live(value)} @input=${change}>`
    }</label>`;
  })}</div>`;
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
