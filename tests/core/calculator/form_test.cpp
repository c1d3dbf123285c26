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

TEST(Form, ReadsWordsThatAgreeWithTheBox) {
  const std::initializer_list<TypedBox> cases = {
      {"hardware", "price", "$2/hr per chip", "2 USD/hour"},
      {"hardware", "price", "$2 per GPU-hour", "2 USD/hour"},
      {"hardware", "price", "($32/hr) / 8", "4 USD/hour"},
      {"training", "batch_tokens", "4M tokens per step", "4M"},
      {"training", "chips", "256 v5p chips", "256"},
      {"training", "tp", "8-way", "8"},
      {"serving", "max_step_s", "under 30 ms per token", "30 ms"},
      {"hardware", "gpus_per_node", "8 per node", "8"},
      {"roofline", "B", "128 tokens", "128"},
  };
  for (const TypedBox& typed : cases) EXPECT_EQ(reading_of(typed), typed.reading) << typed.text;
}

TEST(Form, AsksAboutOtherWords) {
  const std::initializer_list<TypedBox> cases = {
      {"hardware", "price", "$32/hr for 8", "($32/hr) / 8"},
      {"hardware", "hbm_capacity", "640 GB for 8 GPUs", "(640 GB) / 8"},
      {"hardware", "price", "$2 per node", "$2"},
      {"training", "chips", "8 per node", "8"},
      {"training", "chips", "less than 8", "8"},
      {"training", "chips", "256 H100s", "256"},
      {"training", "batch_tokens", "4M sequences", "4M"},
      {"serving", "max_step_s", "over 30 ms", "30 ms"},
      {"collective", "ici_bandwidth", "90 GB/s bidirectional", "90 GB/s"},
  };
  for (const TypedBox& typed : cases) {
    const calculator::FormContents form = form_with(typed);
    ASSERT_EQ(form.faults.size(), 1) << typed.text;
    const InputError& fault = form.faults[0].error;
    const Span span = fault.span.value_or(Span{});
    EXPECT_EQ(std::string(typed.text).replace(span.start, span.end - span.start, fault.suggestion), typed.reading);
  }
}

TEST(Form, TakesABarePriceToBeByTheHour) {
  for (const std::string_view text :
       {"2.5", "$2.50", "2.5 USD/hour", "$60/day", "$60 a day", "$2.50 an hour per chip"}) {
    EXPECT_EQ(Calculated("hardware", {{"price", text}}).figure("tpu_v5e.price").text, "2.5 USD/hour") << text;
  }
}

}  // namespace
}  // namespace scaling
