// How far a reader has got, over all attempts at a problem.
import type { ProblemSummary } from "../../wasm/api-types.ts";
import askedLater from "./asked-later.json" with { type: "json" };
import { type Attempt, isSelfMarked, isSolved, type PartState, partOf, partState } from "./work.ts";

type PartSummary = ProblemSummary["parts"][number];

/** By problem, the parts that are asked now and were not in the first release. */
const ASKED_LATER = new Map<string, string[]>(Object.entries(askedLater));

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

function standingOn(parts: readonly PartSummary[], attempts: readonly Attempt[]): Standing {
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

/**
 * A problem is solved when each part that the book asks has been, in any of `attempts`.
 * One that was solved in the first release stays so, though it may ask more now.
 */
export function standing({ id, parts }: Pick<ProblemSummary, "id" | "parts">, attempts: readonly Attempt[]): Standing {
  const now = standingOn(parts, attempts);
  const then = standingOn(
    parts.filter((part) => !ASKED_LATER.get(id)?.includes(part.id)),
    attempts.filter(({ edition }) => edition === undefined),
  );
  return isSolved(then.state) && WORST_TO_BEST.indexOf(then.state) > WORST_TO_BEST.indexOf(now.state) ? then : now;
}

export function standingWords({ state, solved, asked }: Standing): string {
  if (state === "unseen") return "";
  if (state === "solved") return "Solved";
  if (state === "helped") return "Solved with help";
  if (solved > 0) return `${solved} of ${asked} solved`;
  return state === "revealed" ? "Revealed" : "Tried";
}
