// An open passage. It is loaded when the first one is opened.
import { html, nothing, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Passage, PassageControl, ProsePiece } from "../../wasm/api-types.ts";
import { linkedGivens } from "../progress/link.ts";
import { faultOf, linkButton } from "../ui/index.ts";
import { hasSetup, type ReaderSetup, readingSlot, setupNotice, setupSlot, useBookNumbers } from "./common.ts";
import { Footer } from "./footer.ts";
import { GivenControls } from "./given-controls.ts";
import type { Host, Source } from "./host.ts";
import { Later } from "./later.ts";
import { LivePassage } from "./live-passage.ts";
import { openStyles } from "./open-styles.ts";
import type { PicturesView } from "./pictures-view.ts";
import type { Prediction } from "./prediction.ts";
import { type LaterViews, Sentences } from "./sentences.ts";
import { agree, chipGiven, hasAgreed, idOf, isSame, problemsGivenAway, type Start, startOf } from "./shared.ts";
import type { SpoiledProblem } from "./spoiled-problem.ts";

const TONES = { good: "right", bad: "wrong", neutral: "" };
const MARKS = { good: "✓", bad: "!", neutral: "•" };

export class OpenView {
  readonly #host: Host;
  readonly #source: Source;
  readonly #live: LivePassage;
  readonly #controls: GivenControls;
  readonly #sentences: Sentences;
  readonly #pictures: Later<PicturesView>;
  readonly #later: Later<LaterViews>;
  readonly #spoilers: Later<typeof import("./spoiled-problem.ts")>;
  readonly #footer: Footer;
  #spoiled: SpoiledProblem[] = [];
  /** The set-up that is shown, or is being fitted. */
  #setup: ReaderSetup;
  #prediction: Prediction | undefined;
  #isLoadingPrediction = false;
  #announced: Passage;
  /** Why the last thing that the reader asked for did not happen. */
  #mishap: { message: string; retry(): void } | undefined;
  #linkWarning = "";

  static async of(host: Host, { passage, src, givens }: Source): Promise<OpenView> {
    const source = { passage, src, givens };
    const setup = setupSlot.read();
    const view = new OpenView(host, source, await startOf(await idOf(source), source, setup), setup);
    view.#spoiled = await problemsGivenAway(view.passage);
    for (const { slot } of view.#spoiled) if (slot) host.follow(slot);
    // These stand above the sentences, which would otherwise jump.
    await Promise.all([hasSetup() && view.#later.load(), view.#spoiled.length > 0 && view.#spoilers.load()]);
    view.followLink();
    host.adopt(openStyles);
    return view;
  }

  private constructor(host: Host, source: Source, start: Start, setup: ReaderSetup) {
    this.#host = host;
    this.#source = source;
    this.#setup = setup;
    this.#announced = start.passage;
    this.#live = new LivePassage(start, () => this.#changed());
    this.#controls = new GivenControls(host, this.#live);
    this.#later = new Later(host, async () => {
      const views = await import("./later-views.ts");
      host.adopt(views.laterStyles);
      return views;
    });
    this.#spoilers = new Later(host, () => import("./spoiled-problem.ts"));
    this.#sentences = new Sentences(host, this.#controls, this.#later);
    this.#footer = new Footer(host);
    this.#pictures = new Later(
      host,
      async () => new (await import("./pictures-view.ts")).PicturesView(host, this.#controls),
    );
  }

  get passage(): Passage {
    return this.#live.passage;
  }

  get hasBeenPredicted(): boolean {
    return this.#prediction?.isOver ?? false;
  }

  get #wantsPrediction(): boolean {
    return this.passage.questions.length > 0 && readingSlot.read().predict_first;
  }

  /** Takes up the numbers of a link to this passage. */
  followLink(): void {
    this.#linkWarning = "";
    try {
      const givens = linkedGivens(location.hash, this.passage.id);
      if (givens && !isSame(givens, {})) this.#controls.set("statement", givens);
    } catch (error) {
      this.#linkWarning = `The link's numbers cannot be used. ${faultOf(error).message}`;
    }
  }

  /** Catches up with the reader's set-up and their wish to predict. */
  followReader(): void {
    const setup = setupSlot.read();
    if (!isSame(setup, this.#setup)) this.#run("Your set-up could not be applied.", () => this.#fit(setupSlot.read()));
    if (!this.#wantsPrediction) {
      this.#prediction = undefined;
      this.#isLoadingPrediction = false;
    } else if (!this.#isLoadingPrediction) {
      this.#isLoadingPrediction = true;
      this.#run("The questions did not load.", async () => {
        const { Prediction } = await import("./prediction.ts");
        this.#prediction = new Prediction(this.#host);
      });
    }
  }

  #run(failure: string, action: () => Promise<unknown>): void {
    this.#mishap = undefined;
    action()
      .catch((error) => {
        this.#mishap = { message: `${failure} ${faultOf(error).message}`, retry: () => this.#run(failure, action) };
      })
      .finally(() => this.#host.requestUpdate());
  }

  /** The reader's own changes stay, but for those that the new set-up speaks to. */
  async #fit(setup: ReaderSetup): Promise<void> {
    const isNewChip = !isSame(setup.own_chip ?? setup.chip, this.#setup.own_chip ?? this.#setup.chip);
    this.#setup = setup;
    const start = await startOf(this.passage.id, this.#source, setup);
    if (setup !== this.#setup) return;
    const [before, after] = [this.#live.start.passage.givens, start.passage.givens];
    const stays = (name: string): boolean =>
      isSame(before[name], after[name]) && !(isNewChip && name === chipGiven(start.passage));
    const kept = Object.entries(this.#live.changes).filter(([name]) => stays(name));
    await this.#live.restart(start, Object.fromEntries(hasSetup() ? kept : []));
  }

  #changed(): void {
    this.#controls.settle();
    this.#host.requestUpdate();
    const { id, givens, results } = this.passage;
    if (isSame(givens, this.#announced.givens)) return;
    this.#announced = this.passage;
    const brief = results.map(({ id, value, unit, text }) => ({ id, value, unit, text }));
    this.#host.announceChange({ passage: id, givens: structuredClone(givens), results: brief });
  }

  render(permalink: string | null | undefined): TemplateResult {
    const { passage } = this;
    const ahead = hasAgreed(passage) ? [] : this.#spoiled.filter(({ isAhead }) => isAhead());
    const isPredicting = ahead.length === 0 && this.#wantsPrediction && !this.hasBeenPredicted;
    const isShown = ahead.length === 0 && !isPredicting;
    const pieces = [...passage.statement, ...(isShown ? [...passage.finding, ...(passage.side?.text ?? [])] : [])];
    const unnamed = passage.controls.filter(({ name }) => !pieces.some(({ given }) => given === name));
    const switches = unnamed.filter(({ labels }) => labels && isShown);
    const givens = unnamed.filter((control) => !switches.includes(control));
    const results = passage.results.filter(({ id }) => isShown && !pieces.some(({ result }) => result === id));
    const taken = Object.values(this.#live.start.taken).flat();
    const particulars = (): unknown =>
      this.#later.view(({ particularsView }) =>
        particularsView({ passage, givens, results, taken }, this.#controls, this.#sentences),
      );
    const hasPictures = isShown && (passage.has_pictures || switches.length > 0);
    const showAnyway = (): void => {
      agree(passage);
      this.#host.focusOn(".words-block");
    };
    const notices = [this.#live.start.warning, this.#linkWarning, this.#footer.showsSetup ? "" : setupNotice()].filter(
      Boolean,
    );
    return html`
      ${ahead.length > 0 ? this.#spoilers.view(({ spoilerNote }) => spoilerNote(ahead, passage, showAnyway)) : nothing}
      ${this.#whoseNumbers()}
      <div class="words-block" tabindex="-1">
        ${this.#paragraph("statement", passage.statement)}
        ${isShown ? this.#outcome() : nothing}
        ${this.#handling(isShown, givens)}
      </div>
      ${isPredicting ? [particulars(), this.#prediction?.questionsView(passage)] : nothing}
      ${isShown ? this.#prediction?.comparisonView(passage) : nothing}
      ${hasPictures ? this.#pictures.view((pictures) => pictures.render(passage, switches)) : nothing}
      <div role="status" part="notice">${notices.map((notice) => html`<p class="note close">${notice}</p>`)}${
        this.#mishap
          ? html`<p class="note wrong">${this.#mishap.message}
              ${this.#vanishingButton("Try again", this.#mishap.retry)} or reload the page.</p>`
          : nothing
      }</div>
      ${this.#footer.render(passage, permalink, !isPredicting)}
      ${this.#footer.showsParticulars && !isPredicting ? particulars() : nothing}`;
  }

  #paragraph(block: string, pieces: readonly ProsePiece[]): TemplateResult {
    return html`<p class="sentence" part=${block}>${this.#sentences.view(this.passage, block, pieces)}</p>
      ${this.#sentences.under(this.passage, block)}`;
  }

  #outcome(): TemplateResult {
    const { finding, side, results, headline, try: suggestion } = this.passage;
    const errata = new Set([...results.flatMap(({ erratum }) => erratum ?? []), ...this.passage.errata]);
    const showMe = suggestion && !isSame(suggestion.givens, {}) && (() => this.#controls.set("try", suggestion.givens));
    const spoken = this.#controls.drag ? "" : [side?.label, headline].filter(Boolean).join(": ");
    return html`
      ${this.#paragraph("finding", finding)}
      ${
        side
          ? html`<p class="note side sentence ${TONES[side.outlook]}" part="side" data-outlook=${side.outlook}>
                <b><span class="mark" aria-hidden="true">${MARKS[side.outlook]}</span>${side.label}</b>
                ${this.#sentences.view(this.passage, "side", side.text)}</p>
              ${this.#sentences.under(this.passage, "side")}`
          : nothing
      }
      ${[...errata].map((erratum) => html`<p class="note close" part="erratum"><b>Erratum.</b> ${erratum}</p>`)}
      ${
        suggestion
          ? html`<p class="try sentence" part="try"><b>Try this.</b> ${unsafeHTML(suggestion.html)}
              ${showMe ? linkButton("Show me", showMe) : nothing}</p>${this.#controls.refusalView("try")}`
          : nothing
      }
      <div class="unseen" role="status">${spoken}</div>`;
  }

  /** For a button that goes when it is pressed, which would lose the keyboard's place. */
  #vanishingButton(label: string, action: () => unknown): TemplateResult {
    return linkButton(label, () => {
      action();
      this.#host.focusOn(".words-block");
    });
  }

  #handling(isShown: boolean, unnamed: readonly PassageControl[]): TemplateResult {
    const { changes, refusal } = this.#live;
    const canReset = refusal || !isSame(changes, {});
    // "Show me", a link or a picture can change a given that no sentence shows.
    const unseen = unnamed.filter(({ name }) => name in changes).map(({ means, text }) => `${means}: ${text}`);
    const how = `Drag a dashed number, or press it to type.${isShown ? " A bold one opens its working." : ""}`;
    const reset = (): void => {
      this.#controls.discard();
      void this.#live.restart();
    };
    return html`<p class="how small muted">
      <span part="hint">${unseen.length > 0 ? `You have changed ${unseen.join("; ")}.` : how}</span>
      <span class=${canReset ? "" : "idle"}>${this.#vanishingButton("Reset", reset)}</span></p>`;
  }

  #whoseNumbers(): unknown {
    if (!hasSetup()) return nothing;
    const back = this.#footer.showsSetup ? nothing : this.#vanishingButton("Use the book's numbers", useBookNumbers);
    return this.#later.view(({ setupView }) => setupView(this.#live.start, back));
  }
}
