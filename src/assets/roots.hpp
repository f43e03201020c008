#pragma once

#include "assets/library.hpp"

#include <optional>

namespace unprefab {

enum class RootKind { scene, prefab, model };

std::string_view name_of(RootKind kind);

/// Something that becomes one output.
struct Root {
    RootKind kind = RootKind::scene;
    std::string source;
    std::string name;
    /// Its id is 0 for a whole file; else it is a built GameObject, or a Mesh.
    ObjectKey key;
    bool is_mesh = false;
    /// The Addressables keys that lead to it.
    std::span<const std::string> keys;
    /// Its address, where its bundle names it only by a GUID or a number; that is then the path of its output.
    std::string_view address;
    /// Where it stands among the roots of a run, which claim chosen ids in that order. One without it claims none.
    std::optional<size_t> number;

    /// One GameObject, by its index in the Hierarchy of a root of that kind.
    struct Part {
        uint32_t object = 0;
        RootKind holder = RootKind::scene;
    };
    /// Set if only that is wanted. The root is then a prefab with the object's name.
    std::optional<Part> part;
};

/// Every scene, prefab and model that the user's inputs hold, and the meshes that stand alone; sorted.
std::vector<Root> find_roots(const Library& library);

/// The indices of all roots but the models and meshes of a project that a scene or prefab among them refers to.
std::vector<size_t> without_used_models(const Library& library, std::span<const Root> roots);

/// The prefabs and models of a project that a scene or prefab refers to, as an instance or in any field. One that
/// cannot be read refers to none.
std::vector<Root> roots_named_by(const Library& library, const Asset& asset);

} // namespace unprefab
