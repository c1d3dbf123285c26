import type { Problem } from "../../wasm/api-types.ts";
import { cardLabel } from "../problem/card-label.ts";
import { BOOK_URL, type Page } from "./layout.ts";
import { Markup, markup } from "./markup.ts";
import { chapterPath, problemPath } from "./paths.ts";

export interface Chapter {
  id: string;
  number: number;
  title: string;
  problems: Problem[];
}

function anchorOf({ id, chapter }: Problem): string {
  return id.slice(`${chapter}.`.length);
}

/** What is inside the tag shows without JavaScript, and holds the widget's place until it has loaded. */
function widget(problem: Problem, root: string, level: 1 | 2): Markup {
  return markup`<scaling-problem id="${anchorOf(problem)}" problem="${problem.id}" heading-level="${level}"
    permalink="${root}${problemPath(problem.id)}">
<div class="label">${problem.book && cardLabel(problem.book)}</div>
<h${level} class="problem-title">${problem.title}</h${level}>
<div>${new Markup(problem.statement_html)}</div>
<ul class="label">${problem.assumptions_html.map((assumption) => markup`<li>${new Markup(assumption)}</li>`)}</ul>
${problem.parts.map((part) => part.asked && markup`<div class="question">${new Markup(part.asks_html)}</div>`)}
</scaling-problem>
`;
}

/** A dot that the page's script fills in as the problem is tried and solved. */
export function progressMark({ id }: Problem): Markup {
  return markup`<span class="mark" data-mark="${id}"></span>`;
}

/** "Q2", for a reader who comes from the book, or the number that we give an unnumbered question. */
function numberOf({ book }: Problem): Markup | undefined {
  if (book?.label === "Question") return markup`<b>${book.position}</b> `;
  const number = book?.label.match(/^Question (\d+)/)?.[1];
  return number ? markup`<b>Q${number}</b> ` : undefined;
}

function contents(chapter: Chapter, linkTo: (problem: Problem) => string, current?: Problem): Markup {
  const entry = (problem: Problem): Markup =>
    markup`<li><a href="${linkTo(problem)}"${problem === current && markup` aria-current="page"`}>
${progressMark(problem)}<span>${numberOf(problem)}${problem.title}<span class="unseen" data-standing="${problem.id}"></span></span>
</a></li>`;
  return markup`<nav class="contents" aria-label="Problems in this chapter">
<ol>${chapter.problems.map(entry)}</ol>
</nav>`;
}

const anchorLink = (problem: Problem): string => `#${anchorOf(problem)}`;

interface Neighbour {
  path: string;
  title: string;
}

function neighbours(root: string, all: readonly Neighbour[], index: number): Markup {
  const [previous, next] = [all[index - 1], all[index + 1]];
  return markup`<nav class="neighbours" aria-label="Previous and next">
${previous && markup`<a rel="prev" href="${root}${previous.path}"><span>Previous</span> ${previous.title}</a>`}
${next && markup`<a rel="next" href="${root}${next.path}"><span>Next</span> ${next.title}</a>`}
</nav>`;
}

export function chapterPages(chapters: readonly Chapter[]): Page[] {
  const places = chapters.map(({ id, title }) => ({ path: chapterPath(id), title }));
  return chapters.map((chapter, index) => ({
    path: chapterPath(chapter.id),
    title: chapter.title,
    description: `Graded problems for chapter ${chapter.number} of How to Scale Your Model.`,
    problems: chapter.problems,
    sidebar: () => contents(chapter, anchorLink),
    body: (root) => markup`<p class="kicker">Chapter ${chapter.number}</p>
<h1>${chapter.title}</h1>
<p class="lede"><span data-tally="${chapter.id}">${chapter.problems.length} problems</span> ·
<a href="${BOOK_URL}${chapter.id}/">Read the chapter</a></p>
<details class="jump"><summary>Go to a problem</summary>${contents(chapter, anchorLink)}</details>
${chapter.problems.map((problem) => widget(problem, root, 2))}
${neighbours(root, places, index)}`,
  }));
}

export function problemPages(chapters: readonly Chapter[]): Page[] {
  const places = chapters.flatMap(({ problems }) =>
    problems.map(({ id, title }) => ({ id, path: problemPath(id), title })),
  );
  return chapters.flatMap((chapter) =>
    chapter.problems.map((problem) => ({
      path: problemPath(problem.id),
      title: problem.title,
      description: `A graded problem on ${problem.topic}, from chapter ${chapter.number} of How to Scale Your Model.`,
      problems: chapter.problems,
      sidebar: (root: string) => contents(chapter, ({ id }) => root + problemPath(id), problem),
      body: (root: string) => markup`<p class="kicker">
        <a href="${root}${chapterPath(chapter.id)}">Chapter ${chapter.number}: ${chapter.title}</a></p>
${widget(problem, root, 1)}
${neighbours(
  root,
  places,
  places.findIndex(({ id }) => id === problem.id),
)}`,
    })),
  );
}
