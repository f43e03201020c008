#include "recipes/recipe_run.hpp"

#include "base/text.hpp"
#include "convert/material/shader_table.hpp"
#include "convert/settings.hpp"
#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"
#include "recipes/patterns.hpp"
#include "scene/material.hpp"
#include "scene/scene.hpp"

namespace unprefab {
namespace {

Entity entity_by_hook(const Hooks& hooks, const Script& script) {
    if (!hooks.map_script) return {};
    JsonWriter json;
    write_json(json, script.fields.root());
    const Hooks::Entity answer = hooks.map_script(script.full_name(), json.take());
    if (answer.type.empty()) return {};
    Arena arena;
    const Value data = in_file("the map_script hook", [&] { return read_json(answer.data, arena); });
    if (data.kind() != Value::Kind::map) fail(Code::damaged, "the map_script hook gave data that is no JSON object");
    Entity entity{script.node, answer.type};
    copy_json(entity.data, data);
    return entity;
}

Entity entity_by_recipe(const Recipe& recipe, const ContentIndex& index, const Script& script) {
    for (const Recipe::Entity& rule : recipe.entities) {
        if (!matches_class(rule.script, script.full_name()) && !equal_ignoring_case(rule.script, script.guid)) continue;
        Entity entity{script.node, rule.type};
        copy_members(entity.data.begin_object(), script.fields.root(), rule.data);
        const ContentIndex::Row* row = index.row_with_id(text_at(script.fields.root(), rule.places));
        if (row && !row->source.empty()) entity.data.member("prefab", row->source);
        entity.data.end_object();
        return entity;
    }
    return {};
}

/// A node's first script that makes an entity decides.
void add_entities(Scene& scene, const Hooks& hooks, const Recipe* recipe, const ContentIndex& index) {
    std::vector<bool> has_entity(scene.nodes.size());
    for (const Script& script : scene.scripts) {
        if (script.node == no_node || has_entity[script.node]) continue;
        Entity entity = entity_by_hook(hooks, script);
        if (entity.type.empty() && recipe) entity = entity_by_recipe(*recipe, index, script);
        if (entity.type.empty()) continue;
        has_entity[script.node] = true;
        scene.entities.push_back(std::move(entity));
    }
}

void color_vertices(Mesh& mesh, const Hooks& hooks) {
    const Geometry& geometry = *mesh.geometry;
    Hooks::Mesh view{.name = mesh.name,
                     .vertex_count = geometry.positions.size(),
                     .positions = floats_of(geometry.positions),
                     .normals = floats_of(geometry.normals),
                     .colors = floats_of(geometry.colors)};
    for (size_t set = 0; set < Geometry::uv_sets; ++set) view.uvs[set] = floats_of(geometry.uvs[set]);
    for (Primitive& primitive : mesh.primitives) {
        if (!primitive.material) continue;
        view.material = primitive.material->name;
        view.shader = primitive.material->shader;
        std::vector<Vec4> colors;
        for (const auto& [red, green, blue, alpha] : hooks.color_vertices(view)) {
            const Vec4 color(red, green, blue, alpha);
            colors.push_back(is_finite(color) ? glm::clamp(color, 0.0F, 1.0F) : Vec4(1));
        }
        if (colors.empty()) continue;
        if (colors.size() != view.vertex_count)
            fail(Code::damaged, "the color_vertices hook gave {} colours for the {} vertices of {}", colors.size(),
                 view.vertex_count, mesh.name);
        primitive.color_sets = {std::make_shared<const std::vector<Vec4>>(std::move(colors))};
    }
}

} // namespace

void RecipeRun::adjust(ConvertSettings& settings) const {
    if (recipe_) {
        settings.shader_table = recipe_->shaders;
        // The user's own come later, and so win.
        for (const auto& [path, name] : recipe_->named_ids)
            settings.named_ids.insert(settings.named_ids.begin(), fmt::format("{}={}", path, name));
    }
    if (!inputs_.hooks.map_shader) return;
    auto table =
        std::make_shared<ShaderTable>(settings.shader_table ? *settings.shader_table : ShaderTable::built_in());
    table->mapper = inputs_.hooks.map_shader;
    settings.shader_table = std::move(table);
}

void RecipeRun::adjust(Scene& scene) const {
    const Hooks& hooks = inputs_.hooks;
    if (hooks.map_script || (recipe_ && !recipe_->entities.empty())) add_entities(scene, hooks, recipe_, index_);
    if (hooks.color_vertices)
        for (Mesh& mesh : scene.meshes) color_vertices(mesh, hooks);
}

} // namespace unprefab
