#define JSON_NO_IO
#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace scaling {

/// Receives nlohmann_json's parse events. The method names are that library's.
class JsonBuilder {
 public:
  explicit JsonBuilder(std::string_view text) : text_(text) {}

  Json take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool truth) { return add(truth); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string& /*written*/) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }

  bool key(const std::string& name) {
    key_ = name;
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool end_object() {
    std::vector<const Json*> members;
    for (const Json& member : open_.back()->children_) members.push_back(&member);
    // A heap sort is a tenth of std::sort's code.
    const auto by_key = [](const Json* a, const Json* b) { return a->key() < b->key(); };
    std::ranges::make_heap(members, by_key);
    std::ranges::sort_heap(members, by_key);
    for (std::size_t i = 1; i < members.size(); ++i) {
      if (members[i]->key() == members[i - 1]->key()) members[i]->refuse("This field is given twice.");
    }
    return end_array();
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
  Json& place(Json value) {
    if (open_.empty()) return root_ = std::move(value);
    Json& parent = *open_.back();
    if (parent.is(Json::Kind::kArray)) {
      value.path_ = concat({parent.path_, "[", std::to_string(parent.children_.size()), "]"});
    } else {
      constexpr std::size_t kLongestShown = 40;
      value.path_ =
          concat({parent.path_, parent.path_.empty() ? "" : ".", key_.size() > kLongestShown ? in_quotes(key_) : key_});
      value.key_ = std::move(key_);
    }
    return parent.children_.emplace_back(std::move(value));
  }

  bool add(Json value) {
    place(std::move(value));
    return true;
  }

  bool open(Json container) {
    if (std::cmp_greater_equal(open_.size(), limits::kJsonDepth)) {
      refuse(ErrorCode::kLimit, "This JSON is past the limit on nesting, 32 levels.");
    }
    open_.push_back(&place(std::move(container)));
    return true;
  }

  std::string_view text_;
  Json root_;
  std::vector<Json*> open_;
  std::string key_;
};

Json Json::parse(std::string_view text) {
  if (text.size() > limits::kFileBytes)
    scaling::refuse(ErrorCode::kLimit, "This JSON is past the limit on size, 1 MB.");
  JsonBuilder builder(text);
  // json::sax_parse would link the readers of five binary formats too.
  const auto input = [&] { return nlohmann::detail::input_adapter(text.begin(), text.end()); };
  nlohmann::detail::parser<nlohmann::json, decltype(input())>(input()).sax_parse(&builder);
  return builder.take();
}

}  // namespace scaling
