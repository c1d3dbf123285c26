// Lists which questions of a built site get a grader, by the same rule as <scaling-book>.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { placeGraders } from "../embed/recognition/placement.ts";
import { filesUnder, loadCompanion, requireFolder, UsageError } from "./command.ts";

/** Returns whether every question is matched. */
export async function verify(site: string): Promise<boolean> {
  requireFolder(site);
  const index = await (await loadCompanion()).problems();
  let attached = 0;
  let unmatched = 0;
  for (const file of filesUnder(site).filter((name) => name.endsWith(".html"))) {
    const { document } = parseHTML(readFileSync(join(site, file), "utf8"));
    const matches = placeGraders(document, file, index);
    if (matches.length === 0) continue;
    const hasTag = document.querySelector("scaling-book") !== null;
    console.log(hasTag ? file : `${file} (no <scaling-book> tag: graders appear only by bookmarklet or userscript)`);
    for (const { question, id, reason, hasOwnWidget } of matches) {
      if (id === undefined) {
        unmatched += 1;
        console.log(`  unmatched  ${question.label} under #${question.section}: ${reason}`);
      } else {
        attached += 1;
        console.log(`  attached   ${question.label}: ${id}${hasOwnWidget ? ", by the page's own widget" : ""}`);
      }
    }
  }
  if (attached + unmatched === 0) {
    throw new UsageError(`No page in ${site} has a question. Name the built site, which is usually _site.`);
  }
  console.log(`\n${attached} attached, ${unmatched} unmatched`);
  return unmatched === 0;
}
