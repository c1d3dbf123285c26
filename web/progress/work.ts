// A reader's work on one problem, as stored and exported. Nothing is ever removed from it, so two copies can be merged.
import type { Givens, PartKind } from "../../wasm/api-types.ts";
import {
  flag,
  givens,
  LAST_DATE_MS,
  listOf,
  objectOf,
  oneOf,
  optional,
  orNull,
  type Shape,
  text,
  whole,
} from "./shape.ts";

/** What the reader had been shown. */
export type Aid = "none" | "help" | "revealed";
export type PartState = "unseen" | "tried" | "revealed" | "helped" | "solved";

/** Text, and when it was last changed. */
export interface Draft {
  text: string;
  at: number;
}

/** A graded answer. An unreadable one costs no try, and is kept only as a draft. */
export interface Try extends Draft {
  verdict: "right" | "close" | "wrong";
  message: string;
  slips: { id: string; message: string }[];
  aid: Aid;
  /** The answer without the names of the reader's own that it used, whose lines may have changed since. */
  spelled_out?: string;
  /** Stands for the problem's file and the grader that gave the verdict. */
  revision?: string;
  /** It was not right when it was made, but is since the problem or the grader was corrected. */
  right_now?: boolean;
}

export interface PartWork {
  id: string;
  /** For a checklist or a plot, a `1` or a `0` for each box. */
  draft: Draft;
  tries: Try[];
  revealed: boolean;
  /** The reader has had help with this part alone, as from another part's working that shows its answer. */
  helped?: boolean;
  /** What the reader has written under "Check my working". */
  working?: Draft;
}

/** Names an attempt: the givens that differ from the problem's, and a sitting that tells fresh starts apart. */
export interface Variant {
  givens: Givens;
  sitting: string;
}

export interface Attempt extends Variant {
  /** Which `EDITION` of the problem it was begun on. The first release wrote none. */
  edition?: number;
  hints: number;
  steps_shown: boolean;
  parts: PartWork[];
}

export interface ProblemWork {
  attempts: Attempt[];
  scratchpad: Draft;
  /** The attempt to go back to in a widget whose own givens are `preset`. */
  resume: (Variant & { preset: Givens; at: number }) | null;
}

/** Goes up when the book's problems come to ask more. asked-later.json has what this one added. */
const EDITION = 2;

export const NO_DRAFT: Draft = { text: "", at: 0 };
export const NO_WORK: ProblemWork = { attempts: [], scratchpad: NO_DRAFT, resume: null };

export const draftShape = objectOf<Draft>({ text, at: whole });

const tryShape = objectOf<Try>({
  text,
  at: whole,
  verdict: oneOf("right", "close", "wrong"),
  message: text,
  slips: listOf(objectOf({ id: text, message: text })),
  aid: oneOf("none", "help", "revealed"),
  spelled_out: optional(text),
  revision: optional(text),
  right_now: optional(flag),
});

export const attemptShape = objectOf<Attempt>({
  givens,
  sitting: text,
  edition: optional(whole),
  hints: whole,
  steps_shown: flag,
  parts: listOf(
    objectOf<PartWork>({
      id: text,
      draft: draftShape,
      tries: listOf(tryShape),
      revealed: flag,
      helped: optional(flag),
      working: optional(draftShape),
    }),
  ),
});

export const workShape: Shape<ProblemWork> = objectOf<ProblemWork>({
  attempts: listOf(attemptShape),
  scratchpad: draftShape,
  resume: orNull(objectOf({ givens, sitting: text, preset: givens, at: whole })),
});

/** The time now, but later than `earlier` even if the clock has been set back. Merging goes by these. */
export function timeAfter(earlier?: { at: number } | null): number {
  return Math.min(Math.max(Date.now(), (earlier?.at ?? 0) + 1), LAST_DATE_MS);
}

export function isRight({ verdict, right_now }: Try): boolean {
  return verdict === "right" || right_now === true;
}

export function givensKey(values: Givens): string {
  return JSON.stringify(givens(values, "givens"));
}

export function variantKey(variant: Variant): string {
  return givensKey(variant.givens) + variant.sitting;
}

/** A name for a fresh start that no other tab or device will choose. */
export function newSitting(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

export function attemptOf(work: ProblemWork, variant: Variant): Attempt {
  const key = variantKey(variant);
  const found = work.attempts.find((attempt) => variantKey(attempt) === key);
  return (
    found ?? {
      givens: variant.givens,
      sitting: variant.sitting,
      edition: EDITION,
      hints: 0,
      steps_shown: false,
      parts: [],
    }
  );
}

export function partOf(attempt: Attempt, id: string): PartWork {
  return attempt.parts.find((part) => part.id === id) ?? { id, draft: NO_DRAFT, tries: [], revealed: false };
}

function replaced<T>(items: readonly T[], old: T, next: T): T[] {
  return items.includes(old) ? items.map((item) => (item === old ? next : item)) : [...items, next];
}

export function withAttempt(work: ProblemWork, variant: Variant, change: (attempt: Attempt) => Attempt): ProblemWork {
  const attempt = attemptOf(work, variant);
  return { ...work, attempts: replaced(work.attempts, attempt, change(attempt)) };
}

export function withPart(attempt: Attempt, id: string, change: (part: PartWork) => Partial<PartWork>): Attempt {
  const part = partOf(attempt, id);
  return { ...attempt, parts: replaced(attempt.parts, part, { ...part, ...change(part) }) };
}

/** Plots and checklists are ticked by the reader, not graded. */
export function isSelfMarked(kind: PartKind): boolean {
  return kind === "plot" || kind === "hands-on";
}

export function isSolved(state: PartState): boolean {
  return state === "solved" || state === "helped";
}

export function partState(kind: PartKind, { draft, tries, revealed }: PartWork): PartState {
  if (isSelfMarked(kind)) {
    if (!draft.text.includes("1")) return "unseen";
    return draft.text.includes("0") ? "tried" : "solved";
  }
  // Once an option has been ruled out, finding the right one shows little: a choice has one try that counts.
  const firstRight = (kind === "choice" ? tries.slice(0, 1) : tries).find(isRight);
  if (firstRight?.aid === "none") return "solved";
  if (firstRight?.aid === "help") return "helped";
  if (revealed) return "revealed";
  return tries.length > 0 ? "tried" : "unseen";
}

export const STATE_WORDS: Record<PartState, string> = {
  unseen: "Not tried",
  tried: "Tried",
  revealed: "Revealed",
  helped: "Solved with help",
  solved: "Solved",
};
