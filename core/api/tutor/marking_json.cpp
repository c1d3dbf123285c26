#include "core/api/tutor/marking_json.h"

#include <array>

#include "core/api/json_writing.h"

namespace scaling {
namespace {

constexpr auto kLineVerdicts = std::to_array<Named<marking::LineVerdict>>({
    {marking::LineVerdict::kBlank, "blank"},
    {marking::LineVerdict::kRight, "right"},
    {marking::LineVerdict::kWrong, "wrong"},
    {marking::LineVerdict::kFollows, "follows"},
    {marking::LineVerdict::kUnjudged, "unjudged"},
    {marking::LineVerdict::kUnreadable, "unreadable"},
});

Json marked_line_json(const marking::MarkedLine& line) {
  return json_object({{"verdict", name_in(kLineVerdicts, line.verdict)}, {"message", line.message}});
}

}  // namespace

Json marked_working_json(const marking::MarkedWorking& marked) {
  return json_object({{"first_wrong", marked.first_wrong ? Json(*marked.first_wrong) : Json()},
                      {"lines", json_list(marked.lines, marked_line_json)}});
}

}  // namespace scaling
