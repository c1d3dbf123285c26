// Pairs a page's questions with our problems. A wrong grader is worse than none, so any doubt leaves a question alone.
import type { BookPlace, ProblemSummary } from "../../wasm/api-types.ts";
import type { Question } from "./questions.ts";

type Anchored = ProblemSummary & { book: BookPlace };

export type Match = { question: Question } & ({ id: string; reason?: undefined } | { id?: undefined; reason: string });

/** Removes what differs between a question's Markdown, its HTML and the same typeset, and spells each dtype one way. */
function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/<\/?su[bp]>|[*`]/g, "")
    .replace(/\\[()[\]]|\$/g, " ")
    .replace(/bfloat(?=\d)/g, "bf")
    .replace(/float(?=\d)/g, "fp")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[–—]|--+/g, "-");
}

/** Spaces do not count, and a number must be whole: "4096" is not in "40960", nor "5" in "2.5", "5e9" or "5,000". */
export function hasFact(text: string, fact: string): boolean {
  const bare = normalise(fact).replace(/\s/g, "");
  const body = [...bare].map((character) => character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")).join("\\s*");
  const notAfterDigitGroup = /^\d{3}(?!\d)/.test(bare) ? "(?<!\\d,)" : "";
  const before = /^\d/.test(bare) ? `(?<!\\d|\\d[.e])${notAfterDigitGroup}` : "";
  const after = /\d$/.test(bare) ? "(?![.e]?\\d|,\\d{3}(?!\\d))" : "";
  return new RegExp(before + body + after).test(normalise(text));
}

const missingFacts = (question: Question, problem: Anchored) =>
  problem.book.facts.filter((fact) => !hasFact(question.text, fact));

const sameLabel = (question: Question, problem: Anchored) =>
  problem.book.label.toLowerCase() === question.label.toLowerCase();

function whyNot(question: Question, problems: Anchored[]): string {
  if (problems.length === 0) return "this page is not a chapter that has problems";
  const renumbered = problems.find((problem) => missingFacts(question, problem).length === 0);
  if (renumbered) return `it has the facts of ${renumbered.id}, whose label is "${renumbered.book.label}"`;
  const distance = (problem: Anchored) =>
    missingFacts(question, problem).length / problem.book.facts.length +
    (problem.book.section === question.section ? 0 : 1);
  const [nearest] = problems
    .filter((problem) => sameLabel(question, problem))
    .sort((a, b) => distance(a) - distance(b));
  if (!nearest) return `no problem of this chapter has the label "${question.label}"`;
  const missing = missingFacts(question, nearest).map((fact) => `"${fact}"`);
  return `it lacks ${missing.join(", ")}, which ${nearest.id} expects`;
}

/** One match for each question, in order. */
export function matchQuestions(questions: Question[], chapter: string, index: ProblemSummary[]): Match[] {
  const problems = index.filter(
    (problem): problem is Anchored => problem.chapter === chapter && Boolean(problem.book?.facts.length),
  );
  const fitting = questions.map((question) =>
    problems.filter((problem) => sameLabel(question, problem) && missingFacts(question, problem).length === 0),
  );
  return questions.map((question, position) => {
    const fits = fitting[position] ?? [];
    const [problem] = fits;
    if (!problem) return { question, reason: whyNot(question, problems) };
    if (fits.length > 1) return { question, reason: `it fits each of ${fits.map(({ id }) => id).join(", ")}` };
    if (fitting.filter((others) => others.includes(problem)).length > 1) {
      return { question, reason: `another question also fits ${problem.id}` };
    }
    return { question, id: problem.id };
  });
}
