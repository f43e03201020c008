#pragma once

#include "destinations/godot/shaders/identifiers.hpp"
#include "scene/shading.hpp"

#include <span>

namespace unprefab::godot {

/// What the functions of one shader have in common.
struct ShaderScope {
    const shading::Graph& graph;
    bool is_gamma_space;
    /// For each of the graph's parameters.
    std::vector<std::string> uniforms;
    Identifiers identifiers;
    /// The helper functions, varyings and screen textures that have been used, by name.
    std::set<std::string_view> helpers;
};

/// Spells nodes of a graph as the statements of `vertex()` or `fragment()`. They compute in Unity's space, so that the
/// material's values keep their meaning.
class FunctionWriter {
public:
    /// Writes the variables that `outputs` need. An output may be 0.
    FunctionWriter(ShaderScope& scope, bool is_vertex, std::span<const shading::NodeId> outputs);

    /// Of one of the outputs; as an operand, it is in brackets if it has to be.
    std::string expression(shading::NodeId id) const { return as_number(id).text; }
    std::string operand(shading::NodeId id) const { return within(id, Binding::product); }

    /// One statement to a line.
    std::string statements;

private:
    /// From the loosest to the tightest.
    enum class Binding : uint8_t { choice, either, both, comparison, sum, product, prefix, whole };

    struct Spelling {
        std::string text;
        Binding binding = Binding::whole;
        /// Its type is bool.
        bool is_truth = false;
    };

    Spelling as_number(shading::NodeId id) const;
    std::string as_truth(shading::NodeId id, Binding tightest) const;
    std::string within(shading::NodeId id, Binding tightest) const;
    std::string widened(shading::NodeId id, int width) const;
    std::string helper(std::string_view name);

    void write(shading::NodeId id, bool is_shared);
    Spelling spell(const shading::Node& node);
    Spelling input(shading::Input input);
    Spelling transform(const shading::Node& node);
    Spelling read_texture(const shading::Node& node);
    Spelling logic(const shading::Node& node) const;
    Spelling function(const shading::Node& node) const;

    ShaderScope& scope_;
    const shading::Graph& graph_;
    bool is_vertex_;
    Identifiers identifiers_;
    std::vector<Spelling> spellings_;
};

/// Such as `0.5` or `vec3(1.0, 0.0, 0.0)`.
std::string shader_constant(Vec4 value, int width);
/// As a line comment, whatever the text holds.
std::string shader_comment(std::string_view text);

} // namespace unprefab::godot
