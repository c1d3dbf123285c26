#include <string>

#include "core/model/import/config_import.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {

void fuzz(std::string_view text) {
  accepts([&] {
    const std::string written = to_json(import_config(text).model).dump();
    std::string again;
    expect(accepts([&] { again = to_json(read_model(Json::parse(written))).dump(); }), "an imported model is valid");
    expect(again == written, "an imported model reads back");
  });
}

}  // namespace scaling
