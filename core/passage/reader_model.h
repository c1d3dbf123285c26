#pragma once

#include <string>
#include <string_view>

#include "core/language/eval/value.h"
#include "core/model/model_json.h"

namespace scaling {

/// The model of a reader's set-up, as `model` in a passage's `for_model`.
struct ReaderModel {
  std::string name;
  FlatModel flat;
  StatedStack stack;
  double params = 0;
  double active_params = 0;
  double kv_bytes_per_token = 0;  // in bf16, within any window
};

ReaderModel reader_model(const NamedModel& model);

template <>
struct ValueTraits<ReaderModel> {
  static constexpr std::string_view kDescription = "the reader's model";
  static std::string text(const ReaderModel& model) { return model.name; }
  /// Refuses a size that would misdescribe the model, such as the one F of a mixture of experts.
  static Value member(const ReaderModel& model, std::string_view name);
};

}  // namespace scaling
