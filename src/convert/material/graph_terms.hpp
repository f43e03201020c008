#pragma once

#include "convert/material/properties.hpp"
#include "convert/material/surface.hpp"
#include "scene/shading.hpp"

namespace unprefab {

/// A pass at time 0, from a plausible view.
struct GraphTerms {
    SurfaceTerms surface;
    /// What could not be understood, as sentences; and what no map and factor can hold, as nouns.
    std::set<std::string> notes;
    std::set<std::string> losses;
    /// Nothing that it draws could be understood.
    bool is_unknown = false;
};

GraphTerms graph_terms(Context& context, const ShadingPass& pass, Properties& properties);

} // namespace unprefab
