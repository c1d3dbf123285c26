// A design part: a box for each field of the layout, and the layout's costs. It loads only for a problem that has one.
import { html, nothing, type TemplateResult } from "lit";
import type { DesignField, Fault, Preview, ReportRow } from "../../wasm/api-types.ts";
import { faultView, live } from "../ui/index.ts";
import { laterStyles } from "./later-styles.ts";
import { layoutEntry, layoutText, reportView } from "./layout-view.ts";
import { type Answering, PartView, targetValue } from "./shared.ts";

const OPEN_HELP = "More than one layout may be right.";
const SHARDING_HELP = "Write I_X to split dimension I over mesh axis X, and I_XY for two axes.";
const HINT_WARNING = "Checking a layout shows what limits it, which counts as help with the choices that it bears on.";

const withoutSpaces = (text: string): string => text.replace(/\s/g, "");

export class DesignPartView extends PartView {
  /** `key` stands for all that the rows depend on. */
  #report: { key: string; layout: string; rows?: ReportRow[] | undefined } | undefined;

  constructor(...given: ConstructorParameters<typeof PartView>) {
    super(...given);
    this.host.adopt(laterStyles);
  }

  get #fields(): DesignField[] {
    return this.part.fields ?? [];
  }

  /** Arrays start unsharded. */
  protected override get draft(): string {
    return super.draft || layoutText(this.#fields, ({ template }) => template ?? "");
  }

  #withEntry(field: DesignField, entry: string): string {
    return layoutText(this.#fields, (each) => (each === field ? entry : layoutEntry(this.draft, each)));
  }

  protected override control(answering: Answering): TemplateResult {
    const { measures } = this.part;
    return html`${measures ? html`<div class="small">Best means ${measures}.</div>` : nothing}
      <div class="fields">${this.#fields.map(
        (field) => html`<label><span class="small">${field.means}</span>${this.#box(field, answering)}</label>`,
      )}</div>
      ${this.anyInView(this.session.hintedAtBy(this.part)) ? html`<div class="small">${HINT_WARNING}</div>` : nothing}`;
  }

  #box(field: DesignField, { draft, fault, setDraft }: Answering): TemplateResult {
    const change = (event: Event): void => setDraft(this.#withEntry(field, targetValue(event)));
    const value = layoutEntry(draft, field);
    const invalid = fault?.field === field.name;
    if (field.kind !== "choice") {
      return html`<input part="input" name=${field.name} autocomplete="off" autocapitalize="off" autocorrect="off"
        spellcheck="false" aria-invalid=${invalid} .value=${live(value)} @input=${change}>`;
    }
    return html`<select name=${field.name} aria-invalid=${invalid} @change=${change}>${[
      "",
      ...(field.options ?? []),
    ].map(
      (option) => html`<option value=${option} .selected=${live(option === value)}>${option || "Choose…"}</option>`,
    )}</select>`;
  }

  /** Says how each box is read where that is not just what it holds, as with an array that lost its subscripts. */
  protected override readingView({ draft }: Answering, preview: Preview | undefined): unknown {
    const reading = !preview || preview.fault ? draft : preview.text.replaceAll("; ", "\n");
    const entries = this.#fields.map((field) => layoutEntry(reading, field));
    if (withoutSpaces(reading) !== withoutSpaces(draft)) return `Reads as ${entries.join("; ")}.`;
    return this.#fields.some(({ template }) => template) ? SHARDING_HELP : OPEN_HELP;
  }

  /** The core speaks of the whole layout and its names, but the reader sees only labelled boxes. */
  protected override faultView(fault: Fault, draft: string, onFix: (draft: string) => void): TemplateResult {
    const field = this.#fields.find(({ name }) => name === fault.field);
    if (!field) return faultView(fault, draft, onFix);
    const offset = `\n${draft}`.indexOf(`\n${field.name} = `) + `${field.name} = `.length;
    const span = fault.span && { start: fault.span.start - offset, end: fault.span.end - offset };
    const label = field.means.replace(/^./, (letter) => letter.toUpperCase());
    const message = fault.message.replace(`${field.name}:`, () => `${label}:`);
    return faultView({ ...fault, message, ...(span && { span }) }, layoutEntry(draft, field).trimEnd(), (fixed) =>
      onFix(this.#withEntry(field, fixed)),
    );
  }

  /** A report is not stored. It is asked for again after a reload, and whenever fewer rows need be withheld. */
  protected override reportView(layout: string): unknown {
    const key = JSON.stringify([layout, this.session.checkOptions(this.part)]);
    if (this.#report?.key !== key) {
      const report = { key, layout, rows: this.#report?.layout === layout ? this.#report.rows : undefined };
      this.#report = report;
      this.host.run(async () => {
        report.rows = (await this.session.grade(this.part, layout)).report;
      });
    }
    return this.#report.rows ? reportView(this.#report.rows) : nothing;
  }
}
