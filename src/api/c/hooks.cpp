#include "api/c/job.hpp"

#include <algorithm>

struct unprefab_answer {
    std::string text;
};

void unprefab_answer_with(unprefab_answer* answer, const char* text) {
    answer->text = text;
}

namespace unprefab {
namespace {

std::vector<std::array<float, 4>> colors_by_hook(const unprefab_hooks& hooks, void* user, const Hooks::Mesh& mesh) {
    const std::string name(mesh.name);
    unprefab_mesh view{.name = name.c_str(),
                       .vertex_count = mesh.vertex_count,
                       .positions = mesh.positions,
                       .normals = mesh.normals,
                       .colors = mesh.colors};
    std::ranges::copy(mesh.uvs, view.uvs);
    std::vector<std::array<float, 4>> colors(mesh.vertex_count);
    if (hooks.color_vertices(user, &view, std::string(mesh.material).c_str(), std::string(mesh.shader).c_str(),
                             reinterpret_cast<float*>(colors.data())) == 0)
        colors.clear();
    return colors;
}

} // namespace

Hooks hooks_of(const unprefab_hooks& hooks, void* user) {
    Hooks all;
    if (hooks.rewrite_id)
        all.rewrite_id = [=](std::string_view id) {
            unprefab_answer path{std::string(id)};
            hooks.rewrite_id(user, std::string(id).c_str(), &path);
            return path.text;
        };
    if (hooks.choose_root)
        all.choose_root = [=](const Hooks::Root& root) {
            return hooks.choose_root(user, std::string(root.kind).c_str(), std::string(root.source).c_str(),
                                     std::string(root.name).c_str(), root.is_chosen) != 0;
        };
    if (hooks.map_shader)
        all.map_shader = [=](std::string_view shader) {
            unprefab_answer family;
            hooks.map_shader(user, std::string(shader).c_str(), &family);
            return family.text;
        };
    if (hooks.map_script)
        all.map_script = [=](std::string_view script, std::string_view fields) {
            unprefab_answer type;
            unprefab_answer data{Hooks::Entity().data};
            hooks.map_script(user, std::string(script).c_str(), std::string(fields).c_str(), &type, &data);
            return Hooks::Entity{type.text, data.text};
        };
    if (hooks.color_vertices)
        all.color_vertices = [=](const Hooks::Mesh& mesh) { return colors_by_hook(hooks, user, mesh); };
    if (hooks.decrypt_block)
        all.decrypt_block = [=](std::string_view bundle, size_t index, uint8_t* block, size_t size) {
            hooks.decrypt_block(user, std::string(bundle).c_str(), index, block, size);
        };
    return all;
}

} // namespace unprefab
