// What the build wrote into the page for its scripts, so that showing progress needs no WASM.
import type { ProblemSummary } from "../../wasm/api-types.ts";

export function pageProblems(): ProblemSummary[] {
  return JSON.parse(document.getElementById("page-problems")?.textContent ?? "[]");
}

/** The site's address, ending in a slash. */
export function siteRoot(): string {
  return new URL(document.body.getAttribute("data-root") ?? "./", location.href).href;
}
