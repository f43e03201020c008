#pragma once

#include "assets/roots.hpp"
#include "convert/context.hpp"

namespace unprefab {

/// The prefabs and models that `--attach` names: by their file, or as `--select` would. Throws Error.
std::vector<Root> find_outfits(const Context& context, std::span<const Root> roots);

/// Those of the `selected` indices whose root has a humanoid and is no outfit. The report lists the others.
std::vector<size_t> only_avatars(Context& context, std::span<const Root> roots, std::span<const size_t> selected,
                                 std::span<const Root> outfits);

} // namespace unprefab
