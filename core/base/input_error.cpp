#include "core/base/input_error.h"

#include <array>

#include "core/base/named.h"

namespace scaling {

std::string_view name_of(ErrorCode code) {
  static constexpr auto kNames = std::to_array<Named<ErrorCode>>({
      {ErrorCode::kSyntax, "syntax"},
      {ErrorCode::kAmbiguous, "ambiguous"},
      {ErrorCode::kUnknownName, "unknown-name"},
      {ErrorCode::kDimension, "dimension"},
      {ErrorCode::kImpossible, "impossible"},
      {ErrorCode::kMissing, "missing"},
      {ErrorCode::kFormat, "format"},
      {ErrorCode::kLimit, "limit"},
  });
  return name_in(kNames, code);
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
