// What stands above a calculator's form: its examples, its commands and its notices.
import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { Calculation } from "../../wasm/api-types.ts";
import type { Draft } from "./draft.ts";
import type { Texts } from "./link.ts";

/** The answer to something that the reader just did. It stays in view, wherever in the card they did it. */
export interface Reply {
  text: string;
  isRefusal?: boolean;
  offersUndo?: boolean;
}

export interface HeaderContext {
  /** None where the page gives the title. */
  title: string | undefined;
  headingLevel: number;
  examples: Calculation["examples"];
  draft: Draft;
  /** What went wrong in loading the inputs. */
  notices: readonly string[];
  reply: Reply | undefined;
  replace(texts: Texts, what: string): void;
  reset(): void;
  undo(): void;
  redo(): void;
  copyLink(): void;
  dismiss(): void;
}

function button(label: string, act: () => unknown, title?: string): TemplateResult {
  return html`<button type="button" class="link small" title=${title ?? nothing} @click=${act}>${label}</button>`;
}

function historyView({ draft: { lastDone, lastUndone }, undo, redo }: HeaderContext): unknown {
  if (!lastDone && !lastUndone) return nothing;
  return html`<span class="row history">
    ${lastDone ? button("Undo", undo, lastDone) : nothing}${lastUndone ? button("Redo", redo, lastUndone) : nothing}
  </span>`;
}

function noticesView(context: HeaderContext): TemplateResult {
  const { notices, reply, dismiss } = context;
  const lines = [...notices, ...(reply ? [reply.text] : [])].map((text) => html`<p class="note">${text}</p>`);
  const close = html`<button type="button" class="link dismiss" aria-label="Dismiss" @click=${dismiss}>×</button>`;
  return html`<div class=${classMap({ notices: true, floating: Boolean(reply), wrong: Boolean(reply?.isRefusal) })}>
    <div role="status" part="notice">${lines}</div>
    ${reply?.offersUndo ? historyView(context) : nothing}${reply ? close : nothing}
  </div>`;
}

export function headerView(context: HeaderContext): TemplateResult {
  const { title, headingLevel, examples, reply, replace } = context;
  const examplesView = html`<div class="row examples" role="group" aria-label="Examples">
    <span class="small muted">Try</span>
    ${examples.map(({ label, inputs }) => button(label, () => replace(inputs, `Inputs set to the example “${label}”.`)))}
  </div>`;
  return html`<div class="row top">
      ${title ? html`<div class="name" role="heading" aria-level=${headingLevel}>${title}</div>` : examplesView}
      <div class="row">
        ${reply?.offersUndo ? nothing : historyView(context)}
        ${button("Reset", context.reset)}${button("Copy link", context.copyLink)}
      </div>
    </div>
    ${title ? examplesView : nothing}${noticesView(context)}`;
}
