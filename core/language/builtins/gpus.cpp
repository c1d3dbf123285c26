#include "core/base/text.h"
#include "core/cost/gpu_cores.h"
#include "core/cost/gpu_ports.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/network_values.h"

namespace scaling {
namespace {

using A = const Arguments&;

Value one_node(A a) {
  GpuGroup<Term> group = make_gpu_group(a.chip(0), a[1]);
  group.nodes = 1;
  group.per_node = group.gpus;
  return group;
}

Value with_sharp(A a) {
  GpuGroup<Term> group = a.as<GpuGroup<Term>>(0);
  group.sharp = true;
  return group;
}

Value one_port(A a) {
  if (a.text(1) == "nvlink") return nvlink_port_bandwidth(a.chip(0));
  if (a.text(1) == "infiniband") return infiniband_port_bandwidth(a.chip(0));
  refuse(ErrorCode::kUnknownName,
         concat({"There is no link ", in_quotes(a.text(1)), "; there are nvlink and infiniband."}));
}

const BuiltinTable kGpuFunctions = {
    {"vector_alus",
     {anything("chip")},
     "A GPU's fp32 CUDA cores, or a TPU's vector ALUs.",
     [](A a) -> Value { return vector_alus<Term>(a.chip(0)); }},
    {"vector_rate",
     {anything("chip"), measured("clock", kPerSecond, "Hz")},
     "Their FLOP rate, at one operation a cycle.",
     [](A a) -> Value { return vector_rate(a.chip(0), a[1]); }},
    {"gpu_group",
     {anything("chip"), integral("gpus"), integral("inner").optional()},
     "The GPUs of one collective, outside mesh axes of `inner` GPUs, with .chip, .chips, .nodes and .bandwidth.",
     [](A a) -> Value { return make_gpu_group(a.chip(0), a[1], a.number_or(2, 1)); },
     ValueTraits<GpuGroup<Term>>::kDescription},
    {"gpu_node",
     {anything("chip"), integral("gpus")},
     "A group in one node, even if no real node is that large.",
     one_node},
    {"sharp", {anything("group")}, "The group, with its switches doing an AllReduce's sums.", with_sharp},
    {"gpu_egress",
     {anything("chip")},
     "What one GPU can send inside its node.",
     [](A a) -> Value { return gpu_egress<Term>(a.chip(0)); }},
    {"node_egress",
     {anything("chip")},
     "What one node can send to others.",
     [](A a) -> Value { return node_egress<Term>(a.chip(0)); }},
    {"replica_egress",
     {anything("chip"), counted("gpus")},
     "The egress of all the nodes under one copy of an array on this many GPUs.",
     [](A a) -> Value { return replica_egress(a.chip(0), a[1]); }},
    {"expected_ragged_share",
     {counted("k"), integral("gpus")},
     "The share of the GPUs that k independent picks reach.",
     [](A a) -> Value { return expected_ragged_share(a[0], a[1]); }},
    {"port_bandwidth",
     {anything("chip"), anything("link")},
     "What one 'nvlink' or 'infiniband' port can send.",
     one_port},
    {"sharp_counted",
     {},
     "True, but false under the slip of ignoring that switches do the sums.",
     [](A) -> Value { return sharp_counted<Term>(); }},
};

}  // namespace

std::span<const Builtin> gpu_functions() { return kGpuFunctions; }

}  // namespace scaling
