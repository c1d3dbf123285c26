import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, folderWith, root } from "../support/command.js";

const goodFile = join(root, "worked_problems/sharding/q2.json");
const good = readFileSync(goodFile, "utf8");

for (const [args, status, message] of [
  [["--help"], 0, /^Usage: scaling-companion/],
  [["--version"], 0, /^\d+\.\d+\.\d+\n$/],
  [[], 2, /^Usage/],
  [["publish"], 2, /no command "publish"/],
  [["serve", "--prot"], 2, /Unknown option '--prot'/],
  [["serve", "--port", "http"], 2, /--port takes a number/],
  [["install"], 2, /install takes one folder/],
  [["verify", join(root, "docs")], 2, /No page in .* has a question/],
  [["validate"], 2, /at least one file/],
  [["validate", "missing.json"], 1, /missing\.json: no such file/],
  [["validate", goodFile], 0, /q2\.json: ok \(sharding\.q2\)\n1 valid, 0 invalid/],
  [["validate", goodFile, goodFile], 1, /"sharding\.q2" is also the id of/],
]) {
  test(`scaling-companion ${args.join(" ").replaceAll(root, "")}`, () => {
    const result = command(...args);
    assert.match(result.output, message);
    assert.doesNotMatch(result.output, /\n\s+at /);
    assert.equal(result.status, status);
  });
}

// A widget takes the book's problems on trust, so that it starts quickly.
test("every problem of the book is valid", () => {
  const { status, output } = command("validate", join(root, "worked_problems"));
  assert.equal(status, 0, output);
});

test("validate names the file and the field of each fault, and goes on", () => {
  const wrongKind = JSON.parse(good);
  wrongKind.parts[0].kind = "essay";
  const { status, output } = command(
    "validate",
    folderWith({ "a.json": JSON.stringify(wrongKind), "b.json": good.slice(0, 40), "c.json": good }),
  );
  assert.match(output, /a\.json: .*parts\[0\]\.kind/);
  assert.match(output, /b\.json: .*JSON/);
  assert.match(output, /1 valid, 2 invalid/);
  assert.equal(status, 1);
});

test("validate refuses a problem whose practice numbers are out of range", () => {
  const problem = JSON.parse(good);
  problem.givens.find(({ name }) => name === "B").practice = "list(0, -1)";
  const { status, output } = command("validate", folderWith({ "a.json": JSON.stringify(problem) }));
  assert.match(output, /0 valid, 1 invalid/);
  assert.equal(status, 1);
});

test("validate reads a file saved as UTF-16, or with a BOM and CRLF", () => {
  const windows = `\ufeff${good.replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf16le", "utf8"]) {
    assert.match(
      command("validate", folderWith({ "a.json": Buffer.from(windows, encoding) })).output,
      /1 valid, 0 invalid/,
    );
  }
});
