#pragma once

#include "assets/model/file_ids.hpp"

namespace unprefab {

/// The objects that an import makes up, with the fields that Unity would save for them.
struct ObjectList {
    Arena arena;
    std::vector<ObjectInfo> infos;
    std::vector<Value> fields;

    void add(int64_t id, ClassId class_id, Value object_fields);

    /// To an object of the same model, or to nothing for 0.
    Value reference(int64_t id);
    Value reference(int64_t id, const Guid& guid);
    /// To an object of Unity's unity_builtin_extra.
    Value built_in(int64_t id);
    Value references(std::span<const int64_t> ids);

    Value vector(Vec2 value);
    Value vector(Vec3 value);
    Value rotation(Quat value);
    Value color(Vec4 value);
};

/// What the steps of one import share.
struct ImportContext {
    const Library& library;
    const Asset& asset;
    const ImportSettings& settings;
    const ImportedScene& scene;
    const ModelHierarchy& hierarchy;
    FileIds& ids;
    ObjectList& objects;
};

} // namespace unprefab
