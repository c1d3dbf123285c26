#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scaling {

/// Every figure that a chip can have. The order is that of kFigures.
enum class Figure : std::uint8_t {
  kBf16Flops,
  kFp32Flops,
  kFp8Flops,
  kInt8Flops,
  kInt4Flops,
  kFp4Flops,
  kHbmCapacity,
  kHbmBandwidth,
  kPcieBandwidth,
  kClock,
  kPrice,
  kVmemCapacity,
  kVmemSpeedup,
  kIciBandwidth,
  kHopLatency,
  kDcnBandwidth,
  kCores,
  kChipsPerHost,
  kPodX,
  kPodY,
  kPodZ,
  kWrapLength,
  kWrapCube,
  kMxuSide,
  kMxusPerCore,
  kVpuSublanes,
  kVpuLanes,
  kVpuAlus,
  kSms,
  kBoostClock,
  kSmemPerSm,
  kRegistersPerSm,
  kTmemPerSm,
  kTensorCoresPerSm,
  kFp32LanesPerSm,
  kVectorFlops,
  kL2Capacity,
  kL2Bandwidth,
  kGpusPerNode,
  kNvlinkPorts,
  kNvlinkPortBandwidth,
  kNvlinkBandwidth,
  kNvswitches,
  kNvswitchPorts,
  kNodeBandwidth,
  kIbPortBandwidth,
  kIbSwitchPorts,
};

struct FigureInfo {
  const char* name;  // in chips.json, in `{ base, ... }` and after the dot in the language
  const char* symbol;
  const char* means;
  const char* unit;
};

inline constexpr auto kFigures = std::to_array<FigureInfo>({
    {"bf16_flops", "C_bf16", "bf16 FLOP rate", "FLOP/s"},
    {"fp32_flops", "C_fp32", "fp32 FLOP rate", "FLOP/s"},
    {"fp8_flops", "C_fp8", "fp8 FLOP rate", "FLOP/s"},
    {"int8_flops", "C_int8", "int8 rate", "FLOP/s"},
    {"int4_flops", "C_int4", "int4 rate", "FLOP/s"},
    {"fp4_flops", "C_fp4", "fp4 FLOP rate", "FLOP/s"},
    {"hbm_capacity", "M_hbm", "HBM capacity", "B"},
    {"hbm_bandwidth", "W_hbm", "HBM bandwidth", "B/s"},
    {"pcie_bandwidth", "W_pcie", "PCIe bandwidth", "B/s"},
    {"clock", "f_clock", "clock", "Hz"},
    {"price", "price", "price", "USD/s"},
    {"vmem_capacity", "M_vmem", "VMEM capacity", "B"},
    {"vmem_speedup", "r_vmem", "VMEM bandwidth over HBM bandwidth", ""},
    {"ici_bandwidth", "W_link", "ICI bandwidth, one link in one direction", "B/s"},
    {"hop_latency", "T_hop", "latency of one hop", "s"},
    {"dcn_bandwidth", "W_dcn", "DCN bandwidth per chip", "B/s"},
    {"cores", "n_cores", "cores per chip", ""},
    {"chips_per_host", "n_host", "chips per host", ""},
    {"pod_x", "X_pod", "pod's first side", ""},
    {"pod_y", "Y_pod", "pod's second side", ""},
    {"pod_z", "Z_pod", "pod's third side", ""},
    {"wrap_length", "n_wrap", "length at which an axis wraps around", ""},
    {"wrap_cube", "n_cube", "side of the cubes that wrap around", ""},
    {"mxu_side", "n_mxu", "MXU side", ""},
    {"mxus_per_core", "n_mxus", "MXUs per core", ""},
    {"vpu_sublanes", "n_sublanes", "VPU sublanes", ""},
    {"vpu_lanes", "n_lanes", "VPU lanes", ""},
    {"vpu_alus", "n_alus", "ALUs at each VPU position", ""},
    {"sms", "n_sm", "SMs", ""},
    {"boost_clock", "f_boost", "boost clock", "Hz"},
    {"smem_per_sm", "M_smem", "SMEM per SM", "B"},
    {"registers_per_sm", "M_registers", "registers per SM", "B"},
    {"tmem_per_sm", "M_tmem", "TMEM per SM", "B"},
    {"tensor_cores_per_sm", "n_tc", "Tensor Cores per SM", ""},
    {"fp32_lanes_per_sm", "n_lanes", "fp32 lanes per SM", ""},
    {"vector_flops", "C_vector", "vector FLOP rate", "FLOP/s"},
    {"l2_capacity", "M_L2", "L2 cache", "B"},
    {"l2_bandwidth", "W_L2", "L2 bandwidth", "B/s"},
    {"gpus_per_node", "n_node", "GPUs per node", ""},
    {"nvlink_ports", "n_ports", "NVLink ports", ""},
    {"nvlink_port_bandwidth", "W_port", "bandwidth of an NVLink port, one way", "B/s"},
    {"nvlink_bandwidth", "W_gpu", "NVLink egress per GPU", "B/s"},
    {"nvswitches", "n_switches", "NVSwitches per node", ""},
    {"nvswitch_ports", "n_nvswitch", "ports on an NVSwitch", ""},
    {"node_bandwidth", "W_node", "egress per node", "B/s"},
    {"ib_port_bandwidth", "W_ib", "bandwidth of an InfiniBand port, one way", "B/s"},
    {"ib_switch_ports", "n_ib", "ports on an InfiniBand switch", ""},
});

constexpr const FigureInfo& info(Figure figure) { return kFigures[static_cast<std::size_t>(figure)]; }

std::optional<Figure> find_figure(std::string_view name);
std::vector<std::string> figure_names();

}  // namespace scaling
