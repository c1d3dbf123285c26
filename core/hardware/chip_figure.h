#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scaling {

/// Every figure that a chip can have. Each has a row in kFigures.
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
  kDevices,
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
  kPeerBandwidth,
  kNodeBandwidth,
  kIbPortBandwidth,
  kIbSwitchPorts,
  kCount,  // not a figure, but how many there are
};

inline constexpr std::size_t kFigureCount = static_cast<std::size_t>(Figure::kCount);

struct FigureInfo {
  Figure figure;
  const char* name;  // in chips.json, in `{ base, ... }` and after the dot in the language
  const char* symbol;
  const char* means;
  const char* unit;
};

/// In the order that a reader is shown them.
inline constexpr auto kFigures = std::to_array<FigureInfo>({
    {Figure::kBf16Flops, "bf16_flops", "C_bf16", "bf16 FLOP rate", "FLOP/s"},
    {Figure::kFp32Flops, "fp32_flops", "C_fp32", "fp32 FLOP rate", "FLOP/s"},
    {Figure::kFp8Flops, "fp8_flops", "C_fp8", "fp8 FLOP rate", "FLOP/s"},
    {Figure::kInt8Flops, "int8_flops", "C_int8", "int8 rate", "FLOP/s"},
    {Figure::kInt4Flops, "int4_flops", "C_int4", "int4 rate", "FLOP/s"},
    {Figure::kFp4Flops, "fp4_flops", "C_fp4", "fp4 FLOP rate", "FLOP/s"},
    {Figure::kHbmCapacity, "hbm_capacity", "M_hbm", "HBM capacity", "B"},
    {Figure::kHbmBandwidth, "hbm_bandwidth", "W_hbm", "HBM bandwidth", "B/s"},
    {Figure::kPcieBandwidth, "pcie_bandwidth", "W_pcie", "PCIe bandwidth", "B/s"},
    {Figure::kClock, "clock", "f_clock", "clock", "Hz"},
    {Figure::kPrice, "price", "price", "price", "USD/s"},
    {Figure::kVmemCapacity, "vmem_capacity", "M_vmem", "VMEM capacity", "B"},
    {Figure::kVmemSpeedup, "vmem_speedup", "r_vmem", "VMEM bandwidth over HBM bandwidth", ""},
    {Figure::kIciBandwidth, "ici_bandwidth", "W_link", "ICI bandwidth, one link in one direction", "B/s"},
    {Figure::kHopLatency, "hop_latency", "T_hop", "latency of one hop", "s"},
    {Figure::kDcnBandwidth, "dcn_bandwidth", "W_dcn", "DCN bandwidth per chip", "B/s"},
    {Figure::kCores, "cores", "n_cores", "cores per chip", ""},
    {Figure::kDevices, "devices", "n_devices", "JAX devices per chip", ""},
    {Figure::kChipsPerHost, "chips_per_host", "n_host", "chips per host", ""},
    {Figure::kPodX, "pod_x", "X_pod", "pod's first side", ""},
    {Figure::kPodY, "pod_y", "Y_pod", "pod's second side", ""},
    {Figure::kPodZ, "pod_z", "Z_pod", "pod's third side", ""},
    {Figure::kWrapLength, "wrap_length", "n_wrap", "length at which an axis wraps around", ""},
    {Figure::kWrapCube, "wrap_cube", "n_cube", "side of the cubes that wrap around", ""},
    {Figure::kMxuSide, "mxu_side", "n_mxu", "MXU side", ""},
    {Figure::kMxusPerCore, "mxus_per_core", "n_mxus", "MXUs per core", ""},
    {Figure::kVpuSublanes, "vpu_sublanes", "n_sublanes", "VPU sublanes", ""},
    {Figure::kVpuLanes, "vpu_lanes", "n_lanes", "VPU lanes", ""},
    {Figure::kVpuAlus, "vpu_alus", "n_alus", "ALUs at each VPU position", ""},
    {Figure::kSms, "sms", "n_sm", "SMs", ""},
    {Figure::kBoostClock, "boost_clock", "f_boost", "boost clock", "Hz"},
    {Figure::kSmemPerSm, "smem_per_sm", "M_smem", "SMEM per SM", "B"},
    {Figure::kRegistersPerSm, "registers_per_sm", "M_registers", "registers per SM", "B"},
    {Figure::kTmemPerSm, "tmem_per_sm", "M_tmem", "TMEM per SM", "B"},
    {Figure::kTensorCoresPerSm, "tensor_cores_per_sm", "n_tc", "Tensor Cores per SM", ""},
    {Figure::kFp32LanesPerSm, "fp32_lanes_per_sm", "n_lanes", "fp32 lanes per SM", ""},
    {Figure::kVectorFlops, "vector_flops", "C_vector", "vector FLOP rate", "FLOP/s"},
    {Figure::kL2Capacity, "l2_capacity", "M_L2", "L2 cache", "B"},
    {Figure::kL2Bandwidth, "l2_bandwidth", "W_L2", "L2 bandwidth", "B/s"},
    {Figure::kGpusPerNode, "gpus_per_node", "n_node", "GPUs per node", ""},
    {Figure::kNvlinkPorts, "nvlink_ports", "n_ports", "NVLink ports", ""},
    {Figure::kNvlinkPortBandwidth, "nvlink_port_bandwidth", "W_port", "bandwidth of an NVLink port, one way", "B/s"},
    {Figure::kNvlinkBandwidth, "nvlink_bandwidth", "W_gpu", "NVLink egress per GPU", "B/s"},
    {Figure::kNvswitches, "nvswitches", "n_switches", "NVSwitches per node", ""},
    {Figure::kNvswitchPorts, "nvswitch_ports", "n_nvswitch", "ports on an NVSwitch", ""},
    {Figure::kPeerBandwidth, "peer_bandwidth", "W_peer", "bandwidth to each other GPU", "B/s"},
    {Figure::kNodeBandwidth, "node_bandwidth", "W_node", "egress per node", "B/s"},
    {Figure::kIbPortBandwidth, "ib_port_bandwidth", "W_ib", "bandwidth of an InfiniBand port, one way", "B/s"},
    {Figure::kIbSwitchPorts, "ib_switch_ports", "n_ib", "ports on an InfiniBand switch", ""},
});

constexpr const FigureInfo& info(Figure figure) { return *std::ranges::find(kFigures, figure, &FigureInfo::figure); }

std::optional<Figure> find_figure(std::string_view name);
std::vector<std::string> figure_names();

}  // namespace scaling
