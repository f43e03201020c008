#pragma once

#include "assets/mesh.hpp"
#include "assets/model/model_formats.hpp"
#include "formats/object_file.hpp"

namespace unprefab {

struct ImportSettings;
struct ModelClip;
struct ModelHierarchy;

/// A model file as Unity imports it: the objects of a prefab under Unity's fileIDs and field names, with its
/// meshes, materials, embedded images, Avatar and clips. The root GameObject comes first.
class Model final : public ObjectFile {
public:
    /// The id of the model as a whole, unless a package imports it. No object of objects() has it.
    static constexpr int64_t prefab_id = 100'100'000;
    static constexpr int64_t avatar_id = 9'000'000;

    struct Id {
        int64_t file_id = 0;
        ClassId class_id{};
        std::string identifier;
    };

    /// Throws Error. What it approximates goes to the library's report.
    Model(const Library& library, const Asset& asset);
    ~Model() override;

    std::span<const ObjectInfo> objects() const override;
    Value read(size_t index, Arena& arena) const override;

    /// The geometry of a Mesh object, built anew on each call. Throws Error.
    std::shared_ptr<const MeshData> mesh(int64_t id) const;

    /// Every id that Unity gives, `prefab_id` included.
    std::span<const Id> ids() const;

    // For reading takes, with read_model_file and ModelSpace.
    const ImportSettings& settings() const;
    const ModelHierarchy& hierarchy() const;
    std::span<const ModelClip> clips() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
