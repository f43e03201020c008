#pragma once

#include "convert/ui/elements.hpp"

namespace unprefab {

/// Gives each element its size, and those in layout groups their places, as Unity's auto layout does: all widths first,
/// since the height of a text depends on its width.
void lay_out(const SceneBuilder& builder, std::span<PendingElement> elements);

} // namespace unprefab
