import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { attributeGivens } from "../progress/link.ts";
import { Approach, baseStyles, faultOf, ThemedElement } from "../ui/index.ts";
import { textOfFile } from "./config-file.ts";
import { Draft } from "./draft.ts";
import { formView } from "./form-view.ts";
import { calculatorKinds } from "./kinds.ts";
import { type Texts, textsIn } from "./link.ts";
import { linkTo, type Place, recall, remember } from "./memory.ts";
import { reportView, warningView } from "./report-view.ts";
import { Runner } from "./runner.ts";
import { calculatorStyles } from "./styles.ts";

// Safari refuses more than a few changes of address a second.
const REMEMBER_AFTER_MS = 350;

/** `<scaling-calculator>`: a form that the core describes, and the core's report on what is typed into it. */
export class ScalingCalculator extends ThemedElement {
  static override properties = {
    kind: { reflect: true },
    inputs: { reflect: true },
    linked: { type: Boolean, reflect: true },
    headingLevel: { type: Number, attribute: "heading-level" },
  };

  static override styles = [baseStyles, calculatorStyles];

  declare kind: string | null | undefined;
  declare inputs: string | null | undefined;
  /** The page is this calculator's own: it keeps its state in the address bar, and leaves the title to the page. */
  declare linked: boolean | undefined;
  declare headingLevel: number | null | undefined;

  #isDropping = false;
  #isTouched = false;
  #preset: Texts = {};
  #draft = new Draft();
  #runner: Runner | undefined;
  #opened: ReadonlySet<string> = new Set();
  #notice = "";
  #rememberTimer: ReturnType<typeof setTimeout> | undefined;

  readonly #approach = new Approach(this);

  get #place(): Place {
    const kind = this.kind ?? "";
    const sameKind = [...document.querySelectorAll(this.localName)].filter(
      (each) => each.getAttribute("kind") === kind,
    );
    return { kind, ordinal: sameKind.indexOf(this) + 1 || 1, linked: Boolean(this.linked), preset: this.inputs ?? "" };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("hashchange", this.#followLink);
    addEventListener("pagehide", this.#remember);
    if (this.#runner?.isBusy) void this.#runner.run();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("hashchange", this.#followLink);
    removeEventListener("pagehide", this.#remember);
    this.#runner?.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("kind") || changed.has("inputs")) this.#restart();
    if (!this.#approach.isNear || this.#runner) return;
    this.#runner = new Runner(this.kind ?? "", this.#draft, () => this.requestUpdate());
    void this.#runner.run();
  }

  #restart(): void {
    this.#runner?.stop();
    this.#runner = undefined;
    this.#notice = "";
    this.#preset = {};
    try {
      const given = Object.entries(this.inputs ? attributeGivens(this.inputs) : {});
      this.#preset = Object.fromEntries(
        given.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
      );
    } catch (error) {
      this.#notice = `This page's inputs cannot be used. ${faultOf(error).message}`;
    }
    const fromLink = this.hasUpdated ? undefined : this.#linkedTexts();
    this.#draft = new Draft(fromLink ?? recall(this.#place) ?? this.#preset);
    if (fromLink) this.#arrive();
  }

  #linkedTexts(): Texts | undefined {
    try {
      return textsIn(location.hash, this.#place);
    } catch (error) {
      this.#notice = `The link cannot be used. ${faultOf(error).message}`;
      return undefined;
    }
  }

  #arrive(): void {
    this.#approach.isNear = true;
    if (!this.linked) this.scrollIntoView();
  }

  readonly #followLink = (): void => {
    const texts = this.#linkedTexts();
    this.requestUpdate();
    if (!texts) return;
    this.#arrive();
    this.#replace(texts);
  };

  readonly #remember = (): void => {
    if (this.#rememberTimer === undefined) return;
    clearTimeout(this.#rememberTimer);
    this.#rememberTimer = undefined;
    if (this.isConnected) remember(this.#place, this.#draft.complete(this.#runner?.groups ?? []));
  };

  #edited(): void {
    this.#isTouched = true;
    this.#notice = "";
    clearTimeout(this.#rememberTimer);
    this.#rememberTimer = setTimeout(this.#remember, REMEMBER_AFTER_MS);
    if (!this.#runner) return;
    this.#runner.ignored = [];
    void this.#runner.run();
  }

  readonly #change = (texts: Texts): void => {
    this.#draft.set(texts, this.#runner?.groups ?? []);
    this.#edited();
  };

  #replace(texts: Texts): void {
    this.#draft.replace(texts);
    this.#edited();
  }

  #tell(notice: string): void {
    this.#notice = notice;
    this.requestUpdate();
  }

  readonly #copy = async (text: string, what: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      this.#tell(`${what} copied.`);
    } catch {
      this.#tell(`This page may not use the clipboard. Copy it from here: ${text}`);
    }
  };

  readonly #openFile = async (file: File): Promise<void> => {
    try {
      const config = await textOfFile(file);
      // Edits to the last file's shape do not belong to this one, but Undo brings them back.
      const shape =
        this.#runner?.groups.filter(({ follows }) => follows === "model").flatMap(({ fields }) => fields) ?? [];
      const kept = Object.entries(this.#draft.texts).filter(([name]) => !shape.some((field) => field.name === name));
      this.#replace({ ...Object.fromEntries(kept), model: "config", config });
    } catch (error) {
      this.#tell(`That file cannot be read. ${faultOf(error).message}`);
    }
  };

  readonly #drag = (event: DragEvent): void => {
    const takesModel = this.#runner?.groups.some(({ fields }) => fields.some(({ name }) => name === "model"));
    if (!takesModel || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.#isDropping = event.type === "dragover";
    this.requestUpdate();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) void this.#openFile(file);
  };

  readonly #toggle = (id: string, isOpen: boolean): void => {
    if (this.#opened.has(id) === isOpen) return;
    this.#opened = new Set(isOpen ? [...this.#opened, id] : [...this.#opened].filter((each) => each !== id));
    this.requestUpdate();
  };

  protected override render(): TemplateResult {
    const runner = this.#runner;
    const classes = { card: true, dropping: this.#isDropping, waiting: !runner?.latest && !runner?.failure };
    return html`<div class=${classMap(classes)} part="card" aria-busy=${Boolean(runner?.isBusy)}
      @dragover=${this.#drag} @dragleave=${this.#drag} @drop=${this.#drag}>
      ${runner?.latest ? this.#calculatorView(runner) : this.#waitingView()}
    </div>`;
  }

  #waitingView(): TemplateResult {
    const status = this.#failureView() ?? html`<p class="small muted">Loading…</p>`;
    return html`<slot></slot><div role="status">${status}</div>`;
  }

  #failureView(): TemplateResult | undefined {
    const failure = this.#runner?.failure;
    if (!failure) return undefined;
    if (failure.code !== "failed")
      return html`<p class="note wrong" part="notice">This calculator cannot be shown. ${failure.message}</p>`;
    return html`<p class="note wrong" part="notice">This calculator could not be downloaded (${failure.message}).
      <button type="button" class="link" @click=${() => this.#runner?.run()}>Try again</button></p>`;
  }

  #headerView({ groups, latest, ignored }: Runner): TemplateResult {
    const button = (label: string, act: () => unknown): TemplateResult =>
      html`<button type="button" class="link small" @click=${act}>${label}</button>`;
    const undo = (): void => {
      this.#draft.undo();
      this.#edited();
    };
    const title = calculatorKinds.find(({ kind }) => kind === this.kind)?.title;
    const notices = [this.#notice, ...ignored.map((message) => `${message} It was left out.`)].filter(Boolean);
    const examples = latest?.examples.map(({ label, inputs }) => button(label, () => this.#replace(inputs)));
    const examplesView = html`<div class="row examples" role="group" aria-label="Examples">
      <span class="small muted">Try</span>${examples}
    </div>`;
    const titleView = html`<div class="name" role="heading" aria-level=${this.headingLevel || 3}>${title}</div>`;
    return html`<div class="row top">
        ${this.linked ? examplesView : titleView}
        <div class="row">
          ${this.#draft.canUndo ? button("Undo", undo) : nothing}${button("Reset", () => this.#replace(this.#preset))}
          ${button("Copy link", () => this.#copy(linkTo(this.#place, this.#draft.complete(groups)), "Link"))}
        </div>
      </div>
      ${this.linked ? nothing : examplesView}
      <div class="notices" role="status" part="notice">${notices.map((notice) => html`<p class="note">${notice}</p>`)}</div>`;
  }

  #calculatorView(runner: Runner): TemplateResult {
    const { groups, answered, progress } = runner;
    const faults = runner.latest?.faults ?? [];
    const labels = new Map(groups.flatMap(({ fields }) => fields.map(({ name, label }) => [name, label])));
    const focusOn = (name: string): void => this.shadowRoot?.getElementById(`field-${name}`)?.focus();
    const form = { draft: this.#draft, faults, change: this.#change, focusOn, openFile: this.#openFile };
    const headingLevel = this.linked ? this.headingLevel || 2 : (this.headingLevel || 3) + 1;
    const report = { headingLevel, opened: this.#opened, toggle: this.#toggle, change: this.#change, copy: this.#copy };
    const isStale = faults.length > 0 || Boolean(runner.failure);
    const faultLines = faults.map(
      ({ field = "", message }) =>
        html`<p class="note wrong">${labels.has(field) ? `${labels.get(field)}: ` : ""}${message}</p>`,
    );
    const summary = html`${answered?.warnings.map(warningView)}<p class="summary" part="summary">${answered?.summary}</p>`;
    return html`${this.#headerView(runner)}
      <div class=${classMap({ panes: true, touched: this.#isTouched })}>
        <form part="inputs" @submit=${(event: Event) => event.preventDefault()}>${formView(groups, form)}</form>
        <div class="status">
          ${progress === undefined ? nothing : html`<progress aria-label="Searching" .value=${progress}></progress>`}
          <div role="status">${this.#failureView() ?? (isStale ? faultLines : summary)}</div>
        </div>
        <div part="output" class=${isStale ? "stale" : ""} ?inert=${isStale}>
          ${guard([answered, this.#opened, headingLevel], () => (answered ? reportView(answered, report) : nothing))}
        </div>
      </div>`;
  }
}
