// The static site, written at build time from the problem files as the core reads them.
import type { Tutor } from "../../wasm/tutor.ts";
import chapterList from "../../worked_problems/chapters.json" with { type: "json" };
import { errataPage } from "./errata-page.ts";
import { frontPage } from "./front-page.ts";
import { type Assets, pageHtml } from "./layout.ts";
import { type Chapter, chapterPages, problemPages } from "./problem-pages.ts";
import { THEME_SCRIPT, THEME_SCRIPT_PATH } from "./theme.ts";
import { toolPages } from "./tool-pages.ts";

async function readChapters(tutor: Tutor): Promise<Chapter[]> {
  const problems = await Promise.all((await tutor.problems()).map(({ id }) => tutor.problem(id)));
  return chapterList
    .map((chapter) => ({ ...chapter, problems: problems.filter((problem) => problem.chapter === chapter.id) }))
    .filter((chapter) => chapter.problems.length > 0);
}

/** The text of each file, by its path from the site's root. */
export async function sitePages({ tutor, ...assets }: { tutor: Tutor } & Assets): Promise<Map<string, string>> {
  const chapters = await readChapters(tutor);
  const pages = [
    frontPage(chapters),
    ...chapterPages(chapters),
    ...problemPages(chapters),
    await errataPage(tutor, chapters),
    ...toolPages(chapters.flatMap(({ problems }) => problems)),
  ];
  const files = new Map(pages.map((page) => [`${page.path}index.html`, pageHtml(page, assets)]));
  return files.set(THEME_SCRIPT_PATH, THEME_SCRIPT);
}
