#include "convert/material/graph_values.hpp"
#include "convert/material/images.hpp"
#include "convert/material/shader_passes.hpp"
#include "convert/source_asset.hpp"

namespace unprefab {
namespace {

Shading::Value shading_value(Context& context, Properties& properties, const shading::Parameter& parameter) {
    using Kind = shading::Parameter::Kind;
    Shading::Value value;
    const ShaderProperty* declared = properties.declared(parameter.name);
    if (parameter.kind == Kind::tiling) {
        value.usual = {1, 1, 0, 0};
    } else if (declared && parameter.kind != Kind::texel_size) {
        value.usual = as_shader_gets(properties, *declared, declared->value);
        value.range = declared->range;
    }
    if (parameter.kind != Kind::texture) {
        value.numbers = parameter_value(properties, parameter);
        return value;
    }
    value.is_normal_map = value.usual == default_texture_color("bump");
    value.is_srgb = !value.is_normal_map;
    const SourceTexture* source = properties.texture(parameter.name).value_or(nullptr);
    if (!source || source->texture.shape != TextureShape::flat) return value;
    value.is_normal_map = source->texture.is_normal_map;
    value.is_srgb = (source->texture.is_srgb || source->texture.is_hdr) && !value.is_normal_map;
    value.map = texture_use(whole_image(context, *source, ImageRole::color_and_alpha).image, {source});
    return value;
}

/// Calls `visit` with the graph of each pass and each node that it uses.
template <class Visit>
void for_each_used_node(const std::vector<ShadingPass>& passes, Visit visit) {
    for (const ShadingPass& pass : passes) {
        const std::vector<bool> is_used = pass.surface->used_nodes();
        for (shading::NodeId id = 0; id < is_used.size(); ++id)
            if (is_used[id]) visit(pass.surface->graph, pass.surface->graph[id]);
    }
}

} // namespace

std::shared_ptr<const Shading> shading_of(Context& context, const FoundShader& shader, const ShaderPasses& passes,
                                          Properties& properties) {
    constexpr int64_t shader_id = 4'800'000;
    Shading shading{passes.passes,
                    {},
                    source_asset({shader.asset, shader_id}),
                    passes.is_plain_variant,
                    properties.is_gamma_space()};
    for_each_used_node(passes.passes, [&](const shading::Graph& graph, const shading::Node& node) {
        if (node.op != shading::Op::parameter && node.op != shading::Op::sample) return;
        const shading::Parameter& parameter = graph.parameters[node.index];
        if (const auto [entry, is_new] = shading.values.try_emplace({parameter.name, parameter.kind}); is_new)
            entry->second = shading_value(context, properties, parameter);
    });
    return std::make_shared<const Shading>(std::move(shading));
}

std::set<std::string> notes_of(const Shading& shading) {
    std::set<std::string> notes;
    for (const ShadingPass& pass : shading.passes)
        for (const shading::Note& omission : pass.surface->omissions) notes.insert(omission.text());
    for_each_used_node(shading.passes, [&](const shading::Graph& graph, const shading::Node& node) {
        if (node.op == shading::Op::unknown || node.op == shading::Op::flawed)
            notes.insert(graph.notes[node.index].text());
        if (node.op == shading::Op::parameter && graph.parameters[node.index].is_global)
            notes.insert(graph.parameters[node.index].name + " is set by a script");
    });
    return notes;
}

} // namespace unprefab
