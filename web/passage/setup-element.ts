import { css, html, nothing, type TemplateResult } from "lit";
import catalog from "../../core/hardware/chips.json" with { type: "json" };
import type { CatalogModel } from "../../wasm/api-types.ts";
import { tools } from "../../wasm/tools.ts";
import { textOfFile } from "../calculators/config-file.ts";
import { Keeper, keeperStyles, type Use } from "../own/keeper.ts";
import type { Definition, Kind } from "../own/shelf.ts";
import { kept, keptAs, setupWith } from "../own/store.ts";
import { baseStyles, defineOnce, faultOf, linkButton, live, ThemedElement } from "../ui/index.ts";
import { disclosureStyles, hasSetup, type ReaderSetup, setupNotice, setupSlot, useBookNumbers } from "./common.ts";
import { guessNote } from "./guess.ts";

const CHIP_KINDS = [...new Set(catalog.chips.map(({ kind }) => kind))];
/** In a menu: the one that is in use, where it is neither in the catalog nor kept. */
const OWN = "own";
/** In a menu, before the id of one that is kept. */
const KEPT = "kept:";

const setupStyles = css`
  :host([bare]) { font-size: 1em; }
  :host([bare]) .card { margin: 0.4em 0; border: 0; background: var(--wash); }
  .card { padding: 0.5em 0.9em; }
  .summary { justify-content: space-between; }
  .summary button[aria-expanded] { margin-right: 0.4em; }
  .summary b { color: var(--ink); font-weight: 600; }
  .menus { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(13em, 100%), 1fr)); gap: 0.5em 1em; }
  label { display: grid; gap: 0.15em; margin: 0.2em 0; }
  select, textarea { width: 100%; }
  textarea { font-family: var(--mono); resize: vertical; }
  input[type="file"][type="file"] { width: 100%; padding: 0; border: 0; background: none; }
  p, ul, details { margin: 0.4em 0; }
`;

function choose(part: Partial<Record<keyof ReaderSetup, unknown>>): void {
  setupSlot.update((setup) => Object.fromEntries(Object.entries({ ...setup, ...part }).filter(([, value]) => value)));
}

const chosenIn = (event: Event): string => (event.target as HTMLSelectElement).value;

/** The set-up's chip or model, unless it is from the catalog. */
function ownInSetup(kind: Kind): Definition | undefined {
  const { own_chip, model } = setupSlot.read();
  const own = kind === "chip" ? own_chip : model?.id ? undefined : model;
  return own && { ...own, name: String(own.name ?? `Your ${kind}`) };
}

function ownOptions(kind: Kind): unknown {
  const own = ownInSetup(kind);
  const chosen = keptAs(kind, own);
  const options = kept(kind).map(
    ({ id, definition }) =>
      html`<option value=${KEPT + id} .selected=${live(id === chosen?.id)}>${definition.name}</option>`,
  );
  return html`${
    own && !chosen
      ? html`<optgroup label="Not kept"><option value=${OWN} .selected=${live(true)}>${own.name}</option></optgroup>`
      : nothing
  }${options.length > 0 ? html`<optgroup label="Your ${kind}s">${options}</optgroup>` : nothing}`;
}

/** `listed` gives the set-up's fields for an id in the catalog, or for none. */
function pick(kind: Kind, value: string, listed: Parameters<typeof choose>[0]): void {
  const entry = kept(kind).find(({ id }) => KEPT + id === value);
  if (value !== OWN) choose(entry ? setupWith(kind, entry.definition) : listed);
}

/** `<scaling-setup>`: picks the chip and the model for all passages. */
export class ScalingSetup extends ThemedElement {
  static override properties = {
    open: { type: Boolean, reflect: true },
    bare: { type: Boolean, reflect: true },
  };

  static override styles = [baseStyles, disclosureStyles, setupStyles, keeperStyles];

  declare open: boolean | undefined;
  /** Without its own line, for something else that opens and closes it. */
  declare bare: boolean | undefined;

  #models: CatalogModel[] | undefined;
  #hasAskedForModels = false;
  #catalogFailure = "";
  /** The stored model, as JSON, if the core no longer takes it. */
  #refused: { model: string; why: string } | undefined;
  #importFailure = "";
  #imports = 0;
  #isImporting = false;
  #stopWatching: (() => void) | undefined;

  readonly #chipKeeper = new Keeper(this, "chip", () => this.#use("chip", catalog.chips));
  readonly #modelKeeper = new Keeper(this, "model", () => this.#use("model", this.#models ?? []));

  #use(kind: Kind, listed: readonly { name: string }[]): Use {
    return {
      chosen: ownInSetup(kind),
      isReady: true,
      isSetup: true,
      listedNames: listed.map(({ name }) => name),
      choose: (definition) => choose(setupWith(kind, definition)),
    };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = setupSlot.watch(() => this.requestUpdate());
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
  }

  protected override willUpdate(): void {
    if (this.open && !this.#hasAskedForModels) void this.#loadModels();
  }

  async #loadModels(): Promise<void> {
    this.#hasAskedForModels = true;
    try {
      this.#models = await tools.models();
      this.#catalogFailure = "";
      const { model } = setupSlot.read();
      if (model) await tools.model(model).catch((error) => this.#refuse(model, faultOf(error).message));
    } catch (error) {
      this.#catalogFailure = faultOf(error).message;
    }
    this.requestUpdate();
  }

  #refuse(model: object, cause: string): void {
    this.#refused = { model: JSON.stringify(model), why: `Your saved model cannot be used. ${cause}` };
  }

  async #import(read: () => Promise<string> | string): Promise<void> {
    const turn = ++this.#imports;
    this.#isImporting = true;
    this.#importFailure = "";
    this.requestUpdate();
    try {
      // With an id it would pass for the catalog's.
      const { id: _, ...model } = await tools.importModel(await read());
      if (turn === this.#imports) choose({ model: { ...model, name: model.name || "Imported model" } });
    } catch (error) {
      if (turn === this.#imports) this.#importFailure = faultOf(error).message;
    }
    if (turn === this.#imports) this.#isImporting = false;
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { chip, own_chip, model } = setupSlot.read();
    const chipName = catalog.chips.find(({ id }) => id === chip)?.name;
    const names = [own_chip?.name ?? chipName ?? chip, model && (model.name ?? "your model")]
      .filter(Boolean)
      .join(" and ");
    const unknownChip =
      chip && !chipName && `Your saved chip, “${chip}”, is not in the catalog. Please choose another.`;
    const notices = [
      setupNotice(),
      unknownChip,
      this.#refused?.model === JSON.stringify(model) && this.#refused?.why,
    ].filter(Boolean);
    const toggle = (): void => {
      this.open = !this.open;
    };
    const goBack = (): void => {
      useBookNumbers();
      this.renderRoot.querySelector<HTMLElement>("button, select")?.focus();
    };
    const back = hasSetup() ? linkButton("Use the book's numbers", goBack) : nothing;
    return html`<div class="card" part="card">
      <div role="status">${guessNote(model)}</div>
      ${
        this.bare
          ? nothing
          : html`<div class="row summary">
              <span>${linkButton("My set-up", toggle, { expanded: Boolean(this.open) })}
                <span class="muted" part="summary">${names ? html`<b>${names}</b>` : "the book's chips and models"}</span></span>
              <span class="small">${back}</span>
            </div>`
      }
      ${this.open ? this.#picker(this.bare ? back : nothing) : nothing}
      <div role="status" part="notice">${notices.map((notice) => html`<p class="note close">${notice}</p>`)}</div>
    </div>`;
  }

  #picker(back: unknown): TemplateResult {
    const assumptions = setupSlot.read().model?.assumptions ?? [];
    return html`
      <div class="menus">
        <div>${this.#chipMenu()}${this.#chipKeeper.view()}</div>
        <div>${this.#modelMenu()}${this.#modelKeeper.view()}</div>
      </div>
      <div role="status">${
        this.#catalogFailure
          ? html`<p class="note wrong">The list of models did not load. ${this.#catalogFailure}
              ${linkButton("Try again", () => this.#loadModels())}</p>`
          : nothing
      }</div>
      ${this.#importView()}
      <div role="status">${
        assumptions.length > 0
          ? html`<div class="note close" part="assumptions"><b>What we assumed in reading your file</b>
              <ul>${assumptions.map((assumption) => html`<li>${assumption}</li>`)}</ul></div>`
          : nothing
      }</div>
      <p class="small muted">Every passage follows this, and this browser remembers it. Problems keep their own numbers.
        To make a chip or a model of your own, edit one in a calculator and keep it.
        ${back}</p>`;
  }

  #chipMenu(): TemplateResult {
    const { chip, own_chip } = setupSlot.read();
    const isKnown = catalog.chips.some(({ id }) => id === chip);
    const group = (kind: string): TemplateResult =>
      html`<optgroup label="${kind.toUpperCase()}s">${catalog.chips
        .filter((each) => each.kind === kind)
        .map(
          ({ id, name }) => html`<option value=${id} .selected=${live(id === chip && !own_chip)}>${name}</option>`,
        )}</optgroup>`;
    return html`<label><span class="small muted" id="chip">Chip</span>
      <select name="chip" aria-labelledby="chip" @change=${(event: Event) => pick("chip", chosenIn(event), { chip: chosenIn(event), own_chip: undefined })}>
        <option value="" .selected=${live(!chip)}>The book's</option>
        ${ownOptions("chip")}
        ${chip && !isKnown && !own_chip ? html`<option selected disabled>${chip}</option>` : nothing}
        ${CHIP_KINDS.map(group)}
      </select></label>`;
  }

  #modelMenu(): TemplateResult {
    const { model } = setupSlot.read();
    const models = this.#models;
    const listed = models?.find(({ id }) => id === model?.id);
    const change = (event: Event): void =>
      pick("model", chosenIn(event), { model: models?.find(({ id }) => id === chosenIn(event)) });
    return html`<label><span class="small muted" id="model">Model</span>
      <select name="model" aria-labelledby="model" @change=${change}>
        <option value="" .selected=${live(!model)}>The book's</option>
        ${ownOptions("model")}
        ${model?.id && !listed ? html`<option value=${OWN} .selected=${live(true)}>${model.name ?? "Your model"}</option>` : nothing}
        ${
          models?.map(
            (each) => html`<option value=${each.id} .selected=${live(each === listed)}>${each.name}</option>`,
          ) ?? (this.#catalogFailure ? nothing : html`<option disabled>Loading the list…</option>`)
        }
      </select></label>`;
  }

  #importView(): TemplateResult {
    const pickFile = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      const file = input.files?.[0];
      if (file) void this.#import(() => textOfFile(file));
      // So that the same file can be picked again once it has been mended.
      input.value = "";
    };
    const usePasted = (): Promise<void> => this.#import(() => this.renderRoot.querySelector("textarea")?.value ?? "");
    const failure = this.#importFailure;
    return html`<details class="small">
      <summary>Import a Hugging Face config.json</summary>
      <label><span class="muted">Pick the file, which stays on this device</span>
        <input type="file" accept=".json,application/json" @change=${pickFile}></label>
      <label><span class="muted">Or paste its text</span>
        <textarea rows="3" spellcheck="false" aria-invalid=${Boolean(failure)}></textarea></label>
      <p><button @click=${usePasted}>Use this model</button></p>
      <div role="status">${this.#isImporting ? html`<p class="muted">Reading…</p>` : nothing}
        ${failure ? html`<p class="note wrong" part="fault">${failure} Your set-up is as it was.</p>` : nothing}</div>
    </details>`;
  }
}

defineOnce("scaling-setup", ScalingSetup);
