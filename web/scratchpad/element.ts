import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Fault, FunctionInfo, Problem, ScratchLine } from "../../wasm/api-types.ts";
import { loadTutor } from "../../wasm/tutor.ts";
import { changedGivens } from "../problem/shared.ts";
import { type Draft, problemSlot, scratchpadSlot, timeAfter } from "../progress/index.ts";
import { baseStyles, defineOnce, faultOf, faultView, live, ThemedElement } from "../ui/index.ts";
import { EXAMPLE_FIGURE, referenceView } from "./reference.ts";

const PLACEHOLDER = `# For example\nsize = 7e9 * 2 bytes\nsize / ${EXAMPLE_FIGURE}`;

// The textarea lies over a transparent copy of its text that wraps in the same way, so that each result sits beside
// its line and the box grows with what is typed.
const styles = css`
  :host { font-size: 1em; container-type: inline-size; }
  label { font-weight: 600; }
  .pad {
    position: relative;
    min-height: var(--pad-height, 9em);
    margin: 0.3em 0;
    padding: 0.5em 0;
    border: 1px solid var(--edge);
    border-radius: 5px;
    background: linear-gradient(to right, var(--page) 66%, var(--wash) 66%);
    font: 14px / 1.6 var(--mono);
  }
  @media (pointer: coarse) { .pad { font-size: 16px; } }
  .pad:focus-within { outline: 2px solid var(--accent); outline-offset: 2px; }
  .pad textarea {
    position: absolute;
    inset: 0 auto 0 0;
    width: 66%;
    height: 100%;
    padding: 0.5em 0.6em;
    border: 0;
    outline: 0;
    background: none;
    font: inherit;
    overflow: hidden;
    resize: none;
  }
  .pad textarea, .copy { white-space: pre-wrap; overflow-wrap: anywhere; }
  .line { position: relative; }
  .copy { width: 66%; padding: 0 0.6em; visibility: hidden; }
  .result {
    position: absolute;
    right: 0;
    bottom: 0;
    width: 34%;
    padding: 0 0.5em;
    color: var(--accent);
    text-align: right;
    white-space: nowrap;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  @container (width < 26em) { .result { padding: 0 0.3em; font: 13px / 25px system-ui, sans-serif; } }
  .result.wrong { color: var(--wrong); }
  .reference { max-height: 24em; }
  .reference dt { margin-top: 0.5em; overflow-wrap: anywhere; }
  .reference dd { margin: 0; color: var(--muted); }
  .reference dl { margin: 0 0 1em; }
`;

const MOST_FAULTS_SHOWN = 5;

/** Lines of the language with their results. Beside a `problem` it sees that problem's givens, and is saved with it. */
export class ScalingScratchpad extends ThemedElement {
  static override properties = { problem: { attribute: false } };
  static override styles = [baseStyles, styles];

  declare problem: Problem | undefined;

  #evaluated: string | undefined;
  #results: ScratchLine[] = [];
  #failure: Fault | undefined;
  #functions: FunctionInfo[] | undefined;
  #caretLine = 0;
  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }

  override focus(): void {
    void this.updateComplete.then(() => this.renderRoot.querySelector("textarea")?.focus());
  }

  get #text(): string {
    return (this.problem ? problemSlot(this.problem.id).read().scratchpad : scratchpadSlot.read()).text;
  }

  #save(text: string): void {
    const edited = (draft: Draft): Draft => ({ text, at: timeAfter(draft) });
    if (!this.problem) scratchpadSlot.update(edited);
    else problemSlot(this.problem.id).update((work) => ({ ...work, scratchpad: edited(work.scratchpad) }));
  }

  protected override willUpdate(changed: PropertyValues): void {
    const slot = this.problem ? problemSlot(this.problem.id) : scratchpadSlot;
    if (this.isConnected) this.#stopWatching ??= slot.watch(() => this.requestUpdate());
    if (changed.has("problem") || this.#evaluated !== this.#text) void this.#evaluate(this.#text);
  }

  async #evaluate(text: string): Promise<void> {
    this.#evaluated = text;
    const { problem } = this;
    let results: ScratchLine[] = [];
    let failure: Fault | undefined;
    try {
      const tutor = await loadTutor();
      results = await tutor.scratchpad(text, problem?.id, problem && changedGivens(problem));
    } catch (error) {
      failure = faultOf(error);
    }
    if (this.#evaluated !== text) return;
    this.#results = results;
    this.#failure = failure;
    this.requestUpdate();
  }

  async #loadFunctions(): Promise<void> {
    try {
      this.#functions ??= await (await loadTutor()).functions();
    } catch (error) {
      this.#failure = faultOf(error);
    }
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const text = this.#text;
    const lines = text.split("\n");
    // Beside a problem, the problem says it.
    const notice = this.problem ? "" : scratchpadSlot.notice;
    const onInput = (event: Event): void => {
      const box = event.target as HTMLTextAreaElement;
      this.#caretLine = box.value.slice(0, box.selectionStart).split("\n").length - 1;
      this.#save(box.value);
    };
    return html`
      <label for="lines" class=${this.problem ? "" : "unseen"}>Scratchpad</label>
      <div class="pad">
        ${lines.map((line, index) => this.#lineView(line, index))}
        <textarea id="lines" aria-describedby="help" placeholder=${PLACEHOLDER}
          autocapitalize="off" autocorrect="off" spellcheck="false"
          .value=${live(text)} @input=${onInput}></textarea>
      </div>
      <div class="unseen" role="status">${this.#results[this.#caretLine]?.text}</div>
      <div class="small" role="status">${this.#faultsView(lines)}</div>
      ${notice ? html`<p class="note close" role="status">${notice}</p>` : nothing}
      <p id="help" class="small muted">One calculation a line, with units. <code>name = …</code> keeps a value,
        <code>… in ms</code> picks a unit and <code>#</code> starts a comment.</p>
      <details class="small" @toggle=${() => this.#loadFunctions()}>
        <summary>Names and functions</summary>
        ${this.#functions ? referenceView(this.#functions, this.problem) : nothing}
      </details>`;
  }

  #lineView(line: string, index: number): TemplateResult {
    const result = this.#results[index];
    const shown = result?.fault ? "see below" : result?.text;
    return html`<div class="line"><div class="copy">${line || " "}</div>${
      shown
        ? html`<div class="result ${result?.fault ? "wrong" : ""}" title=${shown}
          ><span class="unseen">Line ${index + 1}: </span>${shown}</div>`
        : nothing
    }</div>`;
  }

  #faultsView(lines: readonly string[]): unknown {
    if (this.#failure) return faultView(this.#failure);
    const faults = this.#results.flatMap(({ fault }, index) =>
      fault && index < lines.length ? [{ fault, index }] : [],
    );
    return faults.slice(0, MOST_FAULTS_SHOWN).map(({ fault, index }) =>
      faultView({ ...fault, message: `Line ${index + 1}: ${fault.message}` }, lines[index], (fixed) => {
        this.#save(lines.with(index, fixed).join("\n"));
        this.focus();
      }),
    );
  }
}

defineOnce("scaling-scratchpad", ScalingScratchpad);
