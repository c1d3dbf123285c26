// Grades saved answers again, after their problem or the grader has changed. It is loaded when one is found.
import type { Grade, Part } from "../../wasm/api-types.ts";
import { isRight, isSolved, type Try } from "../progress/index.ts";
import type { Session } from "./shared.ts";

export interface Regraded {
  /** Of the part's last try. */
  grade: Grade;
  /** Empty when no more than the verdict's wording has changed. */
  note: string;
}

const figuresIn = (message: string): string => String(message.match(/\d[\d.,]*\d|\d/g));

/** What was right stays on record as right. What is right only now is marked so, and counts. */
export async function regrade(session: Session, part: Part, last: Try): Promise<Regraded> {
  // With none of the reader's own names, which may have been defined since and would change what the answer means.
  const gradeOf = (made: Try): Promise<Grade> => session.grade(part, made.spelled_out ?? made.text, "");
  const grade = await gradeOf(last);
  for (const made of session.work(part).tries.filter((each) => !isRight(each))) {
    const { verdict } = made === last ? grade : await gradeOf(made);
    if (verdict === "right") session.markRightNow(part, made);
  }

  const isSame = grade.verdict === last.verdict;
  if (isSame && figuresIn(grade.message) === figuresIn(last.message)) return { grade, note: "" };
  const stillSolved = grade.verdict !== "right" && isSolved(session.state(part));
  const sentences = [
    "This problem or its grading has changed since you answered, so your answer was graded again.",
    isSame ? "" : `It was ${last.verdict} then.`,
    stillSolved ? "The part still counts as solved." : "",
  ];
  // A fault's span would be for the text that was graded, which may not be the one in the box.
  return { grade: { ...grade, fault: undefined }, note: sentences.filter(Boolean).join(" ") };
}
