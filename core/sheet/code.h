#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/language/syntax/expression.h"

// The expressions and the wording of a file. Each knows where it stood, so that a fault found later names its field.
namespace scaling {

struct FilePlace {
  std::string path;  // such as "parts[2].answer"

  /// Refuses with "path: message".
  [[noreturn]] void refuse(std::string_view message, ErrorCode code = ErrorCode::kFormat) const {
    refuse_field(code, path, concat({path, ": ", message}));
  }
};

struct Code {
  Expression expression;
  FilePlace place;
};

/// Text that prose.h sets.
struct Wording {
  std::string text;
  FilePlace place;
};

/// Wording that may hold at some givens only.
struct Paragraph {
  Wording wording;
  std::optional<Code> only_if;
  bool book_only = false;  // shown at the usual givens alone
};

using Paragraphs = std::vector<Paragraph>;

/// Runs `work`. An error becomes the fault of the field at `place`, unless a field within it is already to blame.
template <class Work>
auto blaming(const FilePlace& place, const Work& work) {
  try {
    return work();
  } catch (InputError& error) {
    // A span would point into the file's text, which the caller does not have.
    error.span.reset();
    if (error.field.empty() || error.field == "chip") error.field = place.path;
    throw;
  }
}

}  // namespace scaling
