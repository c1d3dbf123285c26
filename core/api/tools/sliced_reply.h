#pragma once

#include "core/base/json_field.h"
#include "core/base/sliced_work.h"

namespace scaling {

/// A method whose work runs in slices.
class SlicedReply : public SlicedWork {
 public:
  /// Once `advance` has returned 1.
  [[nodiscard]] virtual Json result() const = 0;
};

}  // namespace scaling
