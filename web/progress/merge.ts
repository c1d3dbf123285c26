// Merging two copies of a reader's work. It keeps every try from both, and merging the same copy again changes nothing.
import { type Attempt, type Draft, NO_DRAFT, type PartWork, type ProblemWork, type Try, variantKey } from "./work.ts";

export function mergeBy<T>(items: readonly T[], keyOf: (item: T) => string, merge: (ours: T, theirs: T) => T): T[] {
  const merged = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    // Merging a first item with itself removes any duplicates inside it.
    merged.set(key, merge(merged.get(key) ?? item, item));
  }
  return [...merged.values()];
}

function later<T extends { at: number }>(ours: T, theirs: T): T {
  return theirs.at > ours.at ? theirs : ours;
}

/** A scratchpad may hold an hour's notes, so where the copies differ both are kept. */
export function mergeScratchpads(ours: Draft, theirs: Draft): Draft {
  const at = Math.max(ours.at, theirs.at);
  if (ours.text.includes(theirs.text)) return { text: ours.text, at };
  if (theirs.text.includes(ours.text)) return { text: theirs.text, at };
  return { text: `${ours.text}\n\n# Imported\n${theirs.text}`, at };
}

function mergeParts(ours: PartWork, theirs: PartWork): PartWork {
  const tries = mergeBy<Try>(
    [...ours.tries, ...theirs.tries],
    ({ at, text }) => `${at} ${text}`,
    (first) => first,
  );
  return {
    id: ours.id,
    draft: later(ours.draft, theirs.draft),
    tries: tries.sort((first, second) => first.at - second.at),
    revealed: ours.revealed || theirs.revealed,
    ...((ours.helped || theirs.helped) && { helped: true }),
    ...((ours.working || theirs.working) && {
      working: mergeScratchpads(ours.working ?? NO_DRAFT, theirs.working ?? NO_DRAFT),
    }),
  };
}

function mergeAttempts(ours: Attempt, theirs: Attempt): Attempt {
  return {
    // The copy that was begun on the earlier edition says what the attempt had to answer.
    ...((theirs.edition ?? 1) < (ours.edition ?? 1) ? theirs : ours),
    hints: Math.max(ours.hints, theirs.hints),
    steps_shown: ours.steps_shown || theirs.steps_shown,
    parts: mergeBy([...ours.parts, ...theirs.parts], (part) => part.id, mergeParts),
  };
}

export function mergeWork(ours: ProblemWork, theirs: ProblemWork): ProblemWork {
  return {
    attempts: mergeBy([...ours.attempts, ...theirs.attempts], variantKey, mergeAttempts),
    scratchpad: mergeScratchpads(ours.scratchpad, theirs.scratchpad),
    resume: ours.resume && theirs.resume ? later(ours.resume, theirs.resume) : (ours.resume ?? theirs.resume),
  };
}
