#include "core/base/json.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace scaling {
namespace {

/// Takes the events of `Json::sax_parse`. `Json::parse` would let a repeated key and any depth pass, and its time grows
/// with the square of an object's members.
class StrictReader {
 public:
  explicit StrictReader(std::string_view text) : text_(text) {}

  Json take() { return std::move(document_); }

  bool null() { return add(nullptr); }
  bool boolean(bool truth) { return add(truth); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string& /*written*/) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }

  bool key(const std::string& name) {
    open_.back().members.emplace_back(name, nullptr);
    if (open_.back().keys.insert(name).second) return true;
    refuse_field(ErrorCode::kFormat, path(), concat({path(), ": This field is given twice."}));
  }

  bool end_array() { return close(std::move(open_.back().items)); }

  bool end_object() {
    auto& members = open_.back().members;
    return close(Json::object_t(std::move_iterator(members.begin()), std::move_iterator(members.end())));
  }

  [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
    const std::string_view what = error.what();
    const std::size_t dash = what.find(" - ");
    std::string_view cause = what.contains("overflow") ? "a number is too large" : "it is empty";
    if (dash != std::string_view::npos) cause = what.substr(dash + 3);
    refuse(ErrorCode::kSyntax,
           concat({"This is not valid JSON at line ", std::to_string(std::ranges::count(before, '\n') + 1), ", column ",
                   std::to_string(before.size() - before.rfind('\n')), ": ", cause.substr(0, cause.find("; last read")),
                   "."}));
  }

 private:
  /// An array or an object that has not been closed yet.
  struct Container {
    Json::array_t items;
    std::vector<std::pair<std::string, Json>> members;  // the last is the one being read
    std::set<std::string> keys;
  };

  [[nodiscard]] std::string path() const {
    std::string path;
    for (const Container& outer : open_) {
      path =
          outer.members.empty() ? item_path(path, outer.items.size()) : member_path(path, outer.members.back().first);
    }
    return path;
  }

  bool add(Json value) {
    if (open_.empty()) {
      document_ = std::move(value);
    } else if (open_.back().members.empty()) {
      open_.back().items.push_back(std::move(value));
    } else {
      open_.back().members.back().second = std::move(value);
    }
    return true;
  }

  bool open() {
    if (std::cmp_greater_equal(open_.size(), limits::kJsonDepth)) {
      refuse(ErrorCode::kLimit, "This JSON is past the limit on nesting, 32 levels.");
    }
    open_.emplace_back();
    return true;
  }

  bool close(Json container) {
    open_.pop_back();
    return add(std::move(container));
  }

  std::string_view text_;
  Json document_;
  std::vector<Container> open_;
};

}  // namespace

Json parse_json(std::string_view text) {
  if (text.size() > limits::kFileBytes) refuse(ErrorCode::kLimit, "This JSON is past the limit on size, 1 MB.");
  StrictReader reader(text);
  Json::sax_parse(text, &reader);
  return reader.take();
}

std::string json_text(const Json& json) {
  constexpr int kOneLine = -1;
  return json.dump(kOneLine, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace scaling
