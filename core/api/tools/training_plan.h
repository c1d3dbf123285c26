#pragma once

#include <memory>

#include "core/api/tools/sliced_reply.h"

namespace scaling {

/// `planTraining`.
std::unique_ptr<SlicedReply> plan_training(const JsonField& request);

}  // namespace scaling
