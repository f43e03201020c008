#pragma once

#include "destinations/destination.hpp"
#include "destinations/vrm/lowering.hpp"

namespace unprefab {

void vrm_settings(const ConvertOptions& options, ConvertSettings& settings);

void write_vrm_output(const Lowering& lowering, const OutputFolder& output, const std::string& path);

void vrm0_settings(const ConvertOptions& options, ConvertSettings& settings);

void write_vrm0_output(const Lowering& lowering, const OutputFolder& output, const std::string& path);

} // namespace unprefab
