import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Fault, Givens } from "../../wasm/api-types.ts";
import { givensKey, isRight, mayHaveMuchWork, newSitting, problemSlot, timeAfter } from "../progress/index.ts";
import { isLinkTo } from "../progress/link.ts";
import { Approach, baseStyles, faultOf, linkButton, ThemedElement } from "../ui/index.ts";
import type { Host } from "./host.ts";
import { lastSitting, openProblem, reopen } from "./opening.ts";
import { ProblemView } from "./problem-view.ts";
import { Session } from "./shared.ts";
import { problemStyles } from "./styles.ts";

const SOURCE_ATTRIBUTES = ["problem", "src", "givens", "sitting"];

/** Growing above the viewport would push down what the reader is looking at, and not every browser makes up for it. */
function holdingStill(element: Element, change: () => void): void {
  const { top, bottom } = element.getBoundingClientRect();
  change();
  if (top > -1 || bottom >= innerHeight / 2) return;
  scrollBy({ top: element.getBoundingClientRect().bottom - bottom, behavior: "instant" });
}

/** `<scaling-problem>`: when to load, which attempt to show, and what to say when neither works. */
export class ScalingProblem extends ThemedElement {
  static override properties = {
    problem: { reflect: true },
    src: { reflect: true },
    givens: { reflect: true },
    sitting: { reflect: true },
    permalink: { reflect: true },
    compact: { type: Boolean, reflect: true },
    open: { type: Boolean, reflect: true },
    headingLevel: { type: Number, attribute: "heading-level" },
  };

  static override styles = [baseStyles, problemStyles];

  declare problem: string | null | undefined;
  declare src: string | null | undefined;
  declare givens: string | null | undefined;
  /** Keeps this widget's work apart from earlier work at the same numbers, and fixes those numbers. A drill sets it. */
  declare sitting: string | null | undefined;
  declare permalink: string | null | undefined;
  declare compact: boolean | undefined;
  declare open: boolean | undefined;
  declare headingLevel: number | null | undefined;

  /** Stands for the load under way or done; a later one replaces it. */
  #loading: object | undefined;
  #failure: Fault | undefined;
  #warning = "";
  /** Why the last thing that the reader asked for did not happen. */
  #mishap = "";
  #preset: Session | undefined;
  #view: ProblemView | undefined;
  #drawn: ProblemView | undefined;
  #watched: { id: string; stop(): void } | undefined;
  #focusSelector = "";
  #checks = 0;

  readonly #approach = new Approach(this);

  readonly #host: Host = {
    requestUpdate: () => this.requestUpdate(),
    run: (action) => {
      this.#mishap = "";
      action()
        .catch((error) => {
          this.#mishap = `That did not work. ${faultOf(error).message}`;
        })
        .finally(() => this.requestUpdate());
    },
    adopt: ({ styleSheet }) => {
      const root = this.renderRoot as ShadowRoot;
      if (styleSheet && !root.adoptedStyleSheets.includes(styleSheet)) root.adoptedStyleSheets.push(styleSheet);
    },
    announceVerdict: (detail) => {
      if (mayHaveMuchWork()) this.#checks += 1;
      this.dispatchEvent(new CustomEvent("scaling-verdict", { detail, bubbles: true, composed: true }));
    },
    focusOn: (selector) => {
      this.#focusSelector = selector;
      this.requestUpdate();
    },
  };

  get #id(): string {
    return this.#view?.session.problem.id ?? this.problem ?? "";
  }

  override connectedCallback(): void {
    holdingStill(this, () => {
      super.connectedCallback();
      this.performUpdate();
    });
    addEventListener("hashchange", this.#followLink);
    if (!this.#view) this.#followLink();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("hashchange", this.#followLink);
    this.#watch("");
  }

  readonly #followLink = (): void => {
    if (!isLinkTo(location.hash, this.#id)) return;
    if (this.compact) this.open = true;
    this.#approach.isNear = true;
    this.#reload();
  };

  #reload(): void {
    this.#loading = this.#failure = undefined;
    this.requestUpdate();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (SOURCE_ATTRIBUTES.some((name) => changed.has(name))) this.#loading = this.#failure = this.#view = undefined;
    // A page has no copy of a file's statement to print, and a link may be waiting for its id.
    const isWanted = this.compact ? this.open : this.#approach.isNear || this.src;
    if (isWanted && !this.#loading) void this.#load();
    this.#watch(this.isConnected ? this.#id : "");
  }

  protected override update(changed: PropertyValues): void {
    const draw = (): void => {
      // Until then, a page may keep room for it.
      this.toggleAttribute("data-settled", Boolean(this.#view ?? this.#failure));
      super.update(changed);
    };
    // The first drawing is held by `connectedCallback`: by now the shadow root is there and empty, with no height.
    if (!this.hasUpdated || (this.#drawn && this.#drawn === this.#view)) draw();
    else holdingStill(this, draw);
    this.#drawn = this.#view;
  }

  protected override updated(): void {
    this.toggleAttribute("data-scratchpad", this.#view?.scratchpadOpen ?? false);
    if (this.#focusSelector) this.renderRoot.querySelector<HTMLElement>(this.#focusSelector)?.focus();
    this.#focusSelector = "";
  }

  #watch(id: string): void {
    if (this.#watched?.id === id) return;
    this.#watched?.stop();
    this.#watched = id ? { id, stop: problemSlot(id).watch(() => this.requestUpdate()) } : undefined;
  }

  async #load(): Promise<void> {
    const loading = {};
    this.#loading = loading;
    try {
      const { preset, start, warning } = await openProblem(this);
      const view = await ProblemView.of(this.#host, start);
      if (this.#loading !== loading) return;
      this.#preset = preset;
      this.#view = view;
      this.#warning = warning;
      this.requestUpdate();
      await this.updateComplete;
      if (isLinkTo(location.hash, this.#id)) this.scrollIntoView();
    } catch (error) {
      if (this.#loading === loading) this.#failure = faultOf(error);
      this.requestUpdate();
    }
  }

  /** Moves to another attempt, and comes back to it on the next visit. */
  async #switchTo(preset: Session, session: Session): Promise<void> {
    preset.slot.update((work) => ({
      ...work,
      resume: { ...session.variant, preset: preset.variant.givens, at: timeAfter(work.resume) },
    }));
    // Otherwise a reload would bring the link's numbers back.
    if (isLinkTo(location.hash, preset.problem.id))
      history.replaceState(history.state, "", location.pathname + location.search);
    const view = await ProblemView.of(this.#host, session);
    view.scratchpadOpen = this.#view?.scratchpadOpen ?? false;
    this.#view = view;
    this.#warning = "";
    this.#host.focusOn(".attempt");
  }

  #variantButtons(view: ProblemView): unknown {
    const preset = this.#preset;
    if (!preset || this.sitting) return nothing;
    const { attempt, otherAttempts, variant, problem, tutor } = view.session;
    const go = (next: () => Session | Promise<Session>): void =>
      this.#host.run(async () => this.#switchTo(preset, await next()));
    const afresh = async (givens: Givens): Promise<Session> =>
      new Session(tutor, await tutor.problem(problem.id, givens), newSitting());
    const practice = async (): Promise<Session> =>
      afresh(await tutor.practice(problem.id, Math.floor(Math.random() * 2 ** 31)));
    const isPreset = givensKey(variant.givens) === givensKey(preset.variant.givens);
    return html`
      ${problem.has_practice ? linkButton("New numbers", () => go(practice)) : nothing}
      ${isPreset ? nothing : linkButton("Original numbers", () => go(() => lastSitting(preset)))}
      ${attempt.parts.length > 0 ? linkButton("Start again", () => go(() => afresh(variant.givens))) : nothing}
      ${otherAttempts.length > 0 ? view.attemptsButton((earlier) => go(() => reopen(preset, earlier))) : nothing}`;
  }

  protected override render(): TemplateResult {
    if (!this.compact) return html`<div class="card" part="card">${this.#content()}</div>`;
    const { attempts } = problemSlot(this.#id).read();
    const rightParts = attempts.flatMap(({ parts }) => parts.filter(({ tries }) => tries.some(isRight)));
    const rightCount = new Set(rightParts.map(({ id }) => id)).size;
    const toggle = (): void => {
      this.open = !this.open;
    };
    return html`<div class="card" part="card">
      <button class="bar" part="toggle" aria-expanded=${Boolean(this.open)} @click=${toggle}>
        <span>Check your answer</span><span class="small muted">${rightCount > 0 ? `${rightCount} right` : ""}</span>
      </button>
      ${this.open ? html`<div class="opened">${this.#content()}<slot name="aside"></slot></div>` : nothing}
    </div>`;
  }

  #content(): TemplateResult {
    const view = this.#view;
    if (!view) return html`<slot></slot><div role="status">${this.#waitingView()}</div>`;
    const setting = {
      besideBook: Boolean(this.compact),
      headingLevel: this.headingLevel || 3,
      permalink: this.permalink ?? "",
      variantButtons: this.#variantButtons(view),
    };
    const stranded = view.session.strandedAnswers.join("; ");
    const strandedNotice = stranded && `This problem has changed, and no longer has a part for: ${stranded}`;
    const notices = [this.#warning, strandedNotice, this.#mishap, view.session.slot.notice].filter(Boolean);
    return html`${keyed(view, html`<div class="attempt" tabindex="-1">${view.render(setting)}</div>`)}
      <div role="status" part="notice">${notices.map((notice) => html`<p class="note close">${notice}</p>`)}${this.#reminder(view.session.slot)}</div>`;
  }

  #reminder({ isUnsaved }: Session["slot"]): unknown {
    if (!isUnsaved && this.#checks === 0) return nothing;
    import("../progress/reminder.ts").catch(console.warn);
    return html`<scaling-export-reminder ?unsaved=${isUnsaved} .checks=${this.#checks}></scaling-export-reminder>`;
  }

  #waitingView(): unknown {
    const failure = this.#failure;
    if (!failure) return this.#loading ? html`<p class="small muted">Loading…</p>` : nothing;
    if (failure.code !== "failed")
      return html`<p class="note wrong" part="notice">This problem cannot be shown.
        ${this.src && `${this.src}: `}${failure.message}</p>`;
    return html`<p class="note wrong" part="notice">This problem did not load. ${failure.message}
      ${linkButton("Try again", () => this.#reload())}</p>`;
  }
}
