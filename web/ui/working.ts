import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";

// A formula too wide for a phone scrolls, and only then needs a tab stop so that the keyboard can scroll it.
const overflowWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflowWatcher.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

function watchOverflow(element?: Element): void {
  if (element) overflowWatcher.observe(element);
}

/** Chromium leaves room for the widest form of a bracket that may stretch, so only those around a fraction do. */
function withSnugBrackets(markup: string): string {
  const pieces = markup.split(/(<mo>[()⌈⌉⌊⌋]<\/mo>|<mfrac>)/);
  let opened: number[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (piece === "<mfrac>") opened = [];
    else if (/^<mo>[(⌈⌊]</.test(piece)) opened.push(index);
    else if (/^<mo>[)⌉⌋]</.test(piece) && opened.length > 0) {
      for (const at of [opened.pop() ?? index, index]) pieces[at] = `<mo stretchy="false"${pieces[at]?.slice(3)}`;
    }
  }
  return pieces.join("");
}

/** MathML from the core, wrapping between its `<math>` elements. */
export function equationView(mathml: string): TemplateResult {
  return html`<div class="equation" ${ref(watchOverflow)}>${unsafeHTML(withSnugBrackets(mathml))}</div>`;
}

/** Paragraphs from the core. Their mathematics cannot wrap, so on a phone they may have to scroll. */
export function proseView(markup: string): TemplateResult {
  return html`<div class="prose" ${ref(watchOverflow)}>${unsafeHTML(withSnugBrackets(markup))}</div>`;
}
