#pragma once

#include <memory>

#include "core/base/json.h"
#include "core/search/search.h"

namespace scaling {

/// One run of a calculator, from `{ "kind": ..., "inputs": { ... } }` to the `Calculation` of wasm/calculator-types.ts.
/// Refuses an unknown kind or input. A value that cannot be used is no refusal: it is a fault in the result.
std::unique_ptr<Search> calculate(const Json& request);

}  // namespace scaling
