// How far a reader has got, over all attempts at a problem.
import type { ProblemSummary } from "../../wasm/api-types.ts";
import { type Attempt, isSelfMarked, isSolved, type PartState, partOf, partState } from "./work.ts";

type PartSummary = ProblemSummary["parts"][number];

const WORST_TO_BEST: PartState[] = ["unseen", "tried", "revealed", "helped", "solved"];

function bestState(part: PartSummary, attempts: readonly Attempt[]): PartState {
  const states = attempts.map((attempt) => partState(part.kind, partOf(attempt, part.id)));
  return WORST_TO_BEST.findLast((state) => states.includes(state)) ?? "unseen";
}

export interface Standing {
  state: PartState;
  solved: number;
  asked: number;
}

/** A problem is solved when each part that the book asks has been, in any of `attempts`. */
export function standing(parts: readonly PartSummary[], attempts: readonly Attempt[]): Standing {
  const states = parts.filter((part) => part.asked).map((part) => bestState(part, attempts));
  const worst = WORST_TO_BEST.find((state) => states.includes(state)) ?? "unseen";
  const begun = parts.some((part) => bestState(part, attempts) !== "unseen");
  // A plot or a checklist is never "revealed", and left unticked it must not hide that all the rest has been.
  const graded = parts.filter((part) => !isSelfMarked(part.kind));
  const allRevealed = graded.length > 0 && graded.every((part) => bestState(part, attempts) === "revealed");
  const unfinished = allRevealed ? "revealed" : "tried";
  return {
    state: worst === "unseen" && begun ? unfinished : worst,
    solved: states.filter(isSolved).length,
    asked: states.length,
  };
}

export function standingWords({ state, solved, asked }: Standing): string {
  if (state === "unseen") return "";
  if (state === "solved") return "Solved";
  if (state === "helped") return "Solved with help";
  if (solved > 0) return `${solved} of ${asked} solved`;
  return state === "revealed" ? "Revealed" : "Tried";
}
