import { later, mergeWork } from "./merge.ts";
import { joinNotes } from "./notes.ts";
import { KEY_PREFIX, Slot } from "./slot.ts";
import { type Draft, draftShape, NO_DRAFT, NO_WORK, type ProblemWork, workShape } from "./work.ts";

export const PROBLEM_PREFIX = "problem:";

/** Tabs edit one text between them, unless one of them could not store its own. */
const notesRule = (isUnseen: boolean): typeof joinNotes => (isUnseen ? joinNotes : later);

const mergeTabs = (stored: ProblemWork, ours: ProblemWork, isUnseen: boolean): ProblemWork =>
  mergeWork(stored, ours, { answers: later, notes: notesRule(isUnseen) });

// Shared, so that two widgets for one problem agree even when nothing can be stored.
export const openProblemSlots = new Map<string, Slot<ProblemWork>>();

export function problemSlot(id: string): Slot<ProblemWork> {
  const slot = openProblemSlots.get(id) ?? new Slot(PROBLEM_PREFIX + id, workShape, NO_WORK, mergeTabs);
  openProblemSlots.set(id, slot);
  return slot;
}

/** The scratchpad that has a page of its own. */
export const scratchpadSlot = new Slot<Draft>("scratchpad", draftShape, NO_DRAFT, (stored, ours, isUnseen) =>
  notesRule(isUnseen)(stored, ours),
);

/** In stored characters: fewer than the tries of a reminder can take. */
const LITTLE_WORK_LENGTH = 2000;

let hasAsked = false;

/** Asks the browser not to clear this site's storage when it is short of room. Firefox puts that to the reader. */
export function askToKeepStorage(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}

/** Whether there may be enough work for a reminder to export it, which is not downloaded before then. */
export function mayHaveMuchWork(): boolean {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.reduce((sum, key) => sum + localStorage[key].length, 0) > LITTLE_WORK_LENGTH;
  } catch {
    return false;
  }
}
