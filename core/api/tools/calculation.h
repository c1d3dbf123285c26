#pragma once

#include <memory>

#include "core/api/tools/sliced_reply.h"
#include "core/base/json_field.h"

namespace scaling {

/// One run of a calculator, from `{ "kind": ..., "inputs": { ... } }`.
std::unique_ptr<SlicedReply> calculate(const JsonField& request);

}  // namespace scaling
