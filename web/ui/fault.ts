import { html, nothing, type TemplateResult } from "lit";
import type { Fault } from "../../wasm/api-types.ts";
import { linkButton } from "./link-button.ts";

const CONTEXT_CHARACTERS = 40;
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
 * `onFix` receives all of `text` with the suggestion put in.
 */
export function faultView(fault: Fault, text = "", onFix?: (fixed: string) => void): TemplateResult {
  const { start, end } = fault.span ?? { start: 0, end: text.length };
  const before = text.slice(0, start);
  const after = text.slice(end);
  const marked = text.slice(start, end);
  const lineBefore = before.slice(before.lastIndexOf("\n") + 1).slice(-CONTEXT_CHARACTERS);
  const lineAfter = after.split("\n", 1)[0]?.slice(0, CONTEXT_CHARACTERS);
  const { suggestion } = fault;
  const line = html`<p><code>${lineBefore}<mark>${marked.slice(0, LONGEST_MARK) || " "}</mark>${lineAfter}</code></p>`;
  const fix = () => onFix?.(before + suggestion + after);
  return html`<div class="note fault" part="fault">
    <p>${fault.message}</p>
    ${fault.span && text ? line : nothing}
    ${suggestion && onFix ? linkButton(html`Use <code>${suggestion}</code>`, fix) : nothing}
  </div>`;
}
