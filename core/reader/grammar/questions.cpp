#include "core/reader/grammar/questions.h"

#include "core/base/text.h"

namespace scaling {

void refuse_range(Span span) { refuse(ErrorCode::kAmbiguous, "This is a range. Give one number.", span); }

void refuse_several(Span span) { refuse(ErrorCode::kAmbiguous, "There is more than one answer here. Give one.", span); }

void refuse_wording(const Token& word) {
  refuse(ErrorCode::kAmbiguous,
         concat({in_quotes(word.text), " may change the number. Write it as arithmetic, or leave it out."}), word.span);
}

}  // namespace scaling
