#pragma once

#include <string_view>

#include "core/exercise/comparison.h"
#include "core/exercise/grade.h"

// Parts whose answer is a formula. The sheet is evaluated with the part's symbols set to many values, so a formula's
// answer, alternatives and slips are written just as a quantity's are.
namespace scaling {

/// The part's symbols at their typical values, recorded by name. Where the answer would vanish there, as traffic does
/// on an axis of one chip, each 1 becomes a 2.
Overrides typical_symbols(const Instance& instance, const Part& part);

/// Whether `written` gives what the part does under `variation`, at these values of its symbols.
bool is_written_right(const Instance& instance, const Part& part, const Variation& variation, const Code& written,
                      const Overrides& symbols);

/// The reader's text may use the part's symbols, and C and W where the sheet has them.
Expression read_formula_answer(const Instance& instance, const Part& part, std::string_view text);

/// The same, with what is needed to work it out.
TypedFormula typed_formula(const Instance& instance, const Part& part, std::string_view text);

/// Whether the formula is what the part gives under some other assumption.
bool formula_follows(const Instance& instance, const Part& part, const TypedFormula& typed, const AnswerAt& answer_at);

Grade grade_formula(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling
