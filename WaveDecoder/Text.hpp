// WAVE's assembly language, in both directions.
#pragma once

#include "WaveDecoder/Program.hpp"

namespace wavelift::wave {

inline constexpr std::string_view specialRegisterNames[] = {"sr_thread_id_x",
                                                            "sr_thread_id_y",
                                                            "sr_thread_id_z",
                                                            "sr_wave_id",
                                                            "sr_lane_id",
                                                            "sr_workgroup_id_x",
                                                            "sr_workgroup_id_y",
                                                            "sr_workgroup_id_z",
                                                            "sr_workgroup_size_x",
                                                            "sr_workgroup_size_y",
                                                            "sr_workgroup_size_z",
                                                            "sr_grid_size_x",
                                                            "sr_grid_size_y",
                                                            "sr_grid_size_z",
                                                            "sr_wave_width",
                                                            "sr_num_waves",
                                                            "sr_mma_supported",
                                                            "sr_mma_m",
                                                            "sr_mma_n",
                                                            "sr_mma_k"};
inline constexpr std::string_view scopeNames[] = {"wave", "workgroup", "device", "system"};
inline constexpr std::string_view cacheHintNames[] = {"cached", "uncached", "streaming"};

/// A call's target is `function_` and its pc in hexadecimal.
std::string toText(const Instruction& instruction);

/// From `.kernel` to `.end`, indented by nesting, with each pc in a comment.
std::string disassemble(const Program& program);

/// Fails, naming the line. Control flow is not checked until the container is loaded.
Container assemble(std::string_view text, Encoding encoding);

} // namespace wavelift::wave
