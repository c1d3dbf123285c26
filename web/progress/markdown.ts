// A readable record of a reader's work. Whatever they typed or imported is escaped or fenced, so it stays text.
import type { Problem } from "../../wasm/api-types.ts";
import type { Archive } from "./archive.ts";
import { type Attempt, isSelfMarked, type PartWork, type ProblemWork, partState, STATE_WORDS } from "./work.ts";

function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~$#!{}@:]/g, "\\$&");
}

/** A run of backticks that `text` cannot close. */
function backticks(text: string, fewest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(fewest, longest + 1));
}

function code(text: string): string {
  const line = text.trim().replace(/\s*[\r\n]\s*/g, "; ") || " ";
  const mark = backticks(line, 1);
  return mark.length > 1 ? `${mark} ${line} ${mark}` : mark + line + mark;
}

function fenced(text: string): string {
  const fence = backticks(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function partRecord(work: PartWork, problem?: Problem): string {
  const part = problem?.parts.find(({ id }) => id === work.id);
  const kind = part?.kind ?? "quantity";
  const lines = [
    `- ${code(work.id)} ${part ? `${plain(part.asks)} ` : ""}(${STATE_WORDS[partState(kind, work)].toLowerCase()})`,
  ];
  if (work.working?.text.trim()) lines.push(`  - Working: ${code(work.working.text)}`);
  for (const { text, spelled_out, message } of work.tries) {
    lines.push(`  - ${code(text)}${spelled_out ? `, that is ${code(spelled_out)}` : ""} ${plain(message)}`);
  }
  const isUnchecked = work.draft.text.trim() && work.draft.text !== work.tries.at(-1)?.text;
  if (isUnchecked && !isSelfMarked(kind)) lines.push(`  - ${code(work.draft.text)} Not checked.`);
  return lines.join("\n");
}

function attemptRecord(attempt: Attempt, index: number, problem?: Problem): string[] {
  const settings = Object.entries(attempt.givens).map(([name, value]) =>
    code(`${name} = ${typeof value === "object" ? JSON.stringify(value) : value}`),
  );
  const numbers = settings.length > 0 ? `With ${settings.join(", ")}.` : "With the problem's own numbers.";
  const hints = attempt.hints > 0 ? ` Hints used: ${attempt.hints}.` : "";
  return [
    `### Attempt ${index + 1}`,
    numbers + hints,
    attempt.parts.map((part) => partRecord(part, problem)).join("\n"),
  ];
}

function problemRecord(id: string, work: ProblemWork, problem?: Problem): string[] {
  return [
    problem ? `## ${plain(problem.title)} (${code(id)})` : `## ${code(id)}`,
    ...work.attempts.flatMap((attempt, index) => attemptRecord(attempt, index, problem)),
    ...(work.scratchpad.text ? ["### Scratchpad", fenced(work.scratchpad.text)] : []),
  ];
}

function definitionsRecord(title: string, definitions: Archive["chips"]): string[] {
  if (!definitions) return [];
  return [title, ...definitions.flatMap((each) => [`### ${plain(each.name)}`, fenced(JSON.stringify(each, null, 2))])];
}

/** `problems` gives titles, questions and order; work on any other problem comes last, under its id. */
export function markdownRecord(archive: Archive, problems: readonly Problem[]): string {
  const place = (id: string): number => {
    const index = problems.findIndex((problem) => problem.id === id);
    return index < 0 ? problems.length : index;
  };
  const inOrder = archive.problems.toSorted((first, second) => place(first.id) - place(second.id));
  const blocks = [
    "# My work on *How to Scale Your Model*",
    inOrder.length === 0 ? "No problems tried yet." : "",
    ...inOrder.flatMap(({ id, work }) => problemRecord(id, work, problems[place(id)])),
    ...(archive.scratchpad.text ? ["## Scratchpad", fenced(archive.scratchpad.text)] : []),
    ...definitionsRecord("## My chips", archive.chips),
    ...definitionsRecord("## My models", archive.models),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
