// Saving an export, and how much work has been done since the last.
import { currentBelongings } from "../own/carrying.ts";
import { download } from "../ui/download.ts";
import { type Archive, archiveJson, currentArchive } from "./archive.ts";
import { objectOf, Slot, whole } from "./index.ts";

export const EXPORT_NAME = "scaling-companion-progress";

/** About an evening's work. */
const TRIES_BETWEEN_REMINDERS = 25;

/** How many tries there were at the last export, and when the reader last put a reminder off. */
export const NEVER_EXPORTED = { exported: 0, put_off: 0 };
export const exportSlot = new Slot(
  "exported",
  objectOf<typeof NEVER_EXPORTED>({ exported: whole, put_off: whole }),
  NEVER_EXPORTED,
);

function triesMade(): number {
  const parts = currentArchive().problems.flatMap(({ work }) => work.attempts.flatMap((attempt) => attempt.parts));
  return parts.reduce((sum, { tries }) => sum + tries.length, 0);
}

export function wholeArchive(): Archive {
  return { ...currentArchive(), ...currentBelongings() };
}

export function exportWork(): void {
  download(`${EXPORT_NAME}.json`, archiveJson(wholeArchive()), "application/json");
  exportSlot.update(() => ({ exported: triesMade(), put_off: 0 }));
}

/** Runs `importing`. The tries that it brings are in a file already, so they call for no reminder. */
export function fromAnExport<Result>(importing: () => Result): Result {
  const before = triesMade();
  const result = importing();
  const added = triesMade() - before;
  if (added > 0)
    exportSlot.update(({ exported, put_off }) => ({ exported: exported + added, put_off: put_off + added }));
  return result;
}

export function putOffReminder(): void {
  exportSlot.update((counts) => ({ ...counts, put_off: triesMade() }));
}

/** The tries that no export holds, if they are enough for a reminder; otherwise 0. */
export function triesToRemindOf(): number {
  const { exported, put_off } = exportSlot.read();
  const made = triesMade();
  return made - Math.max(exported, put_off) >= TRIES_BETWEEN_REMINDERS ? made - exported : 0;
}
