import type { Givens, Grade, Part, Problem, Solution } from "../../wasm/api-types.ts";
import type { Tutor } from "../../wasm/tutor.ts";
import {
  type Aid,
  type Attempt,
  attemptOf,
  isSelfMarked,
  isSolved,
  type PartState,
  type PartWork,
  type ProblemWork,
  partOf,
  partState,
  problemSlot,
  type Slot,
  type Variant,
  withAttempt,
  withPart,
} from "../progress/index.ts";

/** The givens of `problem` that are not its defaults. */
export function changedGivens(problem: Problem): Givens {
  return Object.fromEntries(problem.givens.filter((given) => given.changed).map(({ name, value }) => [name, value]));
}

/** One attempt at one problem: asks the core, and records what the reader does. It draws nothing. */
export class Session {
  readonly tutor: Tutor;
  readonly problem: Problem;
  readonly variant: Variant;
  readonly slot: Slot<ProblemWork>;
  /** Set once the reader has asked to see any answer. */
  solution: Solution | undefined;

  #found: { work: ProblemWork; attempt: Attempt } | undefined;

  constructor(tutor: Tutor, problem: Problem, sitting: string) {
    this.tutor = tutor;
    this.problem = problem;
    this.variant = { givens: changedGivens(problem), sitting };
    this.slot = problemSlot(problem.id);
  }

  get attempt(): Attempt {
    const work = this.slot.read();
    if (this.#found?.work !== work) this.#found = { work, attempt: attemptOf(work, this.variant) };
    return this.#found.attempt;
  }

  work(part: Part): PartWork {
    return partOf(this.attempt, part.id);
  }

  state(part: Part): PartState {
    return partState(part.kind, this.work(part));
  }

  setDraft(part: Part, text: string): void {
    const draft = { text, at: Date.now() };
    this.#change((attempt) => withPart(attempt, part.id, () => ({ draft })));
  }

  useHints(count: number): void {
    this.#change((attempt) => ({ ...attempt, hints: Math.max(attempt.hints, count) }));
  }

  useSteps(): void {
    this.#change((attempt) => ({ ...attempt, steps_shown: true }));
  }

  /** Works out the answers, and records that the reader has seen those of `parts` that they had not solved. */
  async reveal(parts: readonly Part[]): Promise<void> {
    this.solution ??= await this.tutor.solve(this.problem.id, this.variant.givens);
    const unsolved = parts.filter((part) => !isSelfMarked(part.kind) && !isSolved(this.state(part)));
    if (unsolved.length === 0) return;
    this.#change((attempt) =>
      unsolved.reduce((next, { id }) => withPart(next, id, () => ({ revealed: true })), attempt),
    );
  }

  async check(part: Part, text: string): Promise<Grade> {
    const earlier = Object.fromEntries(
      this.problem.parts.flatMap((other) => {
        const last = this.work(other).tries.at(-1);
        return last && other.id !== part.id ? [[other.id, last.text]] : [];
      }),
    );
    const grade = await this.tutor.check(this.problem.id, part.id, text, this.variant.givens, { earlier });
    const { verdict, message, slips } = grade;
    const last = this.work(part).tries.at(-1);
    const isRepeat = last?.text === text && last.message === message;
    if (verdict !== "unreadable" && !isRepeat) {
      const made = { text, at: Date.now(), verdict, message, slips, aid: this.#aid(part) };
      this.#change((attempt) => withPart(attempt, part.id, ({ tries }) => ({ tries: [...tries, made] })));
    }
    return grade;
  }

  #aid(part: Part): Aid {
    if (this.work(part).revealed) return "revealed";
    const { hints, steps_shown, parts } = this.attempt;
    return hints > 0 || (steps_shown && part.asked) || parts.some((other) => other.revealed) ? "help" : "none";
  }

  #change(change: (attempt: Attempt) => Attempt): void {
    this.slot.update((work) => withAttempt(work, this.variant, change));
  }
}
