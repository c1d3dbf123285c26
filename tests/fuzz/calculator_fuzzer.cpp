// A calculator's kind on the first line, then a line of name=text for each input, as a link would give them.
#include <algorithm>
#include <memory>

#include "core/api/tools/calculation.h"
#include "core/base/json.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {
namespace {

// A page can stop a search between any two slices, so a long one need not be finished here.
constexpr int kMostSlices = 8;

std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

void fuzz(std::string_view text) {
  const std::string_view kind = take_until(text, '\n');
  Json inputs = Json::object();
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    const std::string_view name = take_until(line, '=');
    inputs[name] = line;
  }
  std::unique_ptr<SlicedReply> search;
  if (!accepts([&] { search = calculate(Json::object({{"kind", kind}, {"inputs", inputs}})); })) return;
  for (int slice = 0; slice < kMostSlices; ++slice) {
    if (search->advance() < 1) continue;
    const JsonField shown = search->result();
    expect(shown.at("faults").items().empty() != shown.at("summary").text().empty(), "there is an answer or a fault");
    return;
  }
}

}  // namespace scaling
