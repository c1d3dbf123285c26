#include "core/api/tools/job.h"

#include "core/api/reply.h"
#include "core/base/json.h"

namespace scaling {

Job::Job(Start start, const std::string& request) {
  try {
    work_ = start(JsonField::parse(request));
  } catch (const InputError& error) {
    fault_ = fault_reply(error);
  }
}

double Job::advance() {
  if (!fault_.empty()) return 1;
  try {
    return work_->advance();
  } catch (const InputError& error) {
    fault_ = fault_reply(error);
    return 1;
  }
}

std::string Job::result() const {
  return fault_.empty() ? reply([&] { return work_->result(); }) : fault_;
}

}  // namespace scaling
