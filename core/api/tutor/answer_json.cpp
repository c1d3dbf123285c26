#include "core/api/tutor/answer_json.h"

#include <array>

#include "core/api/json_writing.h"
#include "core/api/pictures.h"
#include "core/api/reply.h"
#include "core/api/tutor/givens.h"
#include "core/api/tutor/problem_json.h"
#include "core/sheet/sheet_file.h"

namespace scaling {
namespace {

constexpr auto kVerdicts = std::to_array<Named<Verdict>>({
    {Verdict::kRight, "right"},
    {Verdict::kClose, "close"},
    {Verdict::kWrong, "wrong"},
    {Verdict::kUnreadable, "unreadable"},
});

Json report_row_json(const ReportRow& row) {
  Json json = json_object({{"label", row.label}, {"text", row.text}});
  if (!row.withheld_for.empty()) json["withheld_for"] = row.withheld_for;
  return json;
}

Json slip_json(const Slip& slip) { return json_object({{"id", slip.id}, {"message", slip.message}}); }

Json alternative_json(const SolvedAlternative& alternative) {
  Json json = json_object({{"when", alternative.when}, {"text", alternative.text}});
  if (alternative.ruled_out) json["ruled_out"] = *alternative.ruled_out;
  return json;
}

Json solved_value_json(const SolvedPart& solved) {
  if (const auto* number = std::get_if<double>(&solved.value)) return *number;
  if (const auto* text = std::get_if<std::string>(&solved.value)) return *text;
  return nullptr;
}

Json solved_part_json(const SolvedPart& solved) {
  const Part& part = *solved.part;
  Json json = json_object({{"id", part.id},
                           {"kind", name_in(kPartKinds, part.kind)},
                           {"value", solved_value_json(solved)},
                           {"unit", public_unit(part)},
                           {"text", solved.text},
                           {"lines", solved.lines}});
  if (solved.report) json["report"] = json_list(*solved.report, report_row_json);
  json["alternatives"] = json_list(solved.alternatives, alternative_json);
  json["gives_away"] = solved.gives_away;
  if (solved.impossible) json["impossible"] = solved.impossible->message;
  if (solved.book_text) {
    json["book"]["text"] = *solved.book_text;
    if (part.book && part.book->erratum) json["book"]["erratum"] = *part.book->erratum;
  }
  return json;
}

}  // namespace

Json solution_json(const Instance& instance, const Solution& solution) {
  return json_object({{"givens", givens_json(instance)},
                      {"parts", json_list(solution.parts, solved_part_json)},
                      {"lines", json_list(solution.lines, working_line_json)},
                      {"solution_html", solution.html}});
}

Json grade_json(const Grade& grade, std::string_view text) {
  Json json = json_object({{"verdict", name_in(kVerdicts, grade.verdict)},
                           {"message", grade.message},
                           {"slips", json_list(grade.slips, slip_json)},
                           {"carried_from", grade.carried_from}});
  if (grade.fault) json["fault"] = fault_json(*grade.fault, text);
  if (grade.report) json["report"] = json_list(*grade.report, report_row_json);
  return json;
}

std::vector<EarlierAnswer> read_earlier_answers(std::string_view request) {
  std::vector<EarlierAnswer> answers;
  if (request.empty()) return answers;
  const JsonField earlier = JsonField::parse(request);
  if (earlier.is_null()) return answers;
  for (const JsonField& member : earlier.members()) answers.push_back({std::string(member.key()), member.text()});
  return answers;
}

std::vector<std::string> read_revealed_parts(std::string_view request) {
  if (request.empty()) return {};
  const JsonField revealed = JsonField::parse(request);
  return revealed.is_null() ? std::vector<std::string>() : read_texts(revealed.items());
}

}  // namespace scaling
