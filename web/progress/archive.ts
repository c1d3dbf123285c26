// All of a reader's work as one JSON file, and reading such a file.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../wasm/input-error.ts";
import { type Belongings, belongingsShapes } from "../own/belongings.ts";
import {
  ASIDE_PREFIX,
  type Draft,
  draftShape,
  KEY_PREFIX,
  listOf,
  objectOf,
  openProblemSlots,
  PROBLEM_PREFIX,
  type ProblemWork,
  problemSlot,
  scratchpadSlot,
  text,
  workShape,
} from "./index.ts";

const FORMAT = "scaling-companion-progress";
/** Format 2 adds a reader's chips, models and set-up, which a release that reads only format 1 would drop unseen. */
const FORMATS = { workOnly: 1, withBelongings: 2 };
export const LARGEST_ARCHIVE_BYTES = 20_000_000;

export interface Archive extends Belongings {
  problems: { id: string; work: ProblemWork }[];
  scratchpad: Draft;
}

const archiveShape = objectOf<Archive>({
  problems: listOf(objectOf({ id: text, work: workShape })),
  scratchpad: draftShape,
  ...belongingsShapes,
});

function storedNames(prefix: string): string[] {
  try {
    const keys = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
    return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export function counted(count: number, one: string, several = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : several}`;
}

export function problemsBegun(): string[] {
  return [...new Set([...storedNames(KEY_PREFIX + PROBLEM_PREFIX), ...openProblemSlots.keys()])].sort();
}

/** All the work that this browser holds, including what it could not store. */
export function currentArchive(): Archive {
  const problems = problemsBegun().map((id) => ({ id, work: problemSlot(id).read() }));
  return {
    problems: problems.filter(({ work }) => work.attempts.length > 0 || work.scratchpad.text),
    scratchpad: scratchpadSlot.read(),
  };
}

/** Stored data that could not be read, exactly as it was found. */
export function setAsideData(): { name: string; raw: string }[] {
  return storedNames(ASIDE_PREFIX)
    .sort()
    .map((name) => ({ name, raw: localStorage.getItem(ASIDE_PREFIX + name) ?? "" }));
}

/** All ASCII, so that it survives an editor or a mail program that changes the encoding. */
export function archiveJson(archive: Archive): string {
  const version = archive.chips || archive.models || archive.setup ? FORMATS.withBelongings : FORMATS.workOnly;
  const json = JSON.stringify({ format: FORMAT, version, ...archive }, null, 1);
  return `${json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}

/** Reads a whole file, or throws an error that says what is wrong with it. */
export function readArchive(bytes: Uint8Array): Archive {
  if (bytes.length > LARGEST_ARCHIVE_BYTES)
    throw new InputError({ code: "limit", message: "The file is past the limit of 20 MB." });
  const source = legacyHookDecode(bytes);
  if (source.includes("\ufffd")) throw new Error("The file is not Unicode text. If it was edited, save it as UTF-8.");
  if (!source.trim()) throw new Error("The file is empty.");
  let file: { format?: unknown; version?: unknown } | null;
  try {
    file = JSON.parse(source);
  } catch (error) {
    throw new Error(`The file is not valid JSON: ${(error as Error).message}`);
  }
  if (file?.format !== FORMAT) throw new Error("The file is not a JSON export of the companion's progress.");
  const { workOnly, withBelongings } = FORMATS;
  if (typeof file.version === "number" && file.version > withBelongings) {
    throw new Error(
      `The file is in format ${file.version}, from a newer version. This one reads up to format ${withBelongings}.`,
    );
  }
  if (file.version !== workOnly && file.version !== withBelongings)
    throw new Error(`file.version should be ${workOnly} or ${withBelongings}.`);
  return archiveShape(file, "file");
}
