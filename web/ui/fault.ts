import { html, nothing, type TemplateResult } from "lit";
import type { Fault } from "../../wasm/api-types.ts";

// Either side of a mark, 40 characters are shown.
const LONG_START = /^.+(.{40})$/u;
const LONG_END = /^(.{40}).+/u;
const LONGEST_MARK = 200;

/** What a rejected call says. Anything but the core's own refusal has the code `failed`. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof Error)) return { code: "failed", message: String(error) };
  // An error's message is not enumerable, so spreading alone would drop it.
  return error.name === "InputError"
    ? { code: "input", ...error, message: error.message }
    : { code: "failed", message: error.message };
}

/**
 * A fault's message over the line of `text` that it is about, with its span marked.
 * Its button shows that line with the suggestion put in, and `onFix` receives all of `text` so mended.
 */
export function faultView(fault: Fault, text = "", onFix?: (fixed: string) => void): TemplateResult {
  const { start, end } = fault.span ?? { start: 0, end: text.length };
  const before = text.slice(0, start);
  const after = text.slice(end);
  const marked = text.slice(start, end);
  const lineBefore = before.slice(before.lastIndexOf("\n") + 1).replace(LONG_START, "…$1");
  const lineAfter = after.split("\n", 1)[0]?.replace(LONG_END, "$1…");
  const { suggestion } = fault;
  const line = html`<p><code>${lineBefore}<mark>${marked.slice(0, LONGEST_MARK) || " "}</mark>${lineAfter}</code></p>`;
  const fix = html`<button type="button" @click=${() => onFix?.(before + suggestion + after)}
    >Use <code>${lineBefore}${suggestion}${lineAfter}</code></button>`;
  return html`<div class="note fault" part="fault">
    <p>${fault.message}</p>
    ${fault.span && text ? line : nothing}
    ${suggestion && onFix ? fix : nothing}
  </div>`;
}
