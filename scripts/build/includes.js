// Writes the Jekyll includes, dist/jekyll/.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../shell.js";
import { dist, filesUnder, write } from "./files.js";

/** An include may stand within a paragraph, which any block would end. @param {string} html */
const inline = (html) =>
  html
    .replace(/<\/?ul>|<p>/g, "")
    .replaceAll("<li>", "• ")
    .replace(/<\/(p|li)>/g, "<br>");

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** @param {import("../../wasm/api-types.ts").Problem} problem */
function statementCase({ id, title, statement_html, assumptions_html, parts }) {
  const assumptions = assumptions_html.map((assumption) => `<li>${assumption}</li>`);
  const questions = parts.filter(({ asked }) => asked).map(({ asks_html }) => `<li>${asks_html}</li>`);
  const html = [
    `<b>${escaped(title)}</b><br>${statement_html}`,
    ...(assumptions.length > 0 ? ["<i>Our assumptions</i><br>", ...assumptions] : []),
    "<i>Questions</i><br>",
    ...questions,
  ];
  // Liquid would take a brace for its own.
  return `{%- when "${id}" -%}${inline(html.join("")).replaceAll("{", "&#123;").replaceAll("\n", " ")}\n`;
}

/** @param {string} release the hash of embed.js */
export async function publishIncludes(release) {
  const { load } = await import(pathToFileURL(join(dist, "index.js")).href);
  /** @type {import("../../wasm/tutor.ts").Tutor} */
  const tutor = await load();
  const problems = await Promise.all((await tutor.problems()).map(({ id }) => tutor.problem(id)));
  const source = join(root, "web", "jekyll");
  for (const file of filesUnder(source)) {
    const text = readFileSync(join(source, file), "utf8")
      .replace("RELEASE", release)
      .replace("STATEMENTS", () => problems.map(statementCase).join(""));
    write(join(dist, "jekyll", file), text);
  }
}
