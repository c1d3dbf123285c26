// The catalog of each release, the model objects that it wrote, and the forms of config.json that it read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "scaling-companion";
import { assertAllWork, assertKept, releases } from "./records.js";
import { brokenFields, replyFields } from "./reply-fields.js";

const companion = await load();
const listed = (await companion.models()).map(({ id }) => id);

for (const { commit, read } of releases) {
  const { catalog, aliases, others, config } = read("stored/models");

  for (const released of catalog) {
    test(`the catalog has ${released.id}, with the fields of ${commit}`, async () => {
      assert.ok(listed.includes(released.id));
      const current = await companion.model(released.id);
      assert.deepEqual(brokenFields(replyFields("model", [released]), replyFields("model", [current])), []);
    });
  }

  test(`each alias of ${commit} names the same model`, () =>
    assertAllWork(Object.entries(aliases), async ([alias, id]) => assert.equal((await companion.model(alias)).id, id)));

  for (const stored of [...catalog, ...others]) {
    test(`${stored.name ?? stored.family}, as ${commit} wrote it, is read whole and can be costed`, async () => {
      // These are worked out again, so they may be corrected.
      const { params, active_params, kv_bytes_per_token, family, assumptions, ...shape } = stored;
      assertKept(shape, await companion.model(stored));
      const job = { model: stored, chip: "h100-sxm", chips: 8 };
      assert.ok((await companion.predictServing({ ...job, context_tokens: 1024 })).estimate_s > 0);
      assert.ok((await companion.predictTraining({ ...job, dp: 8, batch_sequences: 8, seq_len: 1024 })).estimate_s > 0);
    });
  }

  const text = JSON.stringify(config);
  for (const [form, file] of Object.entries({
    "UTF-8 bytes": Buffer.from(text),
    "an ArrayBuffer": new TextEncoder().encode(text).buffer,
    "UTF-8 with a byte-order mark": Buffer.from(`\ufeff${text}`),
    "UTF-16 with a byte-order mark": Buffer.from(`\ufeff${text}`, "utf16le"),
    "little-endian UTF-16 with no mark": Buffer.from(text, "utf16le"),
    "big-endian UTF-16 with no mark": Buffer.from(text, "utf16le").swap16(),
    "a code fence": `\`\`\`json\n${text}\n\`\`\``,
    "comments, Infinity and a trailing comma": `// A note.\n${text.slice(0, -1)}, /* Another. */ "top": Infinity, }`,
  })) {
    test(`importModel reads ${form}, as ${commit} did`, async () => {
      assert.equal((await companion.importModel(file)).params, (await companion.importModel(text)).params);
    });
  }
}
