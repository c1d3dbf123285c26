#include "core/reader/words/vocabulary.h"

#include <array>

#include "core/base/text.h"
#include "core/reader/tokens/numeral.h"

namespace scaling {
namespace {

std::string_view singular(std::string_view word) {
  return word.size() > 2 && word.back() == 's' ? word.substr(0, word.size() - 1) : word;
}

}  // namespace

int place_among(std::string_view word, const char* words) {
  if (word.empty()) return -1;
  const char* const end = word.data() + word.size();
  for (int place = 0; *++words != 0; ++place) {
    const char* typed = word.data();
    while (typed != end && (*typed >= 'A' && *typed <= 'Z' ? *typed - 'A' + 'a' : *typed) == *words) {
      ++typed;
      ++words;
    }
    if (typed == end && *words == ' ') return place;
    while (*words != ' ') ++words;
  }
  return -1;
}

bool is_one_of(std::string_view word, const char* words) { return place_among(word, words) >= 0; }

bool is_hedge(std::string_view word) {
  return is_one_of(word,
                   " about approximately appr aprox roughly around circa ca nearly almost maybe perhaps probably "
                   "likely exactly precisely only just least most than over under above below beyond exceed exceeds "
                   "to of a an the like say think guess estimate estimated answer ans result total max min maximum "
                   "minimum ballpark order some basically essentially effectively uses use ");
}

bool is_copula(std::string_view word) {
  return is_one_of(word, " is are be was equals takes take needs need gets get got gives requires require becomes ");
}

bool is_consequence(std::string_view word) { return is_one_of(word, " so thus hence therefore implies "); }

bool is_condition(std::string_view word) {
  return is_one_of(word,
                   " for at with without when if on in of across over assuming using given since because which that "
                   "as ignoring including excluding after before from per ");
}

bool is_afterthought(std::string_view word) {
  return is_one_of(word,
                   " total overall each every apiece altogether combined ish or approximately roughly exactly "
                   "maybe max min maximum minimum faster slower more less fewer larger smaller bigger higher lower "
                   "longer shorter better worse cheaper needed required loaded written read sent moved rounded "
                   "i and but compute memory ");
}

bool is_noun(std::string_view word) {
  constexpr const char* kNouns =
      " token tok tkn tk param parameter weight chip tpu gpu device accelerator host node pod slice mesh topology "
      "torus core sm alu lane "
      "mxu vpu "
      "tensorcore switch switches leaf leaves spine su rack tray cable link port hop axis axes direction layer head "
      "expert sequence seq request req query queries prompt sample example batch batches microbatch step iteration "
      "it pass cycle element scalar value number entry entries float row col column dim dimension tile block shard "
      "way replica copy copies stage server machine instance user group unit matmul multiply multiplies "
      "multiplication addition activation checkpoint model kv cache mlp attention vocab embedding active cuda tensor "
      "vector training forward backward prefill decode generation output input hbm vmem smem sram ici dcn fsdp tp dp "
      "mfu utilization utilisation speedup ratio factor size bf16 bfloat16 fp32 float32 fp16 fp8 int8 int4 fp4 "
      "v3 v4 v4p v5e v5p v6e a100 h100 h800 h200 b200 gb200 ";
  return is_one_of(word, kNouns) || (word.ends_with('s') && is_one_of(singular(word), kNouns));
}

bool is_arithmetic(std::string_view word) {
  return scale_word(word) ||
         is_one_of(word,
                   " twice thrice double doubled triple tripled halve halved square squared cube cubed "
                   "root sqrt ceil floor power log log2 ln exp inverse reciprocal negative divided "
                   "multiplied not pair lakh crore ");
}

bool has_meaning(std::string_view word) {
  return is_hedge(word) || is_hedge(singular(word)) || is_copula(word) || is_condition(word) || is_afterthought(word) ||
         is_arithmetic(word) || is_arithmetic(singular(word)) || small_number(singular(word)) ||
         is_one_of(word, " versus ");
}

std::optional<double> small_number(std::string_view word) {
  const int place = place_among(word,
                                " zero one two three four five six seven eight nine ten eleven twelve thirteen "
                                "fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty "
                                "seventy eighty ninety ");
  if (place < 0) return std::nullopt;
  return place <= 20 ? place : (place - 18) * 10;
}

std::optional<double> scale_word(std::string_view word) {
  word = singular(word);
  for (const char* thousands : {" thousand million billion trillion quadrillion quintillion sextillion septillion ",
                                " kilo mega giga tera peta exa zetta yotta ", " thou mil bil tril ", " thsd mn bn tn ",
                                " thous mill bill trill ", " tsd mio bln trn "}) {
    if (const int place = place_among(word, thousands); place >= 0) return times_power_of_ten(1, 3 * (place + 1));
  }
  constexpr std::array kOthers = {100.0, 12.0, 0.5, 1.0 / 3, 0.25, 0.25, 0.2, 1.0 / 6, 0.125, 0.1, 0.0625, 0.01, 0.001};
  const int place = place_among(
      word, " hundred dozen half third quarter fourth fifth sixth eighth tenth sixteenth hundredth thousandth ");
  if (place < 0) return std::nullopt;
  return kOthers[static_cast<std::size_t>(place)];
}

}  // namespace scaling
