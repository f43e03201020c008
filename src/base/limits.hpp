#pragma once

#include <cstddef>

/// Past one of these an asset is refused with Code::limit_exceeded. docs/report.md lists them.
namespace unprefab::limits {

constexpr int nesting = 256;
constexpr int prefab_depth = 64;
constexpr int archive_depth = 4;
constexpr int hierarchy_depth = 4096;
constexpr size_t scene_objects = 10'000'000;
constexpr int texture_side = 16'384;

} // namespace unprefab::limits
