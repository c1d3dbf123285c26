#include "core/api/tutor/passages.h"

#include <algorithm>
#include <cmath>

#include "core/api/drawn_json.h"
#include "core/api/json_writing.h"
#include "core/api/reply.h"
#include "core/api/tutor/givens.h"
#include "core/api/tutor/passage_json.h"
#include "core/api/tutor/state.h"
#include "core/base/limits.h"
#include "core/model/model_warnings.h"
#include "core/passage/checking.h"
#include "core/sheet/pictures/pictures.h"

namespace scaling::api {
namespace {

struct KeptPassage {
  Passage passage;
  std::optional<PictureSet> pictures;  // once they have been shown
};

std::vector<KeptPassage>& kept_passages() {
  static std::vector<KeptPassage> all;
  return all;
}

KeptPassage* find_passage(std::string_view id) {
  for (KeptPassage& kept : kept_passages()) {
    if (kept.passage.problem.id() == id) return &kept;
  }
  return nullptr;
}

KeptPassage& passage_named(std::string_view id) {
  if (KeptPassage* kept = find_passage(id)) return *kept;
  refuse(ErrorCode::kUnknownName, concat({"There is no passage ", in_quotes(id), "."}));
}

Json keep_passage(Passage passage) {
  Json summary = passage_summary_json(passage);
  KeptPassage* kept = find_passage(passage.problem.id());
  if (kept == nullptr && library().has(passage.problem.id())) FilePlace{"id"}.refuse("A problem already has this id.");
  library().keep(questions_of(passage));
  (kept != nullptr ? *kept : kept_passages().emplace_back()) = {std::move(passage)};
  return summary;
}

Setup read_setup(const JsonField& stated) {
  stated.allow_only({"chip", "model"});
  Setup setup;
  if (stated.has("chip")) setup.chip = CustomChip{read_chip(stated.at("chip"), Edition::kBook), stated.at("chip")};
  if (stated.has("model")) {
    const NamedModel model = read_model_object(stated.at("model"));
    setup.model = reader_model(model);
    setup.model_warning = guess_warning(model).value_or("");
  }
  return setup;
}

}  // namespace

std::string add_passage(const std::string& file) {
  return reply_on_first_use([&] { return keep_passage(load_passage(file)); });
}

std::string add_validated_passage(const std::string& file) {
  return reply_on_first_use<PassagesPart>([&] { return keep_passage(read_passage(file)); });
}

std::string passage(const std::string& id, const std::string& givens, const std::string& setup) {
  return reply_on_first_use<PassagesPart>(budgeted([&] {
    const Passage& found = passage_named(id).passage;
    const auto fit = [&] { return fit_setup(found, read_setup(JsonField::parse(setup))); };
    const FittedSetup fitted = setup.empty() ? FittedSetup() : on_first_use<SetupPart>(fit);
    const GivenValues values(found.sheet(), overlaid(fitted.givens, read_given_changes(found.sheet(), givens)));
    return passage_view_json(found, values, fitted);
  }));
}

std::string pictures(const std::string& id, const std::string& givens, double frame) {
  return reply_on_first_use<PicturesPart>(budgeted([&] {
    KeptPassage& kept = passage_named(id);
    const SheetDefinition& sheet = kept.passage.sheet();
    if (!kept.pictures) kept.pictures = read_pictures(kept.passage.file);
    std::optional<std::size_t> wanted;
    if (frame >= 0) wanted = static_cast<std::size_t>(std::fmin(frame, limits::kListLength));
    const Showing showing =
        show_pictures(*kept.pictures, GivenValues(sheet, read_given_changes(sheet, givens)), wanted);
    return json_object({{"captions", showing.captions},
                        {"frame", showing.frame},
                        {"pictures", json_list(showing.pictures, picture_json)}});
  }));
}

}  // namespace scaling::api
