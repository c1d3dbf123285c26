import assert from "node:assert/strict";
import { test } from "node:test";
import { parseHTML } from "linkedom";
import { matchQuestions, problemsOf } from "../../web/embed/recognition/matching.ts";
import { chapterOf, readPage } from "../../web/embed/recognition/questions.ts";

const pageOf = (body) => parseHTML(`<html><body>${body}</body></html>`).document;
const findQuestions = (page) => readPage(page).questions;
const question = (label, text) => `<p id="start"><strong>${label}:</strong> ${text}</p>`;
const answer = (summary = "Click here for the answer.") => `<details><summary>${summary}</summary>99 ms</details>`;

for (const [name, after, last] of [
  ["its answer", `<ol id="list"></ol>${answer()}<p>More.</p>`, "list"],
  ["its answer, past a table and an aside", `<table></table>${answer("The code")}<p id="p">So?</p>${answer()}`, "p"],
  ["the next question", `<ul id="list"></ul>${question("Question 2", "")}${answer()}`, "list"],
  ["a heading", `<p id="p">Hint.</p><h3>Next</h3>${answer()}`, "p"],
  ["an answer printed as a table", "<table></table><p>Good.</p>", "start"],
  ["a grader that is already there", `<scaling-problem id="ours"></scaling-problem>${answer()}`, "start"],
]) {
  test(`a question ends before ${name}`, () => {
    const [found] = findQuestions(pageOf(question("Question 1", "How long?") + after));
    assert.equal(found.elements.at(-1).id, last);
    assert.doesNotMatch(found.text, /99 ms.*So\?.*99 ms|More|Good/);
  });
}

test("labels and sections are read as the book writes them", () => {
  const page = pageOf(`<h2 id="one">One</h2>${question("Question 10 [hard]", "")}<p><b>Pop Quiz [2D]:</b></p>
    <h3 id="two">Two</h3>${question("Question", "")}${question("Questions to ask", "")}<p><em>Question 3</em></p>`);
  assert.deepEqual(
    findQuestions(page).map(({ label, section }) => `${label} #${section}`),
    ["Question 10 #one", "Pop Quiz #one", "Question #two"],
  );
});

const problem = (id, label, facts, more) => ({ id, chapter: "c", book: { label, section: "s", facts, ...more } });
const index = [
  problem("c.gather", "Question 1", ["AllGather", "1024"]),
  problem("c.reduce", "Question 1", ["AllReduce", "2048"]),
  problem("c.time", "Question", ["70B"], { words: ["how long|time"] }),
  problem("c.size", "Question", ["70B"], { words: ["memory"] }),
  problem("c.params", "Question 4", ["int8"], { relies_on: ["model"] }),
  problem("c.experts", "Question 5", ["E=16"], { relies_on: ["c.params"] }),
];
const setups = { model: { called: "the table", section: "models", facts: ["L=64", "D=4096", "K=8"] } };

function outcomesOf(body, chapter = "c") {
  const matches = matchQuestions(readPage(pageOf(body)), problemsOf(chapter, index), setups);
  return matches.map(({ id, reason }) => id ?? reason);
}

const row = ([name, value]) => `<tr><td>${name}</td><td>${value}</td></tr>`;
const table = (rows, section = "models") =>
  `<h2 id="${section}">A</h2><table>${Object.entries(rows).map(row).join("")}</table>`;
const MODEL = { "L (layers)": 64, "width, D": "4,096", K: 8 };
const USERS = question("Question 4", "In int8?") + question("Question 5", "With E = 16?");

for (const [name, body, expected] of [
  [
    "repeated labels",
    question("Question 1", "AllReduce 2048") + question("Question 1", "AllGather 1024"),
    [/^c.reduce$/, /^c.gather$/],
  ],
  ["rewording", question("Question", "What time does a 70 billion parameter model take?"), [/^c.time$/]],
  [
    "a new number",
    question("Question 1", "AllGather 4096"),
    [/compared with c.gather, it has "4096" in place of "1024"/],
  ],
  ["renumbering", question("Question 2", "AllGather 1024"), [/facts of c.gather, whose label is "Question 1"/]],
  ["a new question", question("Question 3", "Why?"), [/no problem of this chapter has the label "Question 3"/]],
  ["another question on the same facts", question("Question", "Who made the 70B?"), [/lacks "how long" or "time"/]],
  ["two fits", question("Question", "70B: how long, and how much memory?"), [/fits each of c.time, c.size/]],
  [
    "twins",
    question("Question", "70B how long") + question("Question", "how long 70B"),
    [/also fits c.time/, /also fits c.time/],
  ],
  [
    "a fact that is only in the answer",
    question("Question 1", "AllGather") + answer("The answer is 1024"),
    [/lacks "1024"/],
  ],
  ["a set-up as it was", table(MODEL) + USERS, [/^c.params$/, /^c.experts$/]],
  [
    "its rows reordered, in a renamed section",
    table({ K: 8, D: 4096, L: 64 }, "new") + USERS,
    [/^c.params$/, /^c.experts$/],
  ],
  [
    "a changed set-up, though an old copy stands in another section",
    table(MODEL, "earlier") + table({ ...MODEL, "L (layers)": 80 }) + USERS,
    [/c.params relies on the table, which has "L=80" in place of "L=64"/, /c.experts relies on the table/],
  ],
  ["two of its values swapped", table({ L: 8, D: 4096, K: 64 }) + USERS, [/"L=8" in place of "L=64"/, /relies on/]],
  [
    "a set-up that is only in an answer",
    `${USERS}<details><summary>Answer</summary>${table(MODEL)}</details>`,
    [/is not under #models/, /relies on/],
  ],
  [
    "a changed question that another relies on",
    table(MODEL) + USERS.replace("int8", "int4"),
    [/"int4" in place of "int8"/, /c.experts relies on the question of c.params, which is unmatched/],
  ],
]) {
  test(`matching with ${name}`, () => {
    const outcomes = outcomesOf(body);
    assert.equal(outcomes.length, expected.length);
    for (const [position, pattern] of expected.entries()) assert.match(outcomes[position], pattern);
  });
}

test("a question in another chapter does not count", () => {
  assert.match(outcomesOf(question("Question 1", "AllGather 1024"), "other")[0], /not a chapter/);
});

test("the chapter comes from the address, unless the tag names it", () => {
  for (const path of ["/book/tpus/", "/book/tpus", "tpus/index.html", "/tpus.html"]) {
    assert.equal(chapterOf(pageOf(""), path), "tpus");
  }
  assert.equal(chapterOf(pageOf('<scaling-book chapter="gpus"></scaling-book>'), "/12/"), "gpus");
});
