#pragma once

#include <memory>
#include <string>

#include "core/api/tools/sliced_reply.h"

namespace scaling {

/// Long work as JavaScript drives it. A job that is refused, at its start or later, is done, and replies with the
/// fault.
class Job {
 public:
  using Start = std::unique_ptr<SlicedReply> (*)(const JsonField& request);

  Job(Start start, const std::string& request);

  /// The share that is done.
  double advance();
  /// A reply, as reply.h has it, once `advance` has returned 1.
  [[nodiscard]] std::string result() const;

 private:
  std::unique_ptr<SlicedReply> work_;
  std::string fault_;
};

}  // namespace scaling
