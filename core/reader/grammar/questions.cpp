#include "core/reader/grammar/questions.h"

#include <string>

#include "core/base/text.h"
#include "core/reader/words/unit_words.h"

namespace scaling {

void refuse_range(Span span) { refuse(ErrorCode::kAmbiguous, "This is a range. Give one number.", span); }

void refuse_several(Span span) { refuse(ErrorCode::kAmbiguous, "There is more than one answer here. Give one.", span); }

void refuse_unit(const Token& word, std::string_view typed) {
  const std::string near = nearest_unit(word.text);
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(typed), " is not a unit or a name that is known here.", near.empty() ? "" : " Did you mean ",
                 near, near.empty() ? "" : "?"}),
         word.span, near);
}

}  // namespace scaling
