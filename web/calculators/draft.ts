import type { FieldGroup } from "../../wasm/api-types.ts";
import type { Texts } from "./link.ts";

/** The `model` that stands for the text of the `config` input. */
export const FROM_CONFIG = "config";
const MOST_UNDONE = 100;

/** Edits to a model's shape or a chip's figures, by the choice that they belong to. */
type Shelf = ReadonlyMap<string, Texts>;

/** The draft on the other side of a replacement, and a sentence that says what that was. */
interface Step {
  texts: Texts;
  shelf: Shelf;
  what: string;
}

/** What a change of model or chip did with the reader's edits. */
export interface MovedEdits {
  areShelved: boolean;
  areBack: boolean;
}

/** Two configs are two models. */
function shelfKey(input: string, choice: string | undefined, texts: Texts): string {
  return JSON.stringify([input, choice, choice === FROM_CONFIG ? texts.config : ""]);
}

const filled = (texts: Texts): [string, string][] => Object.entries(texts).filter(([, text]) => text.trim() !== "");

/** What the reader has typed. Nothing is thrown away: what a change displaces can be had back. */
export class Draft {
  #texts: Texts;
  #shelf: Shelf = new Map();
  /** By the input that they adjust. The groups on show lag behind a quick run of choices, so all seen are kept. */
  readonly #adjustments = new Map<string, string[]>();
  #past: Step[] = [];
  #future: Step[] = [];

  constructor(texts: Texts = {}) {
    this.#texts = texts;
  }

  get texts(): Readonly<Texts> {
    return this.#texts;
  }

  /** What `undo` would take back. */
  get lastDone(): string | undefined {
    return this.#past.at(-1)?.what;
  }

  get lastUndone(): string | undefined {
    return this.#future.at(-1)?.what;
  }

  get(name: string): string | undefined {
    return Object.hasOwn(this.#texts, name) ? this.#texts[name] : undefined;
  }

  /**
   * A model or chip that leaves takes its edits along, and one that returns brings them back, unless it is wanted
   * `unedited`. `groups` are the fields on show, which tell what adjusts each.
   */
  set(changes: Texts, groups: readonly FieldGroup[], { unedited = false } = {}): MovedEdits {
    const fields = groups.flatMap((group) => group.fields);
    const moved = { areShelved: false, areBack: false };
    const shelf = new Map(this.#shelf);
    for (const { follows, adjustments } of groups) {
      if (!follows || changes[follows] === undefined) continue;
      const current = this.get(follows)?.trim() || fields.find(({ name }) => name === follows)?.initial;
      const leaving = shelfKey(follows, current, this.#texts);
      const coming = shelfKey(follows, changes[follows], { ...this.#texts, ...changes });
      if (leaving === coming && !unedited) continue;
      const names = [...new Set([...adjustments, ...(this.#adjustments.get(follows) ?? [])])];
      this.#adjustments.set(follows, names);
      const edits = filled(this.take(names));
      if (edits.length > 0) shelf.set(leaving, Object.fromEntries(edits));
      moved.areShelved ||= edits.length > 0;
      if (unedited) continue;
      this.#texts = { ...this.#texts, ...shelf.get(coming) };
      moved.areBack = shelf.delete(coming) || moved.areBack;
    }
    this.#shelf = shelf;
    this.#texts = { ...this.#texts, ...changes };
    return moved;
  }

  /** Removes these inputs, and returns those that were set. */
  take(names: readonly string[]): Texts {
    const entries = Object.entries(this.#texts);
    this.#texts = Object.fromEntries(entries.filter(([name]) => !names.includes(name)));
    return Object.fromEntries(entries.filter(([name]) => names.includes(name)));
  }

  replace(texts: Texts): void {
    this.#texts = texts;
    this.#shelf = new Map();
  }

  /** Runs `change`, which says what it did, as one step for `undo`. False if that left every box as it was. */
  record(groups: readonly FieldGroup[], change: () => string): boolean {
    const meaning = (): string => JSON.stringify(filled(this.complete(groups)).sort());
    const before = { texts: this.#texts, shelf: this.#shelf };
    const meant = meaning();
    const what = change();
    if (meaning() === meant) {
      this.#shelf = before.shelf;
      return false;
    }
    this.#past = [...this.#past, { ...before, what }].slice(-MOST_UNDONE);
    this.#future = [];
    return true;
  }

  /** What was typed since the replacement goes with it, and `redo` brings both back. */
  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ texts: this.#texts, shelf: this.#shelf, what: step.what });
    this.#texts = step.texts;
    this.#shelf = step.shelf;
  }

  /** With the opening example's values written out, so that a link means the same if that example changes. */
  complete(groups: readonly FieldGroup[]): Texts {
    const fixed = groups.flatMap(({ fields }) => fields).filter(({ derived, initial }) => !derived && initial !== "");
    return { ...Object.fromEntries(fixed.map(({ name, initial }) => [name, initial])), ...this.#texts };
  }
}
