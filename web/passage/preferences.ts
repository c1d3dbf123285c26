// What a reader has chosen for all passages. Every passage in the page, and in other tabs, follows it.
import type { ChipId, Model, OwnChip } from "../../wasm/api-types.ts";
// Not through ../progress/index.ts, most of which is about problems.
import { anyObject, flag, listOf, objectOf, optional, type Shape, text } from "../progress/shape.ts";
import { ASIDE_PREFIX, Slot } from "../progress/slot.ts";

/** The model is kept whole, so that a passage never needs the catalog. Whether it is valid is for the core to say. */
export interface ReaderSetup {
  chip?: ChipId;
  /** A chip of the reader's own, whose base `chip` is. */
  own_chip?: OwnChip;
  model?: Model & { assumptions?: string[] };
}

interface Reading {
  predict_first: boolean;
  /** The passages that the reader has agreed to see, though they give a problem away. */
  agreed: string[];
}

const SETUP = "setup";
const NEVER_CHOSEN: ReaderSetup = {};

const modelShape: Shape<unknown> = (value, path) => ({
  ...anyObject(value, path),
  ...objectOf({ name: optional(text), assumptions: optional(listOf(text)), unread: optional(listOf(text)) })(
    value,
    path,
  ),
});
export const setupShape = objectOf({
  chip: optional(text),
  own_chip: optional(anyObject),
  model: optional(modelShape),
}) as Shape<ReaderSetup>;

export const setupSlot = new Slot(SETUP, setupShape, NEVER_CHOSEN);

export const readingSlot = new Slot("passages", objectOf<Reading>({ predict_first: flag, agreed: listOf(text) }), {
  predict_first: false,
  agreed: [],
});

export function hasSetup(): boolean {
  const { chip, model } = setupSlot.read();
  return Boolean(chip || model);
}

export function useBookNumbers(): void {
  setupSlot.update(() => ({}));
}

function wasSetAside(): boolean {
  try {
    return setupSlot.read() === NEVER_CHOSEN && localStorage.getItem(ASIDE_PREFIX + SETUP) !== null;
  } catch {
    return false;
  }
}

/** What the reader should know about keeping their set-up; empty when all is well. */
export function setupNotice(): string {
  if (setupSlot.isUnsaved) return "This browser's storage is blocked or full, so your set-up will not be remembered.";
  return wasSetAside() ? "Your saved set-up is damaged or from a newer version. Please choose it again." : "";
}
