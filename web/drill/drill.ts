// A drill as it is stored, and how its problems are chosen.
import type { Givens, ProblemSummary } from "../../wasm/api-types.ts";
import {
  type Attempt,
  attemptShape,
  flag,
  givens,
  isSelfMarked,
  listOf,
  objectOf,
  optional,
  orNull,
  type PartState,
  type PartWork,
  type ProblemWork,
  problemSlot,
  Slot,
  standing,
  text,
  whole,
} from "../progress/index.ts";

export interface DrillItem {
  id: string;
  givens: Givens;
  /** A copy of the work as it stood when the drill ended, so that reviewing it does not change the result. */
  marked?: Attempt[];
}

/** The answers are not here: they are stored with each problem, under `sitting`. */
export interface Drill {
  sitting: string;
  items: DrillItem[];
  /** How many problems the reader asked for, if the chapters had fewer. */
  wanted?: number;
  position: number;
  ends_at: number | null;
  finished: boolean;
}

export const drillSlot = new Slot<Drill | null>(
  "drill",
  orNull(
    objectOf<Drill>({
      sitting: text,
      items: listOf(objectOf<DrillItem>({ id: text, givens, marked: optional(listOf(attemptShape)) })),
      wanted: optional(whole),
      position: whole,
      ends_at: orNull(whole),
      finished: flag,
    }),
  ),
  null,
);

/** An attempt can be opened outside the drill, where the clock does not stop a late answer. */
export function attemptsAt({ id, marked }: DrillItem, { sitting, ends_at }: Drill): Attempt[] {
  if (marked) return marked;
  const inTime = (part: PartWork): PartWork => ({
    ...part,
    tries: part.tries.filter(({ at }) => !ends_at || at <= ends_at),
  });
  const own = problemSlot(id)
    .read()
    .attempts.filter((attempt) => attempt.sitting === sitting);
  return own.map((attempt) => ({ ...attempt, parts: attempt.parts.map(inTime) }));
}

export function finished(drill: Drill): Drill {
  return { ...drill, finished: true, items: drill.items.map((item) => ({ ...item, marked: attemptsAt(item, drill) })) };
}

const WEIGHTS: Record<PartState, number> = { solved: 1, unseen: 3, helped: 6, tried: 12, revealed: 12 };

/** How likely a problem is to come up. The last go at it decides, so that a miss can be made good, and the reverse. */
export function weightOf(problem: ProblemSummary, work: ProblemWork): number {
  const last = work.attempts.findLast((attempt) => standing(problem, [attempt]).state !== "unseen");
  if (!last) return WEIGHTS.unseen;
  const { state } = standing(problem, [last]);
  const stumbled = last.parts.some(({ tries }) => tries.some(({ verdict }) => verdict !== "right"));
  return WEIGHTS[state === "solved" && stumbled ? "helped" : state];
}

/** The parts that a drill marks: those that the book asks and the core can grade. */
export function markedParts(problem: ProblemSummary): ProblemSummary["parts"] {
  return problem.parts.filter((part) => part.asked && !isSelfMarked(part.kind));
}

/** Draws `count` different items in proportion to their weights (Efraimidis and Spirakis, 2006). */
export function draw<T>(items: readonly T[], count: number, weight: (item: T) => number, random = Math.random): T[] {
  return items
    .map((item) => ({ item, key: random() ** (1 / weight(item)) }))
    .sort((first, second) => second.key - first.key)
    .slice(0, count)
    .map(({ item }) => item);
}
