// Registers the tools module. Methods take JSON or a file's text, and return JSON; wasm/tools.ts gives it types.
#include <emscripten/bind.h>

#include <memory>
#include <string>

#include "core/api/reply.h"
#include "core/api/tools/calculation.h"
#include "core/api/tools/collective_run.h"
#include "core/api/tools/job.h"
#include "core/api/tools/models.h"
#include "core/api/tools/serving_plan.h"
#include "core/api/tools/serving_run.h"
#include "core/api/tools/training_plan.h"
#include "core/api/tools/training_run.h"
#include "core/base/json.h"
#include "core/model/import/config_text.h"

namespace scaling {
namespace {

template <Json (*kMethod)(const JsonField&)>
void method(const char* name) {
  emscripten::function(name, +[](const std::string& request) { return reply_to(kMethod, request); });
}

template <auto kMethod>
void file_method(const char* name) {
  emscripten::function(name, +[](const std::string& file) { return reply([&] { return Json(kMethod(file)); }); });
}

template <Job::Start kStart>
void search(const char* name) {
  emscripten::function(name, +[](const std::string& request) { return std::make_unique<Job>(kStart, request); });
}

EMSCRIPTEN_BINDINGS(tools) {
  emscripten::class_<Job>("Job").function("advance", &Job::advance).function("result", &Job::result);

  method<list_models>("models");
  method<describe_model>("model");
  file_method<import_model>("importModel");
  file_method<shorten_config>("shortenConfig");
  method<predict_collective>("predictCollective");
  method<predict_training>("predictTraining");
  search<plan_training>("planTraining");
  method<predict_serving>("predictServing");
  search<plan_serving>("planServing");
  search<calculate>("calculate");
}

}  // namespace
}  // namespace scaling
