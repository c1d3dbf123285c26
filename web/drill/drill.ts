// A drill as it is stored, and how its problems are chosen.
import type { Givens, ProblemSummary } from "../../wasm/api-types.ts";
import {
  flag,
  givens,
  isSelfMarked,
  listOf,
  objectOf,
  orNull,
  type PartState,
  type ProblemWork,
  Slot,
  standing,
  text,
  whole,
} from "../progress/index.ts";

/** The answers are not here: they are stored with each problem, under `sitting`. */
export interface Drill {
  sitting: string;
  items: { id: string; givens: Givens }[];
  position: number;
  ends_at: number | null;
  finished: boolean;
}

export const drillSlot = new Slot<Drill | null>(
  "drill",
  orNull(
    objectOf<Drill>({
      sitting: text,
      items: listOf(objectOf({ id: text, givens })),
      position: whole,
      ends_at: orNull(whole),
      finished: flag,
    }),
  ),
  null,
);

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
