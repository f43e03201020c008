#pragma once

#include "convert/material/evaluator.hpp"
#include "convert/material/map_maker.hpp"

namespace unprefab {

/// All but the name, the source and the shader.
Material build_surface(Evaluator& evaluator, MapMaker& maps);

/// Nothing unless the family has a shade colour.
std::optional<Toon> build_toon(Evaluator& evaluator, MapMaker& maps);

} // namespace unprefab
