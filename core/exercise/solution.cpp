#include "core/exercise/solution.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/design.h"
#include "core/exercise/formula.h"
#include "core/exercise/layout.h"
#include "core/exercise/prose.h"
#include "core/exercise/quantity.h"
#include "core/working/mathml.h"
#include "core/working/working.h"

namespace scaling {
namespace {

class Solver {
 public:
  explicit Solver(const Instance& instance) : instance_(instance), sheet_(instance) {}

  Json solve() {
    Json solution = Json::object({{"givens", instance_.as_json()}});
    Json& parts = solution.set("parts", Json::array());
    for (const Part& part : instance_.problem().parts) parts.push(solve_part(part));
    solution.set("lines", std::move(lines_));
    solution.set("solution_html", block_html(instance_.problem().json->at("solution"), sheet_));
    return solution;
  }

 private:
  std::size_t add_line(std::string_view means, const std::string& mathml) {
    Json& line = lines_.push(Json::object());
    line.set("means", means);
    line.set("mathml", mathml);
    return lines_.items().size() - 1;
  }

  void add_working(Json& view, NodeId result) {
    Json& indices = view.set("lines", Json::array());
    line_of_node_.resize(recording_.nodes().size(), kUnwritten);
    for (const NodeId id : lines_behind(recording_, {&result, 1})) {
      if (line_of_node_[id] == kUnwritten) {
        const WorkingLine line = working_line(recording_, id);
        line_of_node_[id] = add_line(line.means, line.mathml);
      }
      indices.push(line_of_node_[id]);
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
    for (const Json& option : part.json->at("options").items()) {
      if (option_id(option) == answer.text()) return option_label(option);
    }
    part.answer.json->refuse(concat({in_quotes(answer.text()), " is not one of the options."}));
  }

  static void add_words(Json& view, std::size_t line) {
    Json indices = view.at("lines");
    indices.push(line);
    view.set("lines", std::move(indices));
  }

  void solve_quantity(const Part& part, Json& view) {
    const Term answer = quantity_answer(sheet_, part);
    view.set("value", answer.value);
    view.set("text", format(answer.value, part.unit, part.exact ? kFullDigits : kUsualDigits));
    add_working(view, as_line(answer, "answer", part.unit));
  }

  void solve_choice(const Part& part, Json& view) {
    const Value answer = sheet_.run(part.answer);
    const std::string label = option_text(part, answer);
    view.set("value", answer.text());
    view.set("text", label);
    add_working(view, answer.node());
    std::string mathml = "<math><mtext>";
    append_escaped(mathml, label);
    add_words(view, add_line("So", mathml + "</mtext></math>"));
  }

  /// The formula as text, and as MathML if that is wanted.
  std::string formula_of(const Part& part, const Variation& variation, const Code& written, std::string* mathml) const {
    Recording recording;
    const Overrides symbols = typical_symbols(instance_, part);
    // A tidy form may have a constant in it that holds only for the usual chip or dtype.
    const Variation tidy{.answer = written};
    const Variation& shown =
        written && is_written_right(instance_, part, variation, written, symbols) ? tidy : variation;
    const NodeId id = recording.id_of(varied_answer(instance_, part, shown, symbols, Sheet::Sight::kFormula).number());
    if (mathml != nullptr) *mathml = expression_mathml(recording, id, Show::kFormula);
    return formula_text(recording, id);
  }

  void solve_formula(const Part& part, Json& view) {
    std::string mathml;
    const std::string text = formula_of(part, {}, part.written, &mathml);
    view.set("value", text);
    view.set("text", text);
    add_words(view, add_line("In symbols", mathml));
  }

  void solve_design(const Part& part, Json& view) {
    std::optional<BestLayout> best = best_layout(instance_, part);
    if (!best) {
      view.set("text", "No layout that we tried meets the constraints at these givens");
      return;
    }
    view.set("value", layout_text(best->layout, "\n"));
    view.set("text", layout_text(best->layout, "; "));
    view.set("report", layout_report(instance_, part, best->layout));
    for (auto& [name, value] : best->layout) {
      if (value.is_number()) value = symbol(name, value.number());
    }
    Sheet sheet(instance_, best->layout);
    sheet.add_steps(part.steps);
    add_working(view, as_line(sheet.number(part.answer), "score", ""));
  }

  [[nodiscard]] Json alternatives(const Part& part, const std::string& answer_text) {
    const Unrecorded quiet;
    Json list = Json::array();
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
      if (text != answer_text) list.push(Json::object({{"when", alternative.message}, {"text", text}}));
    }
    return list;
  }

  static Json book_figure(const Part& part, const Json& book) {
    const Json& printed = book.at("value");
    Json view =
        Json::object({{"text", part.kind == PartKind::kQuantity ? format(printed.number(), part.unit, kFullDigits)
                                                                : printed.text()}});
    if (const Json* erratum = book.find("erratum")) view.set("erratum", erratum->text());
    return view;
  }

  Json solve_part(const Part& part) {
    Json view = Json::object({{"id", part.id},
                              {"kind", part.json->at("kind").text()},
                              {"value", {}},
                              {"unit", part.unit == "%" ? "" : part.unit},
                              {"text", ""},
                              {"lines", Json::array()}});
    if (part.kind == PartKind::kQuantity) solve_quantity(part, view);
    if (part.kind == PartKind::kChoice) solve_choice(part, view);
    if (part.kind == PartKind::kFormula) solve_formula(part, view);
    if (part.kind == PartKind::kDesign) solve_design(part, view);
    view.set("alternatives", alternatives(part, view.at("text").text()));
    const Json* book = part.json->find("book");
    if (book != nullptr && instance_.is_usual()) view.set("book", book_figure(part, *book));
    return view;
  }

  static constexpr std::size_t kUnwritten = ~std::size_t{0};

  const WorkBudget budget_;
  const Instance& instance_;
  Sheet unrecorded_sheet_{instance_};  // for the alternatives; made before the recording begins
  Recording recording_;
  Sheet sheet_;
  Json lines_ = Json::array();
  std::vector<std::size_t> line_of_node_;
};

}  // namespace

Json solve(const Instance& instance) { return Solver(instance).solve(); }

}  // namespace scaling
