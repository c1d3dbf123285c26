import assert from "node:assert/strict";
import { test } from "node:test";
import { functionsOnFirstUse } from "../../scripts/build/split.js";

const MODULE = `(module
 (elem $0 (i32.const 1) $in_table $run_on_first_use<solve>)
 (export "a" (func $check))
 (func $check (param $0 i32)
  (call $shared
   (local.get $0)
  )
 )
 (func $in_table
  (return_call $callback_helper)
 )
 (func $run_on_first_use<solve>
  (call $shared)
  (call $solver)
 )
 (func $solver
  (call $solver)
  (call $solver_helper)
 )
 (func $solver_helper)
 (func $callback_helper)
 (func $shared)
)`;

test("a function is left for first use only if nothing but marked work reaches it", () => {
  assert.deepEqual(functionsOnFirstUse(MODULE), ["run_on_first_use<solve>", "solver", "solver_helper"]);
});
