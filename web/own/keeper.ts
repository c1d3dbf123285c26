// The controls that name, keep, rename, update and delete the chip, or the model, that a widget is using.
import { css, html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from "lit";
import { linkButton, live } from "../ui/index.ts";
import {
  type Definition,
  differOnlyInName,
  freeName,
  isNameAmong,
  isSameDefinition,
  type Kept,
  type Kind,
  LONGEST_NAME,
  newId,
} from "./shelf.ts";
import { kept, keptAs, shelfNotice, shelfSlot, store } from "./store.ts";

/** What a widget is using, and how to make it use another. */
export interface Use {
  /** The definition that its menu holds, if that is not one from the catalog. */
  chosen?: Definition;
  /** What it is using, where that is more than `chosen`: an edited one, or an imported one. */
  made?: Definition;
  /** False while that is being worked out, or cannot be. */
  isReady: boolean;
  /** The catalog's names, which are not the reader's to take. */
  listedNames: readonly string[];
  /** Puts a definition in the menu. With `hasEdits` it includes the widget's edits, which should then go. */
  choose(definition: Definition, hasEdits: boolean): void;
  /** The set-up is changed by the tab that changes its chip or model. A second writer could put back a stale one. */
  isSetup?: boolean;
}

export const keeperStyles = css`
  .keeper { font-size: 0.875em; overflow-wrap: anywhere; }
  .keeper p, .keeper .note { margin: 0.25em 0; }
  .keeper .row { gap: 0.2em 1em; }
  .keeper .naming { gap: 0.4em; }
  .keeper .naming label { display: grid; flex: 1 1 100%; margin: 0; }
  .keeper button.link:disabled { text-decoration: none; }
  .offer { overflow-wrap: anywhere; }
`;

const quoted = ({ name }: Definition): string => `“${name}”`;

export class Keeper implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #kind: Kind;
  readonly #use: () => Use;
  /** The entry that was last on show, whose changes in any tab the widget follows. */
  #followed: Kept | undefined;
  #naming: { text: string; fault: string; renamed?: Kept } | undefined;
  /** The last change to an entry, which is told for as long as that entry is on show. */
  #changed: { id: string; words: string; before?: Definition } | undefined;
  #deleted: Kept[] = [];
  #stopWatching: (() => void) | undefined;

  constructor(host: ReactiveElement, kind: Kind, use: () => Use) {
    this.#host = host;
    this.#kind = kind;
    this.#use = use;
    host.addController(this);
  }

  hostConnected(): void {
    this.#stopWatching = shelfSlot.watch(() => this.#follow());
  }

  hostDisconnected(): void {
    this.#stopWatching?.();
  }

  hostUpdated(): void {
    const { chosen } = this.#use();
    // Another tab's change can be read before its event arrives.
    const stays = isSameDefinition(chosen, this.#followed?.definition);
    this.#followed = keptAs(this.#kind, chosen) ?? (stays ? this.#followed : undefined);
  }

  #follow(): void {
    const { chosen, choose, isSetup } = this.#use();
    const before = isSetup ? undefined : this.#followed;
    const now = kept(this.#kind).find(({ id }) => id === before?.id);
    if (now && isSameDefinition(chosen, before?.definition) && !isSameDefinition(chosen, now.definition))
      choose(now.definition, false);
    this.#host.requestUpdate();
  }

  #keptNames(except?: Kept): string[] {
    return kept(this.#kind).flatMap(({ id, definition }) => (id === except?.id ? [] : definition.name));
  }

  #freeName(wanted: string): string {
    return freeName(wanted, [...this.#keptNames(), ...this.#use().listedNames]);
  }

  /** The button that was pressed goes, and the keyboard's place would go with it. */
  focus(selector = ""): void {
    this.#host.requestUpdate();
    void this.#host.updateComplete.then(() => {
      const target = this.#host.renderRoot.querySelector<HTMLElement>(`[data-keeper=${this.#kind}] ${selector}`);
      target?.focus();
      if (target instanceof HTMLInputElement) target.select();
    });
  }

  #keep(definition: Definition, hasEdits: boolean): void {
    const id = newId();
    store({ id, kind: this.#kind, definition });
    const words = `Kept. It is now in the ${this.#kind} menu of each calculator, and of My set-up.`;
    this.#changed = shelfSlot.isUnsaved ? undefined : { id, words };
    this.#use().choose(definition, hasEdits);
    this.focus();
  }

  #change(entry: Kept, definition: Definition, words: string): void {
    store({ ...entry, definition });
    this.#changed = { id: entry.id, words, before: entry.definition };
    this.focus();
  }

  #update(entry: Kept, made: Definition): void {
    const definition = { ...made, name: entry.definition.name };
    this.#followed = undefined;
    this.#change(entry, definition, "Updated.");
    this.#use().choose(definition, true);
  }

  #delete(entry: Kept): void {
    this.#deleted = [...this.#deleted, entry];
    this.#changed = undefined;
    store({ ...entry, definition: null });
    this.focus();
  }

  #restore(entry: Kept, definition: Definition): void {
    this.#deleted = this.#deleted.filter(({ id }) => id !== entry.id);
    this.#changed = undefined;
    store({ ...entry, definition: { ...definition, name: freeName(definition.name, this.#keptNames(entry)) } });
    this.focus();
  }

  #askName(text: string, renamed?: Kept): void {
    this.#naming = { text, fault: "", renamed };
    this.focus("input");
  }

  #faultIn(name: string, renamed?: Kept): string {
    if (!name) return "Type a name.";
    if (isNameAmong(name, this.#use().listedNames))
      return `The catalog has a ${this.#kind} of that name. Choose another.`;
    if (isNameAmong(name, this.#keptNames(renamed))) return `You keep a ${this.#kind} of that name. Choose another.`;
    return "";
  }

  #takeName(): void {
    const { chosen, made, isReady } = this.#use();
    const naming = this.#naming;
    const definition = made ?? chosen;
    if (!naming || !definition || !(isReady || naming.renamed)) return;
    const name = naming.text.replace(/[\s\p{Cc}]+/gu, " ").trim();
    naming.fault = this.#faultIn(name, naming.renamed);
    if (naming.fault) {
      this.focus("input");
      return;
    }
    this.#naming = undefined;
    // Another tab may have updated it since the box was opened.
    const entry = kept(this.#kind).find(({ id }) => id === naming.renamed?.id);
    if (entry) this.#change(entry, { ...entry.definition, name }, "Renamed.");
    else this.#keep({ ...definition, name }, true);
  }

  /** Offers a definition that came from elsewhere, as in a link. It never takes the place of a kept one. */
  offerView(): unknown {
    const { chosen, isReady } = this.#use();
    const isKnown = ({ definition }: Kept): boolean => differOnlyInName(definition, chosen ?? {});
    if (!chosen || [...kept(this.#kind), ...this.#deleted].some(isKnown)) return nothing;
    const name = this.#freeName(chosen.name);
    const clash = isNameAmong(chosen.name, this.#keptNames())
      ? " Yours of that name is different, and is unchanged."
      : "";
    return html`<p class="note offer" part="offer">This uses a ${this.#kind} that you do not keep, ${quoted(chosen)}.${clash}
      ${this.#button(name === chosen.name ? "Keep it" : `Keep it as “${name}”`, isReady, () => this.#keep({ ...chosen, name }, false))}</p>`;
  }

  /** `more` is another thing to do with it. */
  view(more: unknown = nothing): unknown {
    const use = this.#use();
    const entry = keptAs(this.#kind, use.chosen);
    const isOwn = Boolean(use.made ?? use.chosen);
    if (!isOwn || (this.#naming?.renamed && this.#naming.renamed.id !== entry?.id)) this.#naming = undefined;
    const notice = shelfNotice();
    if (!isOwn && !notice && this.#deleted.length === 0) return nothing;
    const controls = this.#naming ? this.#namingView(this.#naming, use) : this.#actionsView(use, entry, more);
    return html`<div class="keeper" part="keeper" data-keeper=${this.#kind} role="group" aria-label="Your own ${this.#kind}" tabindex="-1">
      ${isOwn ? controls : nothing}
      <div role="status">${notice ? html`<p class="note close">${notice}</p>` : nothing}${this.#historyView(use, entry)}</div>
    </div>`;
  }

  #button(label: string, isEnabled: boolean, act: () => void): TemplateResult {
    return html`<button type="button" class="link" ?disabled=${!isEnabled} @click=${act}>${label}</button>`;
  }

  #actionsView({ chosen, made, isReady }: Use, entry: Kept | undefined, more: unknown): TemplateResult {
    const kind = this.#kind;
    const keep = (label: string): TemplateResult =>
      this.#button(label, isReady, () => this.#askName(this.#freeName((made ?? chosen)?.name ?? "")));
    const row = (words: string, ...buttons: unknown[]): TemplateResult =>
      html`<p class="muted">${words}</p><div class="row">${buttons}${more}</div>`;
    if (!entry) return row(`This ${kind} is not among those that you keep.`, keep(`Name and keep this ${kind}…`));
    const name = quoted(entry.definition);
    if (made) {
      const update = this.#button(`Update ${name}`, isReady, () => this.#update(entry, made));
      return row(`You have changed ${name}, here only.`, update, keep(`Keep as a new ${kind}…`));
    }
    const rename = linkButton("Rename…", () => this.#askName(entry.definition.name, entry));
    return row(
      `${name} is one of your ${kind}s.`,
      rename,
      linkButton("Delete", () => this.#delete(entry)),
    );
  }

  #namingView(naming: { text: string; fault: string; renamed?: Kept }, { isReady }: Use): TemplateResult {
    const cancel = (): void => {
      this.#naming = undefined;
      this.focus();
    };
    const type = (event: Event): void => {
      naming.text = (event.target as HTMLInputElement).value;
    };
    const key = (event: KeyboardEvent): void => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") this.#takeName();
      else cancel();
    };
    const faultId = `${this.#kind}-name-fault`;
    return html`<div class="row naming">
        <label><span class="muted">The ${this.#kind}'s name</span>
          <input autocomplete="off" maxlength=${LONGEST_NAME} aria-invalid=${Boolean(naming.fault)} aria-describedby=${faultId}
            .value=${live(naming.text)} @input=${type} @keydown=${key}></label>
        <button type="button" class="primary" ?disabled=${!isReady && !naming.renamed} @click=${() => this.#takeName()}
          >${naming.renamed ? "Rename" : "Keep"}</button>
        <button type="button" @click=${cancel}>Cancel</button>
      </div>
      <div id=${faultId} role="alert">${naming.fault ? html`<p class="note wrong">${naming.fault}</p>` : nothing}</div>`;
  }

  #historyView({ made }: Use, entry: Kept | undefined): unknown {
    const line = (words: string, undo: unknown): TemplateResult => html`<p class="note">${words} ${undo}</p>`;
    const changed = entry && !made && this.#changed?.id === entry.id ? this.#changed : undefined;
    const before = changed?.before;
    const undo = entry && before ? linkButton("Put it back", () => this.#restore(entry, before)) : nothing;
    return [
      changed ? line(changed.words, undo) : nothing,
      this.#deleted.map((each) =>
        line(
          `Deleted ${quoted(each.definition)}.`,
          linkButton("Put it back", () => this.#restore(each, each.definition)),
        ),
      ),
    ];
  }
}
