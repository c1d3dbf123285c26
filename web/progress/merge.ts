// Merging two copies of a reader's work. It keeps every try from both, and merging the same copy again changes nothing.
import { type Attempt, type Draft, NO_DRAFT, type PartWork, type ProblemWork, type Try, variantKey } from "./work.ts";

function mergeBy<T>(items: readonly T[], keyOf: (item: T) => string, merge: (ours: T, theirs: T) => T): T[] {
  const merged = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    // Merging a first item with itself removes any duplicates inside it.
    merged.set(key, merge(merged.get(key) ?? item, item));
  }
  return [...merged.values()];
}

export function later<T extends { at: number }>(ours: T, theirs: T): T {
  return theirs.at > ours.at ? theirs : ours;
}

/** What becomes of text that differs between the copies. */
export interface TextRules {
  /** What is in an answer's box. */
  answers(ours: Draft, theirs: Draft): Draft;
  /** A scratchpad or a working. */
  notes(ours: Draft, theirs: Draft): Draft;
}

function mergeParts(ours: PartWork, theirs: PartWork, rules: TextRules): PartWork {
  const tries = mergeBy<Try>(
    [...ours.tries, ...theirs.tries],
    ({ at, text }) => `${at} ${text}`,
    (first, second) => (second.right_now ? { ...first, right_now: true } : first),
  );
  return {
    id: ours.id,
    draft: rules.answers(ours.draft, theirs.draft),
    tries: tries.sort((first, second) => first.at - second.at),
    revealed: ours.revealed || theirs.revealed,
    ...((ours.helped || theirs.helped) && { helped: true }),
    ...((ours.working || theirs.working) && {
      working: rules.notes(ours.working ?? NO_DRAFT, theirs.working ?? NO_DRAFT),
    }),
  };
}

function mergeAttempts(ours: Attempt, theirs: Attempt, rules: TextRules): Attempt {
  return {
    // The copy that was begun on the earlier edition says what the attempt had to answer.
    ...((theirs.edition ?? 1) < (ours.edition ?? 1) ? theirs : ours),
    hints: Math.max(ours.hints, theirs.hints),
    steps_shown: ours.steps_shown || theirs.steps_shown,
    parts: mergeBy(
      [...ours.parts, ...theirs.parts],
      (part) => part.id,
      (first, second) => mergeParts(first, second, rules),
    ),
  };
}

export function mergeWork(ours: ProblemWork, theirs: ProblemWork, rules: TextRules): ProblemWork {
  return {
    attempts: mergeBy([...ours.attempts, ...theirs.attempts], variantKey, (first, second) =>
      mergeAttempts(first, second, rules),
    ),
    scratchpad: rules.notes(ours.scratchpad, theirs.scratchpad),
    resume: ours.resume && theirs.resume ? later(ours.resume, theirs.resume) : (ours.resume ?? theirs.resume),
  };
}
