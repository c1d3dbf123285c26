import type { Problem } from "../../wasm/api-types.ts";
import type { Tutor } from "../../wasm/tutor.ts";
import type { Page } from "./layout.ts";
import { Markup, markup } from "./markup.ts";
import { problemPath } from "./paths.ts";
import type { Chapter } from "./problem-pages.ts";

interface Erratum {
  problem: Problem;
  asks: Markup;
  printed: string;
  ours: string;
  reason: string;
}

async function errataOf(tutor: Tutor, problem: Problem): Promise<Erratum[]> {
  const { parts } = await tutor.solve(problem.id);
  return parts.flatMap(({ id, book, text }) => {
    const asks = new Markup(problem.parts.find((part) => part.id === id)?.asks_html ?? "");
    return book?.erratum ? [{ problem, asks, printed: book.text, ours: text, reason: book.erratum }] : [];
  });
}

function entry({ problem, asks, printed, ours, reason }: Erratum, root: string): Markup {
  return markup`<article class="erratum">
<h3><a href="${root}${problemPath(problem.id)}">${problem.title}</a></h3>
<div class="label">${problem.book?.label}
${problem.book_url && markup` · <a href="${problem.book_url}">in the book</a>`}</div>
<div>${asks}</div>
<dl><div><dt>The book prints</dt><dd>${printed}</dd></div><div><dt>We get</dt><dd>${ours}</dd></div></dl>
<p>${reason}</p>
</article>
`;
}

export async function errataPage(tutor: Tutor, chapters: readonly Chapter[]): Promise<Page> {
  const sections = await Promise.all(
    chapters.map(async (chapter) => ({
      chapter,
      errata: (await Promise.all(chapter.problems.map((problem) => errataOf(tutor, problem)))).flat(),
    })),
  );
  return {
    path: "errata/",
    title: "Errata",
    description: "Where our answers differ from those printed in How to Scale Your Model, and why.",
    body: (root) => markup`<h1>Errata</h1>
<p class="lede">Where the book's printed answer does not follow from its own rules. The list is ours,
not the authors', and a later edition may have put these right. It gives answers away.</p>
${sections.map(
  ({ chapter, errata }) =>
    errata.length > 0 &&
    markup`<h2>${chapter.number}. ${chapter.title}</h2>${errata.map((erratum) => entry(erratum, root))}`,
)}`,
  };
}
