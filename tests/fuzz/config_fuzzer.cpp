#include <string>

#include "core/base/json.h"
#include "core/model/import/config_import.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {

void fuzz(std::string_view text) {
  accepts([&] {
    const std::string written = json_text(to_json(import_config(text).model));
    std::string again;
    expect(accepts([&] { again = json_text(to_json(read_model(parse_json(written)))); }), "an imported model is valid");
    expect(again == written, "an imported model reads back");
  });
}

}  // namespace scaling
