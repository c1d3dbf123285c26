#pragma once

#include <initializer_list>
#include <string_view>

#include "core/base/input_error.h"
#include "core/base/text.h"

// Refusals that blame one field of a run or a request, by its public name: "tp: This must divide ...".
namespace scaling {

[[noreturn]] inline void blame_field(ErrorCode code, std::string_view field,
                                     std::initializer_list<std::string_view> message) {
  refuse_field(code, field, concat({field, ": ", concat(message)}));
}

inline void require_field(bool holds, std::string_view field, std::initializer_list<std::string_view> message) {
  if (!holds) blame_field(ErrorCode::kImpossible, field, message);
}

/// Runs `work`, and blames `field` for any refusal that names none.
template <class Work>
auto blaming_field(std::string_view field, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (!error.field.empty()) throw;
    blame_field(error.code, field, {error.message});
  }
}

}  // namespace scaling
