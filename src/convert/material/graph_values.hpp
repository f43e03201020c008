#pragma once

#include "base/shading/graph.hpp"
#include "convert/material/lookups.hpp"
#include "convert/material/properties.hpp"

#include <set>

namespace unprefab {

/// What the material gives a parameter that is no texture, as the shader gets it.
Vec4 parameter_value(Properties& properties, const shading::Parameter& parameter);
/// A saved or default value of the property, as the shader gets it.
Vec4 as_shader_gets(const Properties& properties, const ShaderProperty& declared, Vec4 saved);

/// The nodes of a graph as terms, for one material at time 0. A plausible view stands in for the camera. Only what a
/// result needs is computed, so only that is noted as lost.
class GraphValues {
public:
    struct Stand {
        /// The cosine between a normal and the view.
        float facing = 1;
        /// Of all that lies behind the surface.
        float scene_color = 0;
    };

    GraphValues(Context& context, const shading::Graph& graph, Properties& properties, Stand stand)
        : context_(context), graph_(graph), properties_(properties), stand_(stand) {}

    /// A channel that the node lacks is its last.
    Term at(shading::NodeId id, int channel);
    Terms all(shading::NodeId id);

    /// What could not be understood, as sentences; and what no image can hold, as nouns.
    std::set<std::string> notes;
    std::set<std::string> losses;
    /// A texture that was read is set, but could not be had.
    bool lacks_texture = false;

private:
    Term compute(const shading::Node& node, int channel);
    Term of_view(float value);
    Term input(shading::Input input, int channel);
    Term sample(const shading::Node& node, int channel);
    Term transform(const shading::Node& node, int channel);
    Term dot(shading::NodeId a, shading::NodeId b);
    Term geometric(const shading::Node& node, int channel);
    Term of_two(const shading::Node& node, int channel);
    Term of_three(const shading::Node& node, int channel);

    Context& context_;
    const shading::Graph& graph_;
    Properties& properties_;
    Stand stand_;
    std::map<std::pair<shading::NodeId, int>, Term> known_;
};

} // namespace unprefab
