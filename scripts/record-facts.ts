// Writes down the facts of the book's questions and set-ups, from a built copy of the book:
//   npm run record-facts -- path/to/_site sharding.q2 llama-3-70b-for-training
// Each name is a problem's id or a key of worked_problems/setups.json.
// A question is found by its section and label, and a set-up by the facts that it has already.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { type Fact, factsIn } from "../web/embed/recognition/facts.ts";
import { type Question, readPage } from "../web/embed/recognition/questions.ts";
import { findSetup, type Setup } from "../web/embed/recognition/setups.ts";
import { nodeTool, root, run } from "./shell.js";

const [site = "", ...names] = process.argv.slice(2);
const folder = join(root, "worked_problems");
const setupsFile = join(folder, "setups.json");

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const textsOf = (facts: readonly Fact[]): string[] => facts.map(({ text }) => text);

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function pageOf(chapter: string): ReturnType<typeof readPage> {
  const file = join(site, chapter, "index.html");
  if (!existsSync(file)) fail(`There is no ${file}.`);
  return readPage(parseHTML(readFileSync(file, "utf8")).document);
}

function recordSetup(name: string): string {
  const setups: Record<string, Setup> = readJson(setupsFile);
  const setup = setups[name] as Setup;
  const found =
    findSetup(setup, pageOf(setup.chapter).blocks) ?? fail(`Nothing under #${setup.section} is like ${name}.`);
  setup.facts = textsOf(found.facts);
  writeFileSync(setupsFile, JSON.stringify(setups, null, 2));
  return setupsFile;
}

/** Where several questions of a section have one label, they are paired with its problems in order. */
function questionOf(id: string, chapter: string): Question {
  const problems = readdirSync(join(folder, chapter)).map((file) => readJson(join(folder, chapter, file)));
  const { label, section } = problems.find((problem) => problem.id === id).book;
  const isAlike = (place: Pick<Question, "label" | "section">): boolean =>
    place.label === label && place.section === section;
  const alike = problems.filter(({ book }) => isAlike(book)).sort((a, b) => a.book.position - b.book.position);
  const questions = pageOf(chapter).questions.filter(isAlike);
  if (questions.length !== alike.length) {
    fail(`${id}: #${section} has ${questions.length} of "${label}", and the problem files have ${alike.length}.`);
  }
  return questions[alike.findIndex((problem) => problem.id === id)] as Question;
}

function recordQuestion(id: string): string {
  const [chapter = "", name] = id.split(".");
  const file = join(folder, chapter, `${name}.json`);
  if (!existsSync(file)) fail(`${id} is neither a problem nor a set-up.`);
  const facts = JSON.stringify(textsOf(factsIn(questionOf(id, chapter).text)));
  // Only this field is written again, so that the file keeps its layout.
  const source = readFileSync(file, "utf8").replace(
    /"facts": \[(\s*"(\\.|[^"\\])*",?)*\s*\]/,
    () => `"facts": ${facts}`,
  );
  writeFileSync(file, source);
  return file;
}

if (names.length === 0) fail("Name the built book, and then each problem or set-up to record.");
const written = names.map((name) => (name in readJson(setupsFile) ? recordSetup(name) : recordQuestion(name)));
run(nodeTool("biome"), ["format", "--write", ...new Set(written)]);
