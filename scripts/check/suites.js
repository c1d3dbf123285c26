// Runs the JavaScript test suites, each on the files that have not passed with today's inputs.
import { filesIn, sourcesExcept } from "../fingerprint.js";
import { findChromium, findFirefox } from "../setup/browsers.js";
import { jobs, nodeTool, outputOf, run } from "../shell.js";
import { checkTogether } from "./passes.js";

/** No test file imports another, so each is an input only to itself. */
const TEST_FILE = /\.(test|spec)\.[jt]s$/;
const OTHER_SUITES = /^tests\/(bench|core|fuzz)\//;
const DOCS = /^(docs\/|README\.md$)/;

/** @param {string} folder @param {string[]} sharedInputs @param {unknown[]} facts @returns {import("./passes.js").Check} */
function suite(folder, sharedInputs, ...facts) {
  const subjects = filesIn(folder).filter((file) => TEST_FILE.test(file));
  return { name: folder, subjects, sharedInputs, inputsOf: (file) => [file], facts };
}

/** @param {string[]} files */
function runInNode(files) {
  const options = ["--import", "tsx", "--test", "--test-reporter=spec"];
  run(process.execPath, [...options, `--test-concurrency=${jobs}`, ...files], { report: true });
}

export const testScripts = () => checkTogether(suite("tests/scripts", sourcesExcept(TEST_FILE, DOCS)), runInNode);

export function testPackage() {
  const inputs = [...sourcesExcept(TEST_FILE, OTHER_SUITES), ...filesIn("dist")];
  return checkTogether(suite("tests/package", inputs), runInNode);
}

export function testInBrowsers() {
  // A browser sees the C++ only through dist/.
  const inputs = [...sourcesExcept(TEST_FILE, OTHER_SUITES, DOCS, /\.(cpp|h)$/), ...filesIn("dist")];
  const versions = [findChromium(), findFirefox(), "jekyll"].map((program) => outputOf(program ?? "", ["--version"]));
  versions.push(outputOf("dpkg-query", ["--show", "webkit2gtk-driver"]));
  return checkTogether(suite("tests/browser", inputs, versions), (files) =>
    run(nodeTool("playwright"), ["test", ...files], { report: true }),
  );
}

export function testInstalls() {
  const unused = [TEST_FILE, OTHER_SUITES, DOCS];
  // One test installs the last commit, which may differ from the working tree.
  const committed = run("git", ["ls-tree", "-r", "HEAD"], { quiet: true })
    .split("\n")
    .filter((line) => !unused.some((pattern) => pattern.test(line.split("\t")[1] ?? "")));
  const check = suite("tests/install", sourcesExcept(...unused), committed, outputOf("npm", ["--version"]));
  return checkTogether(check, runInNode);
}
