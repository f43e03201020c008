#pragma once

#include <cstdint>

namespace unprefab {

/// An index into Scene::nodes.
using NodeIndex = uint32_t;
constexpr NodeIndex no_node = UINT32_MAX;

} // namespace unprefab
