import type { FieldGroup } from "../../wasm/api-types.ts";
import type { Texts } from "./link.ts";

/** What the reader has typed. Nothing is thrown away: what a change displaces can be had back. */
export class Draft {
  #texts: Texts;
  #replaced: Texts | undefined;
  /** Edits to a model's shape or a chip's figures, by the choice that they belong to. */
  readonly #shelved = new Map<string, Texts>();

  constructor(texts: Texts = {}) {
    this.#texts = texts;
  }

  get texts(): Readonly<Texts> {
    return this.#texts;
  }

  get canUndo(): boolean {
    return this.#replaced !== undefined;
  }

  get(name: string): string | undefined {
    return Object.hasOwn(this.#texts, name) ? this.#texts[name] : undefined;
  }

  /** `groups` are the fields on show, which tell what was adjusting each choice that now changes. */
  set(changes: Texts, groups: readonly FieldGroup[]): void {
    const fields = groups.flatMap((group) => group.fields);
    for (const { follows, fields: adjustments } of groups) {
      const next = changes[follows];
      const current = this.get(follows) ?? fields.find(({ name }) => name === follows)?.initial;
      if (next === undefined || next === current) continue;
      const names = adjustments.filter(({ derived }) => derived).map(({ name }) => name);
      this.#shelved.set(`${follows}=${current}`, {
        ...this.#shelved.get(`${follows}=${current}`),
        ...this.take(names),
      });
    }
    for (const [name, text] of Object.entries(changes)) {
      this.#texts = { ...this.#texts, ...this.#shelved.get(`${name}=${text}`) };
      this.#shelved.delete(`${name}=${text}`);
    }
    this.#texts = { ...this.#texts, ...changes };
  }

  /** Removes these inputs, and returns those that were set. */
  take(names: readonly string[]): Texts {
    const entries = Object.entries(this.#texts);
    this.#texts = Object.fromEntries(entries.filter(([name]) => !names.includes(name)));
    return Object.fromEntries(entries.filter(([name]) => names.includes(name)));
  }

  replace(texts: Texts): void {
    if (JSON.stringify(texts) === JSON.stringify(this.#texts)) return;
    this.#replaced = this.#texts;
    this.#texts = texts;
  }

  /** Swaps back what `replace` displaced, so that a second call redoes. */
  undo(): void {
    if (this.#replaced) this.replace(this.#replaced);
  }

  /** With the opening example's values written out, so that a link means the same if that example changes. */
  complete(groups: readonly FieldGroup[]): Texts {
    const fixed = groups.flatMap(({ fields }) => fields).filter(({ derived, initial }) => !derived && initial !== "");
    return { ...Object.fromEntries(fixed.map(({ name, initial }) => [name, initial])), ...this.#texts };
  }
}
