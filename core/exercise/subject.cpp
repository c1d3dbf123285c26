#include "core/exercise/subject.h"

#include <string>

#include "core/base/text.h"
#include "core/reader/words/agreement.h"
#include "core/sheet/shown_symbols.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

std::string plain_value(const Value& value) {
  return value.is_number() ? format_plain(value.number().value) : value.text();
}

/// The wording with its givens put in. Any other value that it shows is left out, so that nothing is worked out.
std::string with_givens(const Instance& instance, std::string_view wording) {
  std::string text;
  for (std::size_t open = wording.find('{'); open != std::string_view::npos; open = wording.find('{')) {
    const std::size_t close = wording.find('}', open);
    if (close == std::string_view::npos) break;
    const std::string_view inside = wording.substr(open + 1, close - open - 1);
    text += wording.substr(0, open);
    if (const Given* given = find_by_name(instance.definition().givens, inside)) {
      text += plain_value(instance.value(*given));
    } else if (inside.contains('|')) {
      text += inside.substr(inside.find('|') + 1);
    }
    wording.remove_prefix(close + 1);
  }
  return text += wording;
}

/// What all of a problem's answers share.
Subject problem_subject(const Instance& instance) {
  const Unrecorded quiet;
  Subject subject;
  const Problem& problem = instance.problem();
  subject.setting = problem.title;
  for (const Paragraphs* paragraphs : {&problem.statement, &problem.assumptions}) {
    for (const Paragraph& paragraph : *paragraphs) {
      subject.setting += concat({". ", with_givens(instance, paragraph.wording.text)});
    }
  }
  for (const Given& given : instance.definition().givens) {
    const Value& value = instance.value(given);
    subject.setting += concat({". ", plain_value(value), " ", given.means});
    if (value.is_number()) subject.givens.push_back({given.name, value.number()});
  }
  for (const std::string& name : shown_symbols(instance)) {
    const std::optional<Term> value = find_shown_symbol(instance, name);
    if (value && value->dimension != kCount) subject.givens.push_back({name, *value});
  }
  return subject;
}

Subject::Bound bound_of(const Part& part, std::string_view question) {
  if (part.threshold) return *part.threshold;
  if (part.limit == Limit::kNone) return guess_bound(question);
  return part.limit == Limit::kMost ? Subject::Bound::kBelow : Subject::Bound::kAbove;
}

}  // namespace

Subject subject_of(const Instance& instance, const Part& part) {
  Subject subject = problem_subject(instance);
  subject.question = with_givens(instance, part.asks.text);
  subject.bound = bound_of(part, subject.question);
  subject.per = part.per ? *part.per : guess_per(subject.question);
  if (part.counts) subject.counts = *part.counts;
  subject.is_exact = part.exact;
  subject.is_percentage = part.unit == "%";
  return subject;
}

Subject subject_of(const Instance& instance, const DesignField& field) {
  Subject subject = problem_subject(instance);
  subject.question = field.means;
  subject.per = guess_per(field.means);
  subject.is_exact = true;
  return subject;
}

}  // namespace scaling
