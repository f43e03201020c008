#include "assets/model/gltf/gltf.hpp"
#include "assets/model/gltf/parts.hpp"
#include "base/limits.hpp"
#include "base/math.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace unprefab::gltf_import {
namespace {

ImportedTransform transform_of(Value node) {
    if (const Value numbers = node["matrix"]) {
        glm::dmat4 matrix(1);
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers.at(i).number(matrix[i / 4][i % 4]);
        return decomposed(matrix);
    }
    const glm::dvec4 turn = vector_of(node["rotation"], glm::dvec4(0, 0, 0, 1));
    return {vector_of(node["translation"], glm::dvec3(0)), glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
            vector_of(node["scale"], glm::dvec3(1))};
}

glm::dmat4 matrix_of(const ImportedTransform& local) {
    return glm::scale(glm::translate(glm::dmat4(1), local.translation) * glm::mat4_cast(local.rotation), local.scale);
}

Value default_scene(const File& file) {
    return file["scene"] ? file.item("scenes", file["scene"]) : file["scenes"].at(0);
}

bool has_clips(const Reading& reading) {
    return reading.file["animations"].size() != 0 && gltf_import_settings(reading.importer.settings).import_animation;
}

/// Goes down from the root, so that a circle of nodes is met as a second parent.
void link_nodes(const File& file, bool makes_names_unique, ImportedScene& scene) {
    std::vector<std::pair<uint32_t, int>> pending{{scene.root, 0}};
    while (!pending.empty()) {
        const auto [parent, depth] = pending.back();
        pending.pop_back();
        if (depth > limits::hierarchy_depth)
            fail(Code::limit_exceeded, "the model's hierarchy is deeper than {} levels", limits::hierarchy_depth);
        std::map<std::string, int> names;
        for (const Value reference :
             parent == scene.root ? default_scene(file)["nodes"] : file["nodes"].at(parent)["children"]) {
            const uint32_t index = file.index_in("nodes", reference);
            ImportedNode& node = scene.nodes[index];
            if (node.parent != no_index) fail(Code::damaged, "node {} has two parents, or is its own ancestor", index);
            node.parent = parent;
            if (makes_names_unique) node.name = gltfast_unique(node.name, names);
            scene.nodes[parent].children.push_back(index);
            pending.emplace_back(index, depth + 1);
        }
    }
}

ImportedCamera camera_of(Value camera) {
    constexpr double default_far_plane = 1000;
    const Value lens = camera["orthographic"].or_else(camera["perspective"]);
    return {.near_plane = lens["znear"].number(),
            .far_plane = lens["zfar"].number(default_far_plane),
            .vertical_degrees = glm::degrees(lens["yfov"].number(1)),
            .is_orthographic = static_cast<bool>(camera["orthographic"]),
            .orthographic_height = 2 * lens["ymag"].number(),
            .is_on = false};
}

ImportedLight light_of(Value light) {
    using enum ImportedLight::Type;
    const std::string_view type = light["type"].text();
    const Vec3 color = vector_of(light["color"], glm::dvec3(1));
    return {.type = type == "spot"          ? spot
                    : type == "directional" ? directional
                                            : point,
            .color = {linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b)},
            .intensity = light["intensity"].number(1) / std::numbers::pi,
            .range = light["range"].number(),
            .spot_degrees = 2 * glm::degrees(light["spot"]["outerConeAngle"].number(std::numbers::pi / 4))};
}

/// UnityGLTF drops the nodes that stand empty and alone above the rest. Returns whether there were any.
bool drop_empty_top_nodes(const Reading& reading) {
    ImportedScene& scene = reading.scene;
    std::set<int64_t> animated;
    if (has_clips(reading))
        for (const Value animation : reading.file["animations"])
            for (const Value channel : animation["channels"]) animated.insert(channel["target"]["node"].integer(-1));
    uint32_t top = scene.root;
    glm::dmat4 placement(1);
    while (scene.nodes[top].children.size() == 1 && scene.nodes[top].mesh == no_index &&
           !animated.contains(scene.nodes[top].children[0])) {
        top = std::exchange(scene.nodes[top].children, {})[0];
        scene.nodes[top].parent = no_index;
        placement *= matrix_of(scene.nodes[top].local);
    }
    if (top == scene.root) return false;
    scene.nodes[top].local = decomposed(placement);
    scene.nodes[top].parent = scene.root;
    scene.nodes[scene.root].children = {top};
    return true;
}

ScriptedImport gltfast_root(const Reading& reading, ScriptedImport root) {
    constexpr int64_t always_adds_root = 1;
    const Value settings = reading.importer.settings;
    const Value name = default_scene(reading.file)["name"];
    const std::vector<uint32_t>& top = reading.scene.nodes[reading.scene.root].children;
    // Until there was this setting, it always did.
    const bool always = settings["instantiationSettings"]["sceneObjectCreation"].integer(
                            settings["importSettings"] ? always_adds_root : 0) == always_adds_root;
    root.identifier = fmt::format("scenes/{}", name.text());
    root.root_name = name ? name.text() : "Scene";
    if (always || top.size() != 1) return root;
    root.adds_root = has_clips(reading);
    if (!root.adds_root) root.root_name = reading.scene.nodes[top[0]].name;
    return root;
}

ScriptedImport unity_gltf_root(const Reading& reading, ScriptedImport root) {
    const Value settings = reading.importer.settings;
    const std::string_view name = default_scene(reading.file)["name"].text();
    root.root_name = name.empty() ? "Scene" : name;
    root.identifier = settings["_useSceneNameIdentifier"].flag() ? "scenes/" + root.root_name : "main asset";
    root.adds_root = !settings["_removeEmptyRootObjects"].flag(true) || !drop_empty_top_nodes(reading);
    return root;
}

} // namespace

uint32_t Reading::add_node(uint32_t parent, std::string name) const {
    constexpr uint64_t values_in_a_node = sizeof(ImportedNode) / sizeof(double);
    file.spend(values_in_a_node);
    const auto index = static_cast<uint32_t>(scene.nodes.size());
    scene.nodes[parent].children.push_back(index);
    scene.nodes.push_back({.name = std::move(name), .parent = parent});
    return index;
}

void read_nodes(Reading& reading) {
    ImportedScene& scene = reading.scene;
    const Importer& importer = reading.importer;
    for (const Value node : reading.file["nodes"])
        scene.nodes.push_back({.name = importer.name_of("nodes", scene.nodes.size()), .local = transform_of(node)});
    scene.root = scene.nodes.size();
    scene.nodes.emplace_back();
    const bool wants_unique_names = importer.settings["importSettings"]["nodeNameMethod"].flag(true);
    link_nodes(reading.file, importer.package == Package::gltfast && (wants_unique_names || has_clips(reading)), scene);
}

/// Each gets a child of its own, since it has to be turned to look along Unity's Z.
void add_cameras_and_lights(Reading& reading) {
    const File& file = reading.file;
    std::vector<ImportedNode>& nodes = reading.scene.nodes;
    for (uint32_t index = 0; index < file["nodes"].size(); ++index) {
        const Value node = file["nodes"].at(index);
        if (node["camera"]) {
            const uint32_t child = reading.add_node(index, nodes[index].name + "-Camera");
            nodes[child].camera = camera_of(file.item("cameras", node["camera"]));
        }
        if (const Value light = node["extensions"]["KHR_lights_punctual"]["light"]) {
            const uint32_t child = reading.add_node(index, nodes[index].name + "_Orientation");
            nodes[child].light = light_of(file["extensions"]["KHR_lights_punctual"]["lights"].at(light.integer()));
        }
    }
}

void choose_root(Reading& reading) {
    ScriptedImport root = reading.scene.scripted.value_or(ScriptedImport());
    switch (reading.importer.package) {
    case Package::gltfast: root = gltfast_root(reading, root); break;
    case Package::unity_gltf: root = unity_gltf_root(reading, root); break;
    case Package::uni_gltf: root.identifier = root.root_name = "GLTF"; break;
    case Package::uni_vrm: root.identifier = root.root_name = "VRM1"; break;
    }
    reading.scene.scripted = std::move(root);
}

} // namespace unprefab::gltf_import
