#include "recipes/recipe_run.hpp"

#include "base/text.hpp"
#include "convert/material/shader_table.hpp"
#include "convert/settings.hpp"
#include "formats/json_reader.hpp"
#include "recipes/patterns.hpp"
#include "scene/material.hpp"
#include "scene/scene.hpp"

namespace unprefab {
namespace {

std::string class_of(Value script) {
    const std::string_view name_space = script["namespace"].text();
    return fmt::format("{}{}{}", name_space, name_space.empty() ? "" : ".", script["class"].text());
}

Hooks::Entity entity_by_hook(const Hooks& hooks, Value script) {
    if (!hooks.map_script) return {};
    JsonWriter json;
    copy_json(json, script["fields"]);
    Hooks::Entity entity = hooks.map_script(class_of(script), json.take());
    if (entity.type.empty()) return {};
    Arena arena;
    const Value data = in_file("the map_script hook", [&] { return read_json(entity.data, arena); });
    if (data.kind() != Value::Kind::map) fail(Code::damaged, "the map_script hook gave data that is no JSON object");
    JsonWriter checked;
    copy_json(checked, data);
    return {entity.type, checked.take()};
}

Hooks::Entity entity_by_recipe(const Recipe& recipe, const ContentIndex& index, Value script) {
    for (const Recipe::Entity& rule : recipe.entities) {
        if (!matches_class(rule.script, class_of(script)) &&
            !equal_ignoring_case(rule.script, script["script_guid"].text()))
            continue;
        JsonWriter json;
        copy_members(json.begin_object(), script["fields"], rule.data);
        const ContentIndex::Row* row = index.row_with_id(value_at(script["fields"], rule.places).text());
        if (row && !row->source.empty()) json.member("prefab", row->source);
        return {rule.type, json.end_object().take()};
    }
    return {};
}

void add_entity(Node& node, const Hooks& hooks, const Recipe* recipe, const ContentIndex& index) {
    if (node.extras.text().find("\"components\"") == std::string::npos) return;
    Arena arena;
    for (const Value script : read_json("{" + node.extras.text() + "}", arena)["components"]) {
        Hooks::Entity entity = entity_by_hook(hooks, script);
        if (entity.type.empty() && recipe) entity = entity_by_recipe(*recipe, index, script);
        if (entity.type.empty()) continue;
        node.extras.key("entity").begin_object().member("type", entity.type).key("data").raw(entity.data).end_object();
        return;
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
    if (hooks.map_script || (recipe_ && !recipe_->entities.empty()))
        for (Node& node : scene.nodes) add_entity(node, hooks, recipe_, index_);
    if (hooks.color_vertices)
        for (Mesh& mesh : scene.meshes) color_vertices(mesh, hooks);
}

} // namespace unprefab
