// Explore: the problem as a calculator. It is loaded on first use, and leaves the reader's answers as they are.
import { html, nothing, type TemplateResult } from "lit";
import type { Fault, Given, Givens, Part, PlotData, Problem, Solution } from "../../wasm/api-types.ts";
import { faultOf, faultView, linkButton, live } from "../ui/index.ts";
import type { Host } from "./host.ts";
import { laterStyles } from "./later-styles.ts";
import { answerView, derivationView, impossibleView } from "./result-view.ts";
import { givenRemark, givensList, partFrame, type Session, symbolOf, targetValue } from "./shared.ts";

export class Exploration {
  /** The last numbers that the core accepted, and what follows from them. */
  problem: Problem;
  solution: Solution | undefined;

  readonly #host: Host;
  readonly #session: Session;
  readonly #openWorkings: Set<string>;
  /** What each edited control holds, by the given's name. */
  readonly #typed = new Map<string, string | number>();
  /** Each plot, or why it cannot be drawn at these numbers. */
  #plots = new Map<string, PlotData | string>();
  #fault: Fault | undefined;
  #edits = 0;

  constructor(host: Host, session: Session, openWorkings: Iterable<string>) {
    host.adopt(laterStyles);
    this.#host = host;
    this.#session = session;
    this.#openWorkings = new Set(openWorkings);
    this.problem = session.problem;
  }

  async solve(): Promise<void> {
    const edit = ++this.#edits;
    const { tutor, variant } = this.#session;
    const { id, parts } = this.problem;
    const givens: Givens = { ...variant.givens, ...Object.fromEntries(this.#typed) };
    const plotted = parts.filter(({ kind }) => kind === "plot");
    if (plotted.length > 0) await import("../ui/plot.ts");
    const plotOf = (part: Part): Promise<PlotData | string> =>
      tutor.plot(id, part.id, givens).catch((error) => faultOf(error).message);
    try {
      const [problem, solution, plots] = await Promise.all([
        tutor.problem(id, givens),
        tutor.solve(id, givens),
        Promise.all(plotted.map(async (part) => [part.id, await plotOf(part)] as const)),
      ]);
      if (edit !== this.#edits) return;
      this.problem = problem;
      this.solution = solution;
      this.#plots = new Map(plots);
      this.#fault = undefined;
    } catch (error) {
      if (edit === this.#edits) this.#fault = faultOf(error);
    }
  }

  render(): TemplateResult {
    const { givens, figures, parts } = this.problem;
    const reset = (): void => {
      this.#typed.clear();
      this.#host.run(() => this.solve());
    };
    return html`<div part="explore">
      <div class="dock">
        <div class="controls">
          ${givens.map((given) => this.#control(given))}
          <div class="small">${linkButton("Reset", reset)}</div>
        </div>
        <div class="foot"><div role="status">${this.#faultView()}</div>${this.#readout()}</div>
      </div>
      <div class=${this.#fault ? "muted" : ""}>${givensList(figures)}${parts.map((part) => this.#result(part))}</div>
    </div>`;
  }

  /** The asked results in brief. They are announced where they stand in full. */
  #readout(): unknown {
    const brief = this.problem.parts.filter(({ asked, kind }) => asked && (kind === "quantity" || kind === "choice"));
    const texts = brief.map(({ id }) => this.solution?.parts.find((part) => part.id === id)?.text || "none");
    if (texts.length === 0 || this.#fault) return nothing;
    return html`<p class="readout note" aria-hidden="true">Results: <b>${texts.join(" · ")}</b></p>`;
  }

  #set(name: string, value: string | number): void {
    this.#typed.set(name, value);
    this.#host.run(() => this.solve());
  }

  #control(given: Given): TemplateResult {
    return html`<div class="control">
      <label class="small" for="given-${given.name}">
        ${symbolOf(given)} <span class="muted">${given.means}</span>
        ${given.changed ? html`<span class="tag">${givenRemark(given)}</span>` : nothing}
      </label>
      <div class="entry">${given.options ? this.#menu(given) : this.#numberBox(given)}</div>
    </div>`;
  }

  #menu({ name, value, options }: Given): TemplateResult {
    const chosen = this.#typed.get(name) ?? (typeof value === "object" ? value.base : value);
    return html`<select id="given-${name}" name=${name} aria-invalid=${this.#fault?.field === name}
      @change=${(event: Event) => this.#set(name, targetValue(event))}>
      ${options?.map(({ id, label }) => html`<option value=${id} .selected=${live(id === chosen)}>${label}</option>`)}
    </select>`;
  }

  #numberBox({ name, value, text }: Given): TemplateResult {
    const typed = this.#typed.get(name);
    const number = typeof typed === "number" ? typed : Number(value);
    // A number from the buttons shows as the core prints it, unless the core refused it.
    const printed = this.#fault && number !== value ? String(number) : text;
    const scale = (factor: number, mark: string, verb: string): TemplateResult =>
      html`<button aria-label="${mark} (${verb} ${name})"
        @click=${() => this.#set(name, number * factor)}>${mark}</button>`;
    return html`<input id="given-${name}" name=${name} part="input" aria-invalid=${this.#fault?.field === name}
        autocomplete="off" autocapitalize="off" spellcheck="false"
        .value=${live(typeof typed === "string" ? typed : printed)}
        @input=${(event: Event) => this.#set(name, targetValue(event))}>
      ${scale(0.5, "÷2", "halve")}${scale(2, "×2", "double")}`;
  }

  #faultView(): unknown {
    const fault = this.#fault;
    if (!fault) return nothing;
    const name = fault.field ?? "";
    const typed = this.#typed.get(name);
    const message = `${fault.message} The results below are for the last numbers that worked.`;
    return typeof typed === "string"
      ? faultView({ ...fault, message }, typed, (fixed) => this.#set(name, fixed))
      : faultView({ ...fault, message });
  }

  #result(part: Part): unknown {
    const plot = this.#plots.get(part.id);
    if (typeof plot === "string") return partFrame(part, nothing, impossibleView(plot));
    if (plot) return partFrame(part, nothing, html`<scaling-plot part="plot" .data=${plot}></scaling-plot>`);
    const solved = this.solution?.parts.find(({ id }) => id === part.id);
    if (!solved || part.kind === "hands-on") return nothing;
    if (solved.impossible) return partFrame(part, nothing, impossibleView(solved.impossible));
    const open = this.#openWorkings.has(part.id);
    const toggle = (): void => {
      if (!this.#openWorkings.delete(part.id)) this.#openWorkings.add(part.id);
      this.#host.requestUpdate();
    };
    return partFrame(
      part,
      nothing,
      html`<div class="under">
          <div aria-live=${part.asked ? "polite" : "off"}>${answerView(part, solved)}</div>
          <span class="small">${linkButton("Working", toggle, { expanded: open, about: `asks-${part.id}` })}</span>
        </div>
        ${open ? html`<div class="working" part="working">${derivationView(solved)}</div>` : nothing}`,
    );
  }
}
