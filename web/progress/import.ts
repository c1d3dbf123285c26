// Merges an exported file into this browser's work, and says what came of it.
import type { Outcome } from "../own/belongings.ts";
import { type Archive, counted } from "./archive.ts";
import {
  type Draft,
  joinNotes,
  later,
  mergeWork,
  type ProblemWork,
  partOf,
  problemSlot,
  scratchpadSlot,
  type TextRules,
} from "./index.ts";

const DRAFTS_QUOTED = 5;

/** A time after `now` comes from a clock that was ahead of this one, and does not show that its draft is the newer. */
export function importRules(now: number): TextRules {
  const answers = (ours: Draft, theirs: Draft): Draft =>
    ours.text && ours.at <= now && theirs.at > now ? ours : later(ours, theirs);
  return { answers, notes: joinNotes };
}

export interface ImportReport {
  isWhole: boolean;
  text: string;
}

/** What was in a box, unchecked, and is there no more. A merge keeps the order of our attempts. */
function replacedDrafts(ours: ProblemWork, merged: ProblemWork): string[] {
  return ours.attempts.flatMap((attempt, place) =>
    attempt.parts.flatMap(({ id, draft: { text } }) => {
      const { draft, tries } = partOf(merged.attempts[place] ?? attempt, id);
      return draft.text.startsWith(text) || tries.some((made) => made.text === text) ? [] : text;
    }),
  );
}

function replacedDraftsWords(drafts: readonly string[]): string {
  if (drafts.length === 0) return "";
  const more = drafts.length > DRAFTS_QUOTED ? `, and ${drafts.length - DRAFTS_QUOTED} more` : "";
  const quoted = drafts.slice(0, DRAFTS_QUOTED).join("; ");
  return `Later answers in the file replaced ${counted(drafts.length, "unchecked draft")}: ${quoted}${more}.`;
}

const attemptsIn = (problems: Archive["problems"]): string =>
  counted(
    problems.reduce((sum, { work }) => sum + work.attempts.length, 0),
    "attempt",
  );

/** `own` is what came of the file's chips, models and set-up. */
export function importArchive({ problems, scratchpad }: Archive, fileName: string, own: Outcome): ImportReport {
  const rules = importRules(Date.now());
  const replaced: string[] = [];
  let joined = 0;
  const notes = (ours: Draft, theirs: Draft): Draft => {
    const both = rules.notes(ours, theirs);
    if (both.text !== ours.text && both.text !== theirs.text) joined += 1;
    return both;
  };

  const unsaved = problems.filter(({ id, work }) => {
    const slot = problemSlot(id);
    const ours = slot.read();
    const isSaved = slot.update(() => mergeWork(ours, work, { ...rules, notes }));
    replaced.push(...replacedDrafts(ours, slot.read()));
    return !isSaved;
  });
  const isPadSaved = !scratchpad.text || scratchpadSlot.update((ours) => notes(ours, scratchpad));

  const lost = [
    unsaved.length > 0 ? `${attemptsIn(unsaved)} at ${counted(unsaved.length, "problem")}` : "",
    isPadSaved ? "" : "the scratchpad",
    ...own.unsaved,
  ].filter(Boolean);
  const outcome =
    lost.length === 0
      ? `Merged work on ${counted(problems.length, "problem")} from ${fileName}: ${attemptsIn(problems)}.`
      : `The import is incomplete, so keep ${fileName}. It has ${attemptsIn(problems)}, and this browser's storage would not take ${lost.join(" or ")}.`;
  const joinedWords = `${counted(joined, "scratchpad or working", "scratchpads or workings")} differed, and both versions are kept, divided by "# Another version".`;
  const sentences = [outcome, joined > 0 ? joinedWords : "", replacedDraftsWords(replaced), ...own.sentences];
  return { isWhole: lost.length === 0, text: sentences.filter(Boolean).join(" ") };
}
