// What each release put on disk: entry points, the command, the Jekyll includes and the site's pages.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as forNode from "scaling-companion";
import * as forPages from "../../../dist/index.js";
import { command, dist, folderWith, root, startServer } from "../../support/command.js";
import { assertAllWork, assertKept, releases } from "./records.js";
import { surveyPackage } from "./survey.js";

const SITE = { "_config.yml": "title: Mine\n" };

function succeed(...args) {
  const { status, output } = command(...args);
  assert.equal(status, 0, output);
  return output;
}

test("the first release is on record", () => {
  assert.ok(releases.some(({ commit }) => commit === "40d3770"));
});

for (const { commit, read, text } of releases) {
  const { exports, methods, installs, pages, ...released } = read("offered");

  test(`the package has the entries, commands, flags and includes of ${commit}`, () => {
    assertKept(released, surveyPackage(root, succeed("--help")));
  });

  for (const [where, entry] of Object.entries({ Node: forNode, pages: forPages })) {
    test(`the entry point for ${where} has the exports and methods of ${commit}`, async () => {
      assertKept(exports, Object.keys(entry));
      const companion = await entry.load();
      assertKept(
        methods,
        methods.filter((name) => typeof companion[name] === "function"),
      );
    });
  }

  test(`serve --port has a page at each address of ${commit}`, async () => {
    const server = await startServer(process.execPath, [join(dist, "cli.js"), "serve", "--port", "0"]);
    try {
      await assertAllWork(pages, async (page) => assert.equal((await fetch(new URL(page, server.url))).status, 200));
    } finally {
      server.stop();
    }
  });

  test(`install upgrades a site from the record that ${commit} left there`, () => {
    const oldFiles = read("stored/installed-files");
    const record = { "assets/scaling-companion/.installed.json": text("stored/installed.json") };
    const [fresh, upgraded] = [folderWith(SITE), folderWith({ ...SITE, ...oldFiles, ...record })];
    const content = (site, file) => existsSync(join(site, file)) && readFileSync(join(site, file), "utf8");
    for (const site of [fresh, upgraded]) succeed("install", site);
    for (const file of installs) assert.ok(content(upgraded, file), file);
    for (const file of Object.keys(oldFiles)) assert.equal(content(upgraded, file), content(fresh, file), file);
  });
}

test("-h and --version print the usage and the version", () => {
  assert.equal(succeed("-h"), succeed("--help"));
  assert.match(succeed("--version"), /^\d+\.\d+\.\d+/);
});

test("verify ends with 0 when all questions are matched, 1 when one is not, and 2 when it cannot run", async () => {
  const { label, facts } = (await (await forNode.load()).problem("sharding.q2")).book;
  const siteAsking = (question) => folderWith({ "sharding/index.html": `<p><b>${label}:</b> ${question}</p>` });
  const sites = [siteAsking(facts.join(", ")), siteAsking("Something else."), folderWith()];
  assert.deepEqual(
    sites.map((site) => command("verify", site).status),
    [0, 1, 2],
  );
});
