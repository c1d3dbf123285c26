#include "core/api/tutor/passage_json.h"

#include "core/api/json_writing.h"
#include "core/api/pictures.h"
#include "core/api/tutor/givens.h"
#include "core/api/tutor/problem_json.h"

namespace scaling {
namespace {

constexpr auto kOutcomeNames = std::to_array<Named<SetupUse::Outcome>>({
    {SetupUse::Outcome::kUsed, "used"},
    {SetupUse::Outcome::kNotNeeded, "not_needed"},
    {SetupUse::Outcome::kKept, "kept"},
});

Json pieces_json(const Passage& passage, const std::vector<ProsePiece>& pieces) {
  return json_list(pieces, [&](const ProsePiece& piece) {
    Json json = json_object({{"html", piece.html}});
    if (find_by_name(passage.sheet().givens, piece.name) != nullptr) json["given"] = piece.name;
    for (const Part& result : passage.problem.parts) {
      if (passage.step_of(result).name == piece.name) json["result"] = result.id;
    }
    return json;
  });
}

Json control_json(const MovableGiven& movable) {
  Json json = shown_given_json(movable.shown);
  json["stops"] = movable.stops;
  if (!movable.shown.given->labels.empty()) json["labels"] = movable.shown.given->labels;
  return json;
}

Json shown_result_json(const ShownResult& shown) {
  const Part& part = *shown.part;
  std::string all_lines;
  for (const WorkingLine& line : shown.lines) all_lines += line.mathml;
  Json json = json_object({{"id", part.id},
                           {"means", shown.step->means.value_or("")},
                           {"value", shown.value ? Json(*shown.value) : Json()},
                           {"unit", public_unit(part)},
                           {"text", shown.text},
                           {"working", all_lines},
                           {"lines", json_list(shown.lines, working_line_json)}});
  if (part.asked) json["asks_html"] = shown.asks_html;
  if (!shown.book_text || !part.book) return json;
  json["book_text"] = *shown.book_text;
  if (part.book->erratum) json["erratum"] = *part.book->erratum;
  return json;
}

Json setup_use_json(const SetupUse& use) {
  return json_object({{"name", use.name}, {"outcome", name_in(kOutcomeNames, use.outcome)}, {"why", use.why}});
}

}  // namespace

Json passage_summary_json(const Passage& passage) {
  const Problem& problem = passage.problem;
  Json json = json_object({{"id", problem.id()},
                           {"chapter", problem.chapter},
                           {"title", problem.title},
                           {"topic", problem.topic},
                           {"gives_away", passage.gives_away},
                           {"has_pictures", !passage.file.items_of("pictures").empty()},
                           {"questions", Json::array()}});
  for (const Part& result : problem.parts) {
    if (result.asked) json["questions"].push_back(result.id);
  }
  if (problem.book) json["book"] = json_object({{"section", problem.book->section}, {"line", problem.book->position}});
  return json;
}

Json passage_view_json(const Passage& passage, const GivenValues& givens, const FittedSetup& setup) {
  const PassageView view = view_passage(passage, givens);
  Json json = passage_summary_json(passage);
  add_members(json, {{"headline", view.headline},
                     {"statement", pieces_json(passage, view.statement)},
                     {"finding", pieces_json(passage, view.finding)},
                     {"assumptions_html", view.assumptions_html},
                     {"errata", passage.errata},
                     {"givens", givens_json(givens)},
                     {"controls", json_list(view.givens, control_json)},
                     {"results", json_list(view.results, shown_result_json)},
                     {"figures", json_list(view.figures, figure_json)},
                     {"setup", Json::object()}});
  if (passage.problem.book) json["book_url"] = book_url(passage.problem);
  if (view.side) {
    json["side"] = json_object({{"outlook", name_in(kOutlooks, view.side->outlook)},
                                {"label", view.side->label},
                                {"text", pieces_json(passage, view.side->text)}});
  }
  if (!view.suggestion_html.empty()) {
    json["try"] = json_object({{"html", view.suggestion_html}, {"givens", given_changes_json(view.suggested)}});
  }
  if (setup.chip) json["setup"]["chip"] = setup_use_json(*setup.chip);
  if (setup.model) json["setup"]["model"] = setup_use_json(*setup.model);
  return json;
}

}  // namespace scaling
