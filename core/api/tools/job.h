#pragma once

#include <memory>
#include <string>

#include "core/api/reply.h"
#include "core/api/tools/sliced_reply.h"
#include "core/base/json.h"

namespace scaling {

/// A search as JavaScript drives it. One that is refused, at its start or later, is done, and replies with the fault.
class Job {
 public:
  using Planner = std::unique_ptr<SlicedReply> (*)(const JsonField& request);

  Job(Planner planner, const std::string& request) {
    attempt([&] { search_ = planner(JsonField::parse(request)); });
  }

  double advance() {
    double share = 1;
    attempt([&] { share = search_->advance(); });
    return share;
  }

  [[nodiscard]] std::string result() const {
    return fault_.empty() ? reply([&] { return search_->result(); }) : fault_;
  }

 private:
  template <class Step>
  void attempt(const Step& step) {
    try {
      if (fault_.empty()) step();
    } catch (const InputError& error) {
      fault_ = fault_reply(error);
    }
  }

  std::unique_ptr<SlicedReply> search_;
  std::string fault_;
};

}  // namespace scaling
