#pragma once

#include "core/base/json.h"

namespace scaling {

/// Throws the error again as the fault of a field in a problem file, unless a field within it is already to blame.
[[noreturn]] inline void blame(InputError& error, const Json& field) {
  // A span would point into the file's text, which the caller does not have.
  error.span.reset();
  if (error.field.empty() || error.field == "chip") error.field = field.path();
  throw std::move(error);
}

template <class Work>
auto blaming(const Json& field, const Work& work) {
  try {
    return work();
  } catch (InputError& error) {
    blame(error, field);
  }
}

}  // namespace scaling
