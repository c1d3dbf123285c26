import { html, noChange, nothing, type TemplateResult } from "lit";
import type { CalculatorField, Fault, FieldGroup } from "../../wasm/api-types.ts";
import { faultView, live, repeat } from "../ui/index.ts";
import type { Draft } from "./draft.ts";
import type { Texts } from "./link.ts";

export interface FormContext {
  draft: Draft;
  faults: readonly Fault[];
  change(texts: Texts): void;
  /** The same, for a change that is made for the reader, and so can be undone. */
  choose(texts: Texts): void;
  focusOn(name: string): void;
  typeConfig(text: string, isKeystroke: boolean): void;
  openFile(file: File): void;
  /** What stands under a group, whether or not it is folded. */
  under(group: FieldGroup): unknown;
}

function optionsView({ options = [] }: CalculatorField, chosen: string): unknown {
  const option = (id: string, label: string): TemplateResult =>
    html`<option value=${id} .selected=${live(id === chosen)}>${label}</option>`;
  const groups = [...new Set(options.map(({ group }) => group))].map((name) => {
    const members = options.filter(({ group }) => group === name).map(({ id, label }) => option(id, label));
    return name ? html`<optgroup label=${name}>${members}</optgroup>` : members;
  });
  const isListed = options.some(({ id }) => id === chosen);
  return html`${isListed ? nothing : option(chosen, chosen)}${groups}`;
}

function sliderView({ name, label, slider }: CalculatorField, text: string, { change }: FormContext): unknown {
  if (!slider) return nothing;
  const { stops } = slider;
  // While it is dragged, the text is ahead of the last result.
  const at = stops.includes(text) ? stops.indexOf(text) : slider.at;
  const slide = (event: Event): void =>
    change({ [name]: stops[(event.target as HTMLInputElement).valueAsNumber] ?? text });
  return html`<input type="range" aria-label="${label}, slider" aria-valuetext=${stops[at] ?? ""} min="0" max=${stops.length - 1}
    .value=${live(String(at))} @input=${slide}>`;
}

function controlView(field: CalculatorField, text: string, isInvalid: boolean, context: FormContext): TemplateResult {
  const { name, kind, initial } = field;
  const id = `field-${name}`;
  const about = `about-${name}`;
  const edit = (event: Event): void => context.change({ [name]: (event.target as HTMLInputElement).value });
  if (kind === "choice") {
    return html`<select id=${id} name=${name} aria-invalid=${isInvalid} aria-describedby=${about}
      @change=${edit}>${optionsView(field, text.trim() || initial)}</select>`;
  }
  if (kind === "file") {
    const pick = (event: Event): void => {
      const picker = event.target as HTMLInputElement;
      if (picker.files?.[0]) context.openFile(picker.files[0]);
      picker.value = "";
    };
    const type = ({ target, data, inputType = "" }: InputEvent): void =>
      context.typeConfig(
        (target as HTMLTextAreaElement).value,
        data?.length === 1 || /^(delete|insertLineBreak)/.test(inputType),
      );
    const browse = (event: Event): void => ((event.target as Element).nextElementSibling as HTMLElement).click();
    return html`<textarea id=${id} name=${name} rows="5" spellcheck="false" aria-invalid=${isInvalid} aria-describedby=${about}
        .value=${live(text.replaceAll(/\r\n?/g, "\n"))} @input=${type}
        placeholder="Paste the file's text, choose it, or drop it here."></textarea>
      <button type="button" class="link small" @click=${browse}>Choose a file…</button>
      <input type="file" accept=".json,application/json" hidden @change=${pick}>`;
  }
  if (kind === "notation") {
    // It wraps, so that a long product can be seen whole, but it is one line.
    const refuseEnter = (event: KeyboardEvent): void => {
      if (event.key === "Enter") event.preventDefault();
    };
    return html`<textarea id=${id} name=${name} rows="2" autocapitalize="off" spellcheck="false" placeholder=${initial}
      aria-invalid=${isInvalid} aria-describedby=${about} .value=${live(text)} @input=${edit} @keydown=${refuseEnter}></textarea>`;
  }
  const placeholder = initial || (field.derived ? "not listed" : "any");
  return html`<input id=${id} name=${name} autocomplete="off" autocapitalize="off" spellcheck="false" placeholder=${placeholder}
      aria-invalid=${isInvalid} aria-describedby=${about} .value=${live(text)} @input=${edit}>${sliderView(field, text, context)}`;
}

function isEdited({ name, initial }: CalculatorField, draft: Draft): boolean {
  return ![initial, ""].includes(draft.get(name)?.trim() ?? "");
}

function fieldView(field: CalculatorField, isAdjustment: boolean, context: FormContext): TemplateResult {
  const { name, label, help, reading } = field;
  const text = context.draft.get(name) ?? field.initial;
  const fault = context.faults.find((each) => each.field === name);
  const isWide = field.kind === "notation" || field.kind === "file" || name === "model";
  const edited = isAdjustment && isEdited(field, context.draft);
  const readingView = reading ? html`<div class="reading" part="reading">Reads as ${reading}</div>` : nothing;
  const fix = (fixed: string): void => {
    context.choose({ [name]: fixed });
    context.focusOn(name);
  };
  return html`<div class="field ${field.kind}${isWide ? " wide" : ""}${edited ? " edited" : ""}">
      <label for="field-${name}">${label}</label>
      ${controlView(field, text, Boolean(fault), context)}
      <div id=${fault ? nothing : `about-${name}`} class="help">${readingView}${help}</div>
    </div>
    ${fault ? html`<div id="about-${name}" class="wide wrong">${faultView(fault, text, fix)}</div>` : nothing}`;
}

function groupView({ title, folded, follows, fields }: FieldGroup, context: FormContext): TemplateResult {
  const body = html`<div class="fields">${repeat(
    fields,
    ({ name }) => name,
    (field) => fieldView(field, follows !== "", context),
  )}</div>`;
  if (!folded) return title ? html`<fieldset><legend>${title}</legend>${body}</fieldset>` : body;
  const edits = fields.filter((field) => isEdited(field, context.draft)).length;
  const hasFault = fields.some(({ name }) => context.faults.some(({ field }) => field === name));
  // A fault opens the group, but putting it right must not close the group under the reader's hands.
  return html`<details .open=${hasFault ? live(true) : noChange}>
    <summary>${title}${edits > 0 ? html` <span class="small muted">(${edits} changed)</span>` : nothing}</summary>${body}
  </details>`;
}

export function formView(groups: readonly FieldGroup[], context: FormContext): unknown {
  return repeat(
    groups,
    ({ title }) => title,
    (group) => [groupView(group, context), context.under(group)],
  );
}
