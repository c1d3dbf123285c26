// A layout as text and as a table, for a design part and for its solution.
import { html, type TemplateResult } from "lit";
import type { DesignField, ReportRow } from "../../wasm/api-types.ts";

/** A layout is what the core checks: a line of `name = value` for each field. */
export function layoutText(fields: readonly DesignField[], entryOf: (field: DesignField) => string): string {
  return fields.map((field) => `${field.name} = ${entryOf(field)}`).join("\n");
}

export function layoutEntry(text: string, { name }: DesignField): string {
  const start = `${name} = `;
  const line = text.split("\n").find((each) => each.startsWith(start));
  return line?.slice(start.length) ?? "";
}

/** Labelled figures, such as the costs of a layout. */
export function reportView(rows: readonly ReportRow[]): TemplateResult {
  return html`<table>${rows.map(
    ({ label, text, withheld_for }) =>
      html`<tr><th scope="row">${label}</th><td class=${withheld_for?.length ? "withheld" : ""}>${text}</td></tr>`,
  )}</table>`;
}
