#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

TEST(Form, RefusesAnUnknownKind) { EXPECT_THROW(Calculated("abacus"), InputError); }

TEST(Form, ReadsTextAsPeopleTypeIt) {
  for (const std::string_view text : {"4096", "4,096", "4Ki", "2^12", " 4 * 1024 "}) {
    EXPECT_EQ(Calculated("roofline", {{"B", text}, {"D", 1}, {"F", 1}})["flops"], 8192) << text;
  }
}

TEST(Form, TakesABlankForTheInitialValue) { EXPECT_EQ(Calculated("roofline", {{"B", " "}})["flops"], 68'719'476'736); }

TEST(Form, ReportsEveryFaultAtOnce) {
  EXPECT_EQ(Calculated("roofline", {{"B", "2.5"}, {"D", "0"}}).faults(),
            "B: This must be a whole number.D: This must be at least 1.");
}

struct TypedBox {
  const char* kind;
  const char* box;
  const char* text;
  const char* reading = "";
};

calculator::FormContents form_with(const TypedBox& typed) {
  return calculator::Calculation(typed.kind, {{typed.box, typed.text}}).form();
}

std::string reading_of(const TypedBox& typed) {
  const calculator::FormContents form = form_with(typed);
  if (!form.faults.empty()) return form.faults[0].error.message;
  for (const calculator::FieldGroup& group : form.groups) {
    const auto field = std::ranges::find(group.fields, typed.box, &calculator::DeclaredField::name);
    if (field != group.fields.end()) return field->reading;
  }
  return "no such box";
}

TEST(Form, SaysHowItReadsABox) {
  const std::initializer_list<TypedBox> cases = {
      {"serving", "max_step_s", "30", "30 s"},     {"serving", "max_step_s", "30ms", ""},
      {"collective", "bytes", "512", "512 bytes"}, {"hardware", "price", "2", "2 USD/hour"},
      {"roofline", "B", "2^12", "4096"},           {"roofline", "B", "4096", ""},
  };
  for (const TypedBox& typed : cases) EXPECT_EQ(reading_of(typed), typed.reading) << typed.text;
}

TEST(Form, TakesABarePriceToBeByTheHour) {
  for (const std::string_view text : {"2.5", "$2.50", "2.5 USD/hour", "$60/day"}) {
    EXPECT_EQ(Calculated("hardware", {{"price", text}}).figure("tpu_v5e.price").text, "2.5 USD/hour") << text;
  }
}

}  // namespace
}  // namespace scaling
