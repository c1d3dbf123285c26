#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace scaling {

/// A half-open range of bytes in a text.
struct Span {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

enum class ErrorCode : std::uint8_t {
  kSyntax,       // text that the grammar does not cover
  kAmbiguous,    // text with more than one meaning
  kUnknownName,  // a symbol, function, id or field that does not exist
  kDimension,    // units that do not fit together, or not the kind expected
  kImpossible,   // a value that cannot be, such as zero chips
  kMissing,      // a field or hardware figure that is needed and absent
  kFormat,       // a file or object of the wrong shape
  kLimit,        // past one of the limits in limits.h
};

/// Anything wrong with what a caller supplied. Thrown inside the core, and handed over as a value at its edge.
struct InputError {
  ErrorCode code = ErrorCode::kSyntax;
  std::string message;
  std::optional<Span> span;
  std::string suggestion;  // text to put in place of the span
  std::string field;       // the given or JSON path at fault
};

std::string_view name_of(ErrorCode code);

[[noreturn]] void refuse(ErrorCode code, std::string_view message);
[[noreturn]] void refuse(ErrorCode code, std::string_view message, Span span, std::string_view suggestion = {});
[[noreturn]] void refuse_field(ErrorCode code, std::string_view field, std::string_view message);

/// Refuses with kImpossible unless `holds`.
void require(bool holds, std::string_view message);

}  // namespace scaling
