#pragma once

#include "assets/hierarchy.hpp"
#include "convert/context.hpp"

#include <map>
#include <unordered_map>

namespace unprefab {

/// An object of an avatar or of one of its outfits, before either is converted.
struct Spot {
    /// 0 for the avatar; the outfits follow.
    size_t part = 0;
    ObjectIndex object = no_object;

    explicit operator bool() const { return object != no_object; }
    auto operator<=>(const Spot&) const = default;
};

/// A MonoBehaviour on the stage.
struct StagedScript {
    Spot owner;
    const Component* component = nullptr;

    Value operator[](std::string_view field) const { return component->fields[field]; }
};

/// The hierarchies of an avatar and its outfits as one tree, in which the outfits hang on the avatar's root.
class Stage {
public:
    /// The hierarchies must outlive it, and the avatar's comes first.
    Stage(Context& context, std::string_view source, std::vector<Hierarchy*> hierarchies, ObjectIndex top);

    Context& context;
    /// Of the avatar, for the report.
    const std::string_view source;
    const Spot root;

    Hierarchy& hierarchy(Spot spot) const { return *hierarchies_[spot.part]; }
    const GameObject& operator[](Spot spot) const { return hierarchy(spot)[spot.object]; }
    /// Nothing for the root.
    Spot parent_of(Spot spot) const;
    /// Also those of inactive objects, in the tree's order.
    std::span<const StagedScript> scripts() const { return scripts_; }

    /// By the hash of a clip's path.
    Spot find(Spot base, uint32_t path_hash) const;
    Spot object_at(const StagedScript& from, Value reference) const;
    /// Modular Avatar's references hold an object, a path from the root, or both.
    Spot referenced(const StagedScript& from, Value reference) const;
    /// One that no input holds is reported.
    std::optional<ObjectKey> asset_at(const StagedScript& from, Value reference) const;

private:
    using Paths = std::unordered_map<uint32_t, Spot>;
    void add_paths(Paths& paths, Spot top, bool starts_with_top) const;

    std::vector<Hierarchy*> hierarchies_;
    std::vector<StagedScript> scripts_;
    mutable std::map<Spot, Paths> paths_;
};

/// VRChat strips such an object.
bool is_editor_only(const GameObject& object);

} // namespace unprefab
