#pragma once

#include <string>

#include "core/base/input_error.h"

namespace scaling {

/// The message that `call` is refused with, or "accepted".
template <class Call>
std::string refusal(const Call& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.message;
  }
  return "accepted";
}

}  // namespace scaling
