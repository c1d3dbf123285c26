import assert from "node:assert/strict";
import { test } from "node:test";
import { arranged, functionsOnFirstUse } from "../../scripts/build/split.js";

const [REST, PICTURES] = ["run_on_first_use<scaling::RestPart>", "run_on_first_use<scaling::PicturesPart>"];

const MODULE = `(module
 (elem $0 (i32.const 1) $in_table $${REST} $${PICTURES})
 (export "a" (func $check))
 (func $check (param $0 i32)
  (call $shared
   (local.get $0)
  )
 )
 (func $in_table
  (return_call $callback_helper)
 )
 (func $${REST}
  (call $shared)
  (call $solver)
 )
 (func $solver
  (call $solver)
  (call $for_both)
 )
 (func $${PICTURES}
  (call $for_both)
 )
 (func $for_both)
 (func $callback_helper)
 (func $shared)
)`;

test("a function is left for first use only if nothing but marked work reaches it", () => {
  assert.deepEqual(Object.fromEntries(functionsOnFirstUse(MODULE)), {
    rest: [REST, "solver"],
    pictures: [PICTURES],
    setup: [],
    passages: ["for_both"],
    answers: [],
  });
});

const adding = (name) => ` (func $${name}\n  (i32.add\n   (local.get $0)\n   (i32.const 1)\n  )\n )\n`;
const rooting = (name) => ` (func $${name}\n  (f64.sqrt\n   (f64.const 2)\n  )\n )\n`;

test("like functions are put side by side, and the stand-ins for a part take one name", () => {
  const imports = (first, second) => ` (import "env" "7" (func $host))
 (import "rest" "${first}" (func $one))
 (import "rest" "${second}" (func $other))
`;
  assert.equal(
    arranged(`(module\n${imports(7, 8)}${adding("a")}${rooting("b")}${adding("c")}${rooting("d")})\n`),
    `(module\n${imports("placeholder", "placeholder")}${adding("a")}${adding("c")}${rooting("b")}${rooting("d")})`,
  );
});
