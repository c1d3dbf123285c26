#include "core/exercise/solution.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/design.h"
#include "core/exercise/formula.h"
#include "core/exercise/layout.h"
#include "core/exercise/quantity.h"
#include "core/sheet/prose.h"
#include "core/working/mathml.h"
#include "core/working/working.h"

namespace scaling {
namespace {

class Solver {
 public:
  explicit Solver(const Instance& instance) : instance_(instance), sheet_(instance) {}

  Solution solve() && {
    for (const Part& part : instance_.problem().parts) {
      SolvedPart solved{.part = &part};
      solved.impossible = why_impossible([&] { solved = solve_part(part); });
      if (solved.impossible) solved.text = "None at these givens";
      solution_.parts.push_back(std::move(solved));
    }
    refuse_if_nothing_is_solved();
    for (SolvedPart& solved : solution_.parts) solved.gives_away = given_away_by(solved);
    solution_.html = block_html(possible_paragraphs(), sheet_);
    return std::move(solution_);
  }

 private:
  void refuse_if_nothing_is_solved() const {
    const auto impossible =
        std::ranges::find_if(solution_.parts, [](const auto& one) { return one.impossible.has_value(); });
    if (impossible == solution_.parts.end()) return;
    const auto is_solved = [](const SolvedPart& one) { return !std::holds_alternative<std::monostate>(one.value); };
    if (std::ranges::none_of(solution_.parts, is_solved)) throw InputError(*impossible->impossible);
  }

  /// Those of the solution's paragraphs that do not rest on an impossible step.
  std::vector<Wording> possible_paragraphs() {
    const bool all_possible =
        std::ranges::none_of(solution_.parts, [](const auto& one) { return one.impossible.has_value(); });
    if (all_possible) return paragraphs_shown(instance_.problem().solution, sheet_);
    std::vector<Wording> possible;
    for (const Paragraph& paragraph : instance_.problem().solution) {
      why_impossible([&] {
        for (const Wording& shown : paragraphs_shown({paragraph}, sheet_)) {
          plain_prose(shown, sheet_);
          possible.push_back(shown);
        }
      });
    }
    return possible;
  }

  /// Whether a line of the part's working comes to this.
  [[nodiscard]] bool shows(const SolvedPart& solved, const Term& result) const {
    return std::ranges::any_of(solved.lines, [&](std::size_t line) {
      const std::optional<Term>& shown = results_[line];
      return shown && shown->dimension == result.dimension && within(shown->value, result.value, 0);
    });
  }

  [[nodiscard]] bool gives_away(const SolvedPart& solved, const SolvedPart& other) const {
    std::vector<Term> needed;
    for (const std::size_t line : other.lines) {
      if (results_[line]) needed.push_back(*results_[line]);
    }
    if (needed.empty() || other.part->kind == PartKind::kDesign) return false;
    // A choice is plain once all that it compares is shown.
    if (other.part->kind != PartKind::kChoice) return shows(solved, needed.back());
    return std::ranges::all_of(needed, [&](const Term& result) { return shows(solved, result); });
  }

  [[nodiscard]] std::vector<std::string_view> given_away_by(const SolvedPart& solved) const {
    std::vector<std::string_view> ids;
    for (const SolvedPart& other : solution_.parts) {
      // A formula in symbols is not yet the number.
      const bool in_numbers = solved.part->kind != PartKind::kFormula;
      if (&other != &solved && in_numbers && gives_away(solved, other)) ids.push_back(other.part->id);
    }
    return ids;
  }

  std::size_t add_line(WorkingLine line, std::optional<Term> result = std::nullopt) {
    results_.push_back(result);
    solution_.lines.push_back(std::move(line));
    return solution_.lines.size() - 1;
  }

  void add_working(SolvedPart& solved, NodeId result) {
    line_of_node_.resize(recording_.nodes().size(), kUnwritten);
    for (const NodeId id : lines_behind(recording_, {&result, 1})) {
      if (line_of_node_[id] == kUnwritten) {
        const Node& node = recording_.node(id);
        const bool is_step = node.operation == Operation::kStep;
        line_of_node_[id] = add_line(working_line(recording_, id), is_step ? std::optional(node.result) : std::nullopt);
      }
      solved.lines.push_back(line_of_node_[id]);
    }
  }

  /// A result that is not a step is given a line of its own.
  NodeId as_line(const Term& result, std::string_view name, std::string_view unit) {
    if (recording_.node(result.node).operation == Operation::kStep) return result.node;
    const Term line = named(name, "The result", result);
    recording_.print_as(line, unit);
    return line.node;
  }

  static std::string option_text(const Part& part, const Value& answer) {
    for (const ChoiceOption& option : part.options) {
      if (option.id == answer.text()) return option.label;
    }
    part.answer.place.refuse(concat({in_quotes(answer.text()), " is not one of the options."}));
  }

  void solve_quantity(const Part& part, SolvedPart& solved) {
    const Term answer = quantity_answer(sheet_, part);
    solved.value = answer.value;
    solved.text = format(answer.value, part.unit, part.exact ? kFullDigits : kUsualDigits);
    add_working(solved, as_line(answer, "answer", part.unit));
  }

  void solve_choice(const Part& part, SolvedPart& solved) {
    const Value answer = sheet_.run(part.answer);
    const std::string label = option_text(part, answer);
    solved.value = answer.text();
    solved.text = label;
    add_working(solved, answer.node());
    std::string mathml = "<math><mtext>";
    append_escaped(mathml, label);
    solved.lines.push_back(add_line({"So", mathml + "</mtext></math>"}));
  }

  /// The formula as text, and as MathML if that is wanted.
  std::string formula_of(const Part& part, const Variation& variation, const std::optional<Code>& written,
                         std::string* mathml) const {
    Recording recording;
    const Overrides symbols = typical_symbols(instance_, part);
    // A tidy form may have a constant in it that holds only for the usual chip or dtype.
    const Variation tidy{.answer = written};
    const Variation& shown =
        written && is_written_right(instance_, part, variation, *written, symbols) ? tidy : variation;
    const NodeId id = recording.id_of(varied_answer(instance_, part, shown, symbols, Sheet::Sight::kFormula).number());
    if (mathml != nullptr) *mathml = expression_mathml(recording, id, Show::kFormula);
    return formula_text(recording, id);
  }

  void solve_formula(const Part& part, SolvedPart& solved) {
    std::string mathml;
    const std::string text = formula_of(part, {}, part.formula.written, &mathml);
    solved.value = text;
    solved.text = text;
    const Unrecorded quiet;
    const Term typical = varied_answer(instance_, part, {}, typical_symbols(instance_, part)).number();
    solved.lines.push_back(add_line({"In symbols", mathml}, typical));
  }

  void solve_design(const Part& part, SolvedPart& solved) {
    std::optional<BestLayout> best = best_layout(instance_, part);
    if (!best) {
      solved.text = "No layout that we tried meets the constraints at these givens";
      return;
    }
    solved.value = layout_text(best->layout, "\n");
    solved.text = layout_text(best->layout, "; ");
    solved.report = open_report(instance_, part, best->layout);
    for (auto& [name, value] : best->layout) {
      if (value.is_number()) value = symbol(name, value.number());
    }
    Sheet sheet(instance_, best->layout);
    sheet.add_steps(part.design.steps);
    add_working(solved, as_line(sheet.number(part.design.objective), "score", ""));
  }

  [[nodiscard]] std::vector<SolvedAlternative> alternatives(const Part& part, const std::string& answer_text) {
    const Unrecorded quiet;
    std::vector<SolvedAlternative> list;
    for (const Variation& alternative : part.alternatives) {
      const bool formula = part.kind == PartKind::kFormula;
      const std::optional<Value> value =
          formula ? possible_answer(instance_, part, alternative, typical_symbols(instance_, part))
                  : possible_answer(instance_, part, alternative, unrecorded_sheet_);
      if (!value) continue;
      std::string text;
      if (formula) {
        text = formula_of(part, alternative, alternative.written, nullptr);
      } else {
        text = part.kind == PartKind::kChoice ? option_text(part, *value) : format(value->number().value, part.unit);
      }
      if (text != answer_text) list.push_back({alternative.message, std::move(text), alternative.ruled_out});
    }
    return list;
  }

  SolvedPart solve_part(const Part& part) {
    SolvedPart solved{.part = &part};
    if (part.kind == PartKind::kQuantity) solve_quantity(part, solved);
    if (part.kind == PartKind::kChoice) solve_choice(part, solved);
    if (part.kind == PartKind::kFormula) solve_formula(part, solved);
    if (part.kind == PartKind::kDesign) solve_design(part, solved);
    solved.alternatives = alternatives(part, solved.text);
    if (part.book && instance_.is_usual()) {
      solved.book_text =
          part.kind == PartKind::kQuantity ? format(part.book->number, part.unit, kFullDigits) : part.book->text;
    }
    return solved;
  }

  static constexpr std::size_t kUnwritten = ~std::size_t{0};

  const WorkBudget budget_;
  const Instance& instance_;
  Sheet unrecorded_sheet_{instance_};  // for the alternatives; made before the recording begins
  Recording recording_;
  Sheet sheet_;
  Solution solution_;
  std::vector<std::optional<Term>> results_;  // of each of the solution's lines, if it has one
  std::vector<std::size_t> line_of_node_;
};

}  // namespace

Solution solve(const Instance& instance) { return Solver(instance).solve(); }

Plot plot(const Instance& instance, const Part& part) {
  if (part.kind != PartKind::kPlot) refuse(ErrorCode::kFormat, concat({"The part ", part.id, " is not a plot."}));
  return draw_plot(instance, part.plot);
}

}  // namespace scaling
