#include "core/base/input_error.h"

#include <array>
#include <utility>

namespace scaling {

std::string_view name_of(ErrorCode code) {
  static constexpr std::array<std::string_view, 8> kNames = {"syntax",     "ambiguous", "unknown-name", "dimension",
                                                             "impossible", "missing",   "format",       "limit"};
  return kNames[std::to_underlying(code)];
}

void refuse(ErrorCode code, std::string_view message) { throw InputError{code, std::string(message), {}, {}, {}}; }

void refuse(ErrorCode code, std::string_view message, Span span, std::string_view suggestion) {
  throw InputError{code, std::string(message), span, std::string(suggestion), {}};
}

void refuse_field(ErrorCode code, std::string_view field, std::string_view message) {
  throw InputError{code, std::string(message), {}, {}, std::string(field)};
}

void require(bool holds, std::string_view message) {
  if (!holds) refuse(ErrorCode::kImpossible, message);
}

}  // namespace scaling
