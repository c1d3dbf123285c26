#pragma once

#include <string>

#include "core/api/tools/collective_run.h"
#include "core/base/json.h"

// Collective runs as the package takes them.
namespace scaling {

inline Json collective_spec(const char* op, const char* chip, double chips, double bytes,
                            const std::string& more = "") {
  Json run = parse_json("{" + more + "}");
  run["op"] = op;
  run["chip"] = chip;
  run["chips"] = chips;
  run["bytes"] = bytes;
  return run;
}

inline CollectivePrediction<double> collective_predicted(const JsonField& run) {
  return predict(read_collective_run(run));
}

}  // namespace scaling
