// Where a reader's chips and models are stored. Every widget in the page, and in other tabs, follows it.
import { type ReaderSetup, setupSlot } from "../passage/common.ts";
import { Slot } from "../progress/slot.ts";
import {
  type Definition,
  type Entry,
  isSameDefinition,
  type Kept,
  type Kind,
  keptOn,
  mergeShelves,
  type Shelf,
  shelfShape,
  withEntry,
} from "./shelf.ts";

export const shelfSlot = new Slot<Shelf>("own", shelfShape, [], mergeShelves);

export const kept = (kind: Kind): Kept[] => keptOn(shelfSlot.read(), kind);

export function keptAs(kind: Kind, definition: object | undefined): Kept | undefined {
  return definition && kept(kind).find((entry) => isSameDefinition(entry.definition, definition));
}

/** The fields of a set-up that make a definition its chip or its model. */
export function setupWith(kind: Kind, definition: Definition): ReaderSetup {
  const fields: object =
    kind === "chip" ? { chip: String(definition.base), own_chip: definition } : { model: definition };
  return fields;
}

/** Adds, changes or deletes an entry. The set-up has a copy of its own, which follows a change and outlasts a deletion. */
export function store(change: Omit<Entry, "at">): void {
  const { id, kind, definition } = change;
  const before = shelfSlot.read().find((entry) => entry.id === id)?.definition;
  const { own_chip, model } = setupSlot.read();
  shelfSlot.update((shelf) => withEntry(shelf, change));
  if (definition && before && isSameDefinition(before, kind === "chip" ? own_chip : model))
    setupSlot.update((setup) => ({ ...setup, ...setupWith(kind, definition) }));
}

/** What the reader should know about keeping them; empty when all is well. */
export function shelfNotice(): string {
  const shelf = shelfSlot.read();
  if (shelfSlot.isUnsaved) return shelfSlot.notice.replace("Your work", "Your chips and models");
  return shelf.length === 0 && shelfSlot.notice.includes("aside")
    ? "The chips and models that you kept are damaged or from a newer version. They have been set aside unchanged, and can be downloaded where you export your work."
    : "";
}
