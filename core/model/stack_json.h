#pragma once

#include "core/base/json_field.h"
#include "core/model/stated_stack.h"

namespace scaling {

/// Refuses an unknown field, and a stack that cannot go with `flat`.
StatedStack read_stack(const JsonField& spec, const FlatModel& flat);

Json to_json(StatedStack stack);

}  // namespace scaling
