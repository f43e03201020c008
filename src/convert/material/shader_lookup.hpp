#pragma once

#include "assets/saved_material.hpp"
#include "assets/shader/shader.hpp"
#include "convert/context.hpp"
#include "convert/material/shader_table.hpp"

namespace unprefab {

class ShaderGraph;

/// All that could be found out about a shader.
struct FoundShader {
    /// For one that is neither present nor known, words that tell which it is.
    std::string name;
    Guid guid;
    std::optional<Shader> declaration;
    /// Of one whose file is among the inputs.
    const Asset* asset = nullptr;
    std::shared_ptr<const ShaderGraph> graph;
};

/// Read once per run. A shader that cannot be read is reported, and then known by its GUID at most.
const FoundShader& find_shader(Context& context, const SavedMaterial& material);

/// The .shader file among the inputs that has this name; null if there is none.
const Asset* shader_file_named(Context& context, std::string_view name);

/// The built-in table, unless the settings give another.
const ShaderTable& shader_table(const Context& context);

} // namespace unprefab
