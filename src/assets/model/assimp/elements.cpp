#include "assets/model/assimp/elements.hpp"

#ifdef UNPREFAB_HAS_ASSIMP

#include "base/name_encoding.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace unprefab::assimp_import {
namespace {

using Track = KeyedAnimation::Track;

template <class Vector, class Item, class Convert>
std::vector<Vector> converted(const Item* items, unsigned count, Convert convert) {
    std::vector<Vector> result;
    for (const Item& item : span_of(items, count)) result.push_back(convert(item));
    return result;
}

void add_bones(const aiMesh& part, const NodesByLabel& nodes, TriangleMesh& mesh) {
    TriangleMesh::Vertices& block = mesh.blocks.back();
    block.influences.resize(block.positions.size());
    for (const aiBone* bone : span_of(part.mBones, part.mNumBones)) {
        const auto node = nodes.find(bone->mName.C_Str());
        if (node == nodes.end()) fail(Code::damaged, "a skin has a bone that is no node of the scene");
        const auto index = static_cast<uint32_t>(
            std::ranges::find(mesh.bones, node->second, &ImportedSkin::Bone::node) - mesh.bones.begin());
        if (index == mesh.bones.size()) mesh.bones.push_back({node->second, matrix_of(bone->mOffsetMatrix)});
        for (const aiVertexWeight& weight : span_of(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < block.influences.size())
                block.influences[weight.mVertexId].push_back({index, weight.mWeight});
    }
}

void add_shapes(const aiMesh& part, const ModelRequest& request, TriangleMesh& mesh) {
    TriangleMesh::Vertices& block = mesh.blocks.back();
    for (const aiAnimMesh* shape : span_of(part.mAnimMeshes, part.mNumAnimMeshes)) {
        if (block.shapes.size() == mesh.blend_shapes.size())
            mesh.blend_shapes.push_back({.name = name_of(shape->mName, request), .frames = {{}}});
        TriangleMesh::Vertices::Moves& moves = block.shapes.emplace_back();
        const auto targets = span_of(shape->mVertices, std::min<size_t>(shape->mNumVertices, block.positions.size()));
        for (uint32_t vertex = 0; vertex < targets.size(); ++vertex)
            moves.add(vertex, vector_of(targets[vertex]) - block.positions[vertex], glm::dvec3(0));
    }
}

glm::dvec4 value_of(const aiVectorKey& key) {
    return {vector_of(key.mValue), 0};
}

glm::dvec4 value_of(const aiQuatKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
}

/// Returns false if the keys are damaged.
template <class Key>
bool set_track(std::span<Key> keys, double ticks_per_second, Track& result) {
    Track track;
    for (const Key& key : keys) {
        track.times.push_back(key.mTime / ticks_per_second);
        track.values.push_back(value_of(key));
    }
    if (!track.is_sound()) return keys.empty();
    result = std::move(track);
    return true;
}

/// Returns false if some of it is left out.
bool add_channels(const aiAnimation& animation, const NodesByLabel& nodes, KeyedAnimation::Take& take) {
    constexpr double usual_rate = 30;
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_rate;
    bool is_whole = animation.mNumMorphMeshChannels == 0;
    for (const aiNodeAnim* channel : span_of(animation.mChannels, animation.mNumChannels)) {
        const auto node = nodes.find(channel->mNodeName.C_Str());
        if (node == nodes.end()) continue;
        KeyedAnimation::NodeTracks& tracks = take.nodes[node->second];
        is_whole &= set_track(span_of(channel->mPositionKeys, channel->mNumPositionKeys), rate, tracks.translation);
        is_whole &= set_track(span_of(channel->mRotationKeys, channel->mNumRotationKeys), rate, tracks.rotation);
        is_whole &= set_track(span_of(channel->mScalingKeys, channel->mNumScalingKeys), rate, tracks.scale);
    }
    return is_whole;
}

} // namespace

glm::dmat4 matrix_of(const aiMatrix4x4& matrix) {
    glm::dmat4 result(1);
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 4; ++column) result[column][row] = matrix[row][column];
    return result;
}

std::string name_of(const aiString& name, const ModelRequest& request) {
    const std::string_view text = name.C_Str();
    return is_utf8(text) ? std::string(text)
                         : request.library.name_encoding().decode(text, request.report, request.asset.source);
}

ImportedMaterial material_of(const aiMaterial& material, const ModelRequest& request) {
    const auto text = [&](const char* key, unsigned type, unsigned index) {
        aiString value;
        ASSIMP(aiGetMaterialString)(&material, key, type, index, &value);
        return name_of(value, request);
    };
    // A property that is absent leaves its fallback alone.
    const auto numbers = [&](const char* key, unsigned type, unsigned index, Vec3 fallback) {
        std::array<ai_real, 3> values{fallback.x, fallback.y, fallback.z};
        unsigned count = values.size();
        ASSIMP(aiGetMaterialFloatArray)(&material, key, type, index, values.data(), &count);
        return Vec3(values[0], values[1], values[2]);
    };
    const auto map = [&](aiTextureType type) { return ImportedTexture{.path = text(AI_MATKEY_TEXTURE(type, 0))}; };
    const ImportedTexture normals = map(aiTextureType_NORMALS);
    return {.name = text(AI_MATKEY_NAME),
            .color = numbers(AI_MATKEY_COLOR_DIFFUSE, Vec3(1)),
            .color_map = map(aiTextureType_DIFFUSE),
            .opacity = numbers(AI_MATKEY_OPACITY, Vec3(1)).x,
            .normal_map = normals.path.empty() ? map(aiTextureType_HEIGHT) : normals,
            .emission = numbers(AI_MATKEY_COLOR_EMISSIVE, Vec3(0)),
            .emission_map = map(aiTextureType_EMISSIVE),
            .diffuse_map = map(aiTextureType_DIFFUSE),
            .specular_exponent = numbers(AI_MATKEY_SHININESS, Vec3(0)).x,
            .has_transparency_map = !map(aiTextureType_OPACITY).path.empty()};
}

void add_part(const aiMesh& part, uint32_t material, const NodesByLabel& nodes, const ModelRequest& request,
              TriangleMesh& mesh) {
    TriangleMesh::Triangles& list = mesh.lists.emplace_back(TriangleMesh::Triangles{mesh.blocks.size(), {}, material});
    for (const aiFace& face : span_of(part.mFaces, part.mNumFaces))
        if (face.mNumIndices == 3) list.indices.insert(list.indices.end(), face.mIndices, face.mIndices + 3);
    const auto vectors = [&](const aiVector3D* items) {
        return converted<glm::dvec3>(items, part.mNumVertices, vector_of);
    };
    mesh.blocks.push_back({.positions = vectors(part.mVertices),
                           .normals = vectors(part.mNormals),
                           .tangents = vectors(part.mTangents),
                           .bitangents = vectors(part.mBitangents),
                           .colors = converted<glm::dvec4>(part.mColors[0], part.mNumVertices, [](aiColor4D color) {
                               return glm::dvec4(color.r, color.g, color.b, color.a);
                           })});
    for (const aiVector3D* set : part.mTextureCoords)
        if (set)
            mesh.blocks.back().uv_sets.push_back(
                converted<glm::dvec2>(set, part.mNumVertices, [](aiVector3D uv) { return glm::dvec2(uv.x, uv.y); }));
    if (part.mNumBones != 0) add_bones(part, nodes, mesh);
    add_shapes(part, request, mesh);
}

void add_takes(const aiScene& file, const NodesByLabel& nodes, bool as_one_take, const ModelRequest& request,
               ImportedScene& scene) {
    std::vector<KeyedAnimation::Take> takes;
    for (const aiAnimation* animation : span_of(file.mAnimations, file.mNumAnimations)) {
        if (takes.empty() || !as_one_take) {
            takes.emplace_back();
            scene.takes.push_back({.name = as_one_take ? "Take 001" : name_of(animation->mName, request)});
        }
        if (!add_channels(*animation, nodes, takes.back()))
            request.report.warn(Code::not_converted, {request.asset.source, scene.takes.back().name},
                                "curves on blend shapes, and damaged ones, are left out; export the model as FBX");
    }
    for (size_t take = 0; take < takes.size(); ++take) scene.takes[take].end = takes[take].end();
    scene.animation = std::make_shared<KeyedAnimation>(scene.nodes, std::move(takes));
}

void add_cameras_and_lights(const aiScene& file, const NodesByLabel& nodes, ImportedScene& scene) {
    using enum ImportedLight::Type;
    for (const aiCamera* camera : span_of(file.mCameras, file.mNumCameras)) {
        // assimp 5.2 gives the whole angle, although its header speaks of half.
        const double aspect = camera->mAspect > 0 ? camera->mAspect : 1;
        if (const auto node = nodes.find(camera->mName.C_Str()); node != nodes.end())
            scene.nodes[node->second].camera = {
                .near_plane = camera->mClipPlaneNear,
                .far_plane = camera->mClipPlaneFar,
                .vertical_degrees = glm::degrees(2 * std::atan(std::tan(camera->mHorizontalFOV / 2) / aspect))};
    }
    for (const aiLight* light : span_of(file.mLights, file.mNumLights)) {
        const auto node = nodes.find(light->mName.C_Str());
        if (node == nodes.end() || light->mType == aiLightSource_AMBIENT) continue;
        scene.nodes[node->second].light = {
            .type = light->mType == aiLightSource_SPOT          ? spot
                    : light->mType == aiLightSource_DIRECTIONAL ? directional
                                                                : point,
            .color = {light->mColorDiffuse.r, light->mColorDiffuse.g, light->mColorDiffuse.b},
            .spot_degrees = glm::degrees(light->mAngleInnerCone)};
    }
}

} // namespace unprefab::assimp_import

#endif
