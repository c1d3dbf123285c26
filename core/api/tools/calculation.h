#pragma once

#include <memory>

#include "core/base/json_field.h"
#include "core/search/search.h"

namespace scaling {

/// One run of a calculator, from `{ "kind": ..., "inputs": { ... } }`.
std::unique_ptr<Search> calculate(const JsonField& request);

}  // namespace scaling
