#include "assets/model/gltf/parts.hpp"
#include "base/geometry.hpp"

#include <algorithm>
#include <numeric>

namespace unprefab::gltf_import {
namespace {

// A primitive's modes. Those below are points and lines.
constexpr int64_t triangle_list = 4;
constexpr int64_t triangle_strip = 5;

/// An index that does not fit becomes one that is out of range.
uint32_t as_index(double number) {
    return number >= 0 && number < UINT32_MAX ? static_cast<uint32_t>(number) : UINT32_MAX;
}

/// Equal for primitives that have the same attributes, and with `by_accessor`, the same vertices.
std::string vertex_key(Value primitive, bool by_accessor) {
    std::set<std::string> parts;
    const auto add = [&](Value attributes, size_t target) {
        for (const Value& attribute : attributes.children())
            parts.insert(fmt::format("{} {} {},", target, attribute.key(), by_accessor ? attribute.integer() : 0));
    };
    add(primitive["attributes"], 0);
    for (size_t target = 0; const Value attributes : primitive["targets"]) add(attributes, ++target);
    std::string key;
    for (const std::string& part : parts) key += part;
    return key;
}

std::vector<uint32_t> triangles_of(File& file, Value primitive, size_t vertex_count) {
    std::vector<uint32_t> indices;
    if (primitive["indices"]) {
        for (const double index : file.numbers(primitive["indices"], 1)) indices.push_back(as_index(index));
    } else {
        file.spend(vertex_count);
        indices.resize(vertex_count);
        std::iota(indices.begin(), indices.end(), 0);
    }
    const int64_t mode = primitive["mode"].integer(triangle_list);
    if (mode == triangle_list) return indices;
    std::vector<uint32_t> triangles;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == triangle_strip)
            triangles.insert(triangles.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        else
            triangles.insert(triangles.end(), {indices[0], indices[i + 1], indices[i + 2]});
    }
    return triangles;
}

void read_influences(File& file, Value attributes, TriangleMesh::Vertices& block) {
    block.influences.resize(block.positions.size());
    for (int set = 0; set < 2; ++set) {
        const auto joints = file.vectors<glm::dvec4>(attributes[fmt::format("JOINTS_{}", set)]);
        const auto weights = file.vectors<glm::dvec4>(attributes[fmt::format("WEIGHTS_{}", set)]);
        for (size_t vertex = 0; vertex < std::min({joints.size(), weights.size(), block.positions.size()}); ++vertex)
            for (int i = 0; i < 4; ++i)
                block.influences[vertex].push_back({as_index(joints[vertex][i]), weights[vertex][i]});
    }
}

void read_targets(File& file, Value targets, TriangleMesh::Vertices& block) {
    for (const Value target : targets) {
        auto offsets = file.vectors<glm::dvec3>(target["POSITION"]);
        auto turns = file.vectors<glm::dvec3>(target["NORMAL"]);
        const size_t count = std::min(std::max(offsets.size(), turns.size()), block.positions.size());
        offsets.resize(count, glm::dvec3(0));
        turns.resize(count, glm::dvec3(0));
        TriangleMesh::Vertices::Moves& moves = block.shapes.emplace_back();
        for (uint32_t vertex = 0; vertex < count; ++vertex) moves.add(vertex, offsets[vertex], turns[vertex]);
    }
}

TriangleMesh::Vertices vertices_of(File& file, Value primitive, bool is_skinned) {
    const Value attributes = primitive["attributes"];
    TriangleMesh::Vertices block{.positions = file.vectors<glm::dvec3>(attributes["POSITION"]),
                                 .normals = file.vectors<glm::dvec3>(attributes["NORMAL"]),
                                 .colors = file.vectors<glm::dvec4>(attributes["COLOR_0"], 1)};
    const auto tangents = file.vectors<glm::dvec4>(attributes["TANGENT"], 1);
    for (size_t i = 0; i < std::min(tangents.size(), block.normals.size()); ++i) {
        block.tangents.emplace_back(tangents[i]);
        block.bitangents.push_back(glm::cross(block.normals[i], block.tangents[i]) * tangents[i].w);
    }
    for (size_t set = 0; set < Geometry::uv_sets; ++set) {
        const Value accessor = attributes[fmt::format("TEXCOORD_{}", set)];
        if (!accessor) break;
        for (glm::dvec2& uv : block.uv_sets.emplace_back(file.vectors<glm::dvec2>(accessor))) uv.y = 1 - uv.y;
    }
    if (is_skinned) read_influences(file, attributes, block);
    read_targets(file, primitive["targets"], block);
    return block;
}

std::vector<ImportedSkin::Bone> bones_of(File& file, Value skin) {
    constexpr size_t matrix_size = 16;
    const Value accessor = skin["inverseBindMatrices"];
    const std::vector<double> numbers = accessor ? file.numbers(accessor, matrix_size) : std::vector<double>();
    file.spend(skin["joints"].size() * matrix_size);
    std::vector<ImportedSkin::Bone> bones;
    for (const Value joint : skin["joints"]) {
        const size_t first = bones.size() * matrix_size;
        ImportedSkin::Bone& bone = bones.emplace_back(ImportedSkin::Bone{file.index_in("nodes", joint)});
        for (int i = 0; i < int{matrix_size} && first < numbers.size(); ++i)
            bone.mesh_to_bone[i / 4][i % 4] = numbers[first + i];
    }
    return bones;
}

/// One of the Unity Meshes that a mesh of the file becomes.
struct MeshPart {
    std::vector<Value> primitives;
    std::string identifier;
};

class MeshReader {
public:
    explicit MeshReader(Reading& reading) : reading_(reading), file_(reading.file), scene_(reading.scene) {
        for (uint32_t index = 0; index < file_["meshes"].size(); ++index) {
            parts_.push_back(parts_of(index));
            size_t shapes = 0;
            for (const Value primitive : file_["meshes"].at(index)["primitives"])
                shapes = std::max(shapes, primitive["targets"].size());
            first_shapes_.push_back(first_shapes_.back() + shapes);
        }
    }

    void attach_to(uint32_t node_index) {
        const Value node = file_["nodes"].at(node_index);
        const uint32_t mesh = file_.index_in("meshes", node["mesh"]);
        if (const uint32_t count = first_shapes_[mesh + 1] - first_shapes_[mesh]; count != 0)
            reading_.shapes_of_node[node_index] = {first_shapes_[mesh], count};
        for (size_t part = 0; part < parts_[mesh].size(); ++part) {
            const auto [known, is_new] =
                built_.try_emplace({mesh, part, node["skin"].integer(-1)}, static_cast<uint32_t>(scene_.meshes.size()));
            if (is_new) scene_.meshes.push_back(build(node, mesh, parts_[mesh][part]));
            const std::string& name = scene_.meshes[known->second].name;
            const uint32_t holder =
                part == 0 ? node_index : reading_.add_node(node_index, fmt::format("{}_{}", name, part));
            scene_.nodes[holder].mesh = known->second;
        }
    }

private:
    std::vector<MeshPart> parts_of(uint32_t mesh) {
        Importer& importer = reading_.importer;
        const std::string name = importer.name_of("meshes", mesh);
        std::vector<MeshPart> parts;
        std::map<std::string, size_t> part_of_key;
        for (const Value primitive : file_["meshes"].at(mesh)["primitives"]) {
            if (primitive["mode"].integer(triangle_list) < triangle_list) {
                file_.warn(Code::not_converted, name, "points and lines are left out");
                continue;
            }
            const std::string key =
                importer.package == Package::gltfast ? vertex_key(primitive, importer.splits_by_vertices) : "";
            const auto [part, is_new] = part_of_key.try_emplace(key, parts.size());
            if (is_new) parts.push_back({.identifier = importer.identify("meshes", name)});
            parts[part->second].primitives.push_back(primitive);
        }
        return parts;
    }

    std::vector<ImportedBlendShape> blend_shapes_of(Value node, uint32_t index, Value primitive) const {
        const Value mesh = file_["meshes"].at(index);
        const Value names = mesh["extras"]["targetNames"].or_else(primitive["extras"]["targetNames"]);
        const Value weights = node["weights"].or_else(mesh["weights"]);
        const double full_weight = reading_.importer.full_weight();
        std::vector<ImportedBlendShape> shapes;
        for (uint32_t i = 0; i < primitive["targets"].size(); ++i) {
            const std::string_view name = names.at(i).text();
            shapes.push_back({.name = name.empty() ? std::to_string(i) : std::string(name),
                              .id = first_shapes_[index] + i,
                              .weight = weights.at(i).number() * full_weight,
                              .frames = {{.full_weight = full_weight}}});
        }
        return shapes;
    }

    ImportedMesh build(Value node, uint32_t index, const MeshPart& part) {
        TriangleMesh mesh{.blend_shapes = blend_shapes_of(node, index, part.primitives.front())};
        if (node["skin"] && part.primitives.front()["attributes"]["JOINTS_0"])
            mesh.bones = bones_of(file_, file_.item("skins", node["skin"]));
        std::map<std::string, size_t> block_of_key;
        for (const Value& primitive : part.primitives) {
            if (!file_.request.wants_geometry) break;
            const auto [block, is_new] = block_of_key.try_emplace(vertex_key(primitive, true), mesh.blocks.size());
            if (is_new) mesh.blocks.push_back(vertices_of(file_, primitive, !mesh.bones.empty()));
            // The scene's last material is glTF's default one.
            const Value material = primitive["material"];
            mesh.lists.push_back({block->second,
                                  triangles_of(file_, primitive, mesh.blocks[block->second].positions.size()),
                                  material.integer(-1) >= 0 ? file_.index_in("materials", material)
                                                            : static_cast<uint32_t>(scene_.materials.size() - 1)});
        }
        ImportedMesh result = imported_mesh_of(std::move(mesh), reading_.arrays);
        result.name = reading_.importer.name_of("meshes", index);
        result.identifier = part.identifier;
        return result;
    }

    Reading& reading_;
    File& file_;
    ImportedScene& scene_;
    // For each mesh of the file.
    std::vector<std::vector<MeshPart>> parts_;
    std::vector<uint32_t> first_shapes_{0};
    /// By mesh, part and skin.
    std::map<std::tuple<uint32_t, size_t, int64_t>, uint32_t> built_;
};

} // namespace

void read_meshes(Reading& reading) {
    MeshReader reader(reading);
    for (uint32_t node = 0; node < reading.file["nodes"].size(); ++node)
        if (reading.file["nodes"].at(node)["mesh"].integer(-1) >= 0) reader.attach_to(node);
}

} // namespace unprefab::gltf_import
