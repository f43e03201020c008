#pragma once

#include "assets/library.hpp"
#include "base/math.hpp"

namespace unprefab {

struct Expansion;

/// An index into Hierarchy::objects().
using ObjectIndex = uint32_t;
constexpr ObjectIndex no_object = UINT32_MAX;

/// A component, with every override applied. Follow its references through the Hierarchy: they may stand in
/// another file than the root's.
struct Component {
    ClassId class_id{};
    Value fields;
    ObjectIndex owner = no_object; ///< no_object for a scene's settings
    uint32_t entry = 0;            ///< its index in the Expansion
    /// Set by Hierarchy::set_enabled.
    std::optional<bool> is_switched_on;

    bool is_enabled() const { return is_switched_on.value_or(fields["m_Enabled"].flag(true)); }
};

struct GameObject {
    std::string_view name;
    Value fields;
    Transform local;
    ObjectIndex parent = no_object;
    /// Its descendants are the objects after it, up to this one.
    ObjectIndex subtree_end = 0;
    bool is_active_self = true;
    /// Its Transform is among them.
    std::span<const Component> components;
    /// On the root of a prefab instance: the prefab or model.
    const Asset* prefab = nullptr;
    uint32_t entry = 0;

    const Component* find(ClassId class_id) const;
};

/// An instance of a prefab or model in a Hierarchy.
struct PlacedPrefab {
    const Asset* prefab = nullptr;
    ObjectIndex root = no_object;
    /// The entries that mirror those of the prefab. There are none if it could not be loaded.
    uint32_t first_entry = 0;
    uint32_t entry_count = 0;
    /// Its m_Modification; absent for an instance inside another.
    Value modification;
};

/// The GameObjects of one scene, prefab or model, as Unity would hold them after loading it.
class Hierarchy {
public:
    Hierarchy(const Library& library, std::shared_ptr<const Expansion> expansion);
    Hierarchy(Hierarchy&&) = default;

    const Asset& asset() const;
    /// Depth first, in sibling order, so a parent comes before its children.
    std::span<const GameObject> objects() const { return objects_; }
    const GameObject& operator[](ObjectIndex index) const { return objects_[index]; }
    /// A scene's RenderSettings or LightmapSettings.
    const Component* settings(ClassId class_id) const;

    /// The names from the top down, joined by slashes.
    std::string path(ObjectIndex index) const;

    /// The component that a reference among `from`'s fields points at, if it is in this hierarchy.
    const Component* component_at(const Component& from, Value reference) const;
    /// The GameObject that it points at, or the owner of the component that it points at; else no_object.
    ObjectIndex object_at(const Component& from, Value reference) const;
    /// The mesh, material or other asset that it points at. As Library::resolve.
    std::optional<ObjectKey> asset_at(const Component& from, Value reference) const;
    /// As Library::guid_of.
    Guid guid_at(const Component& from, Value reference) const;

    /// The component that the root's file knows as `id`, inside the prefab instance `instance` unless that is 0.
    const Component* component_by_id(int64_t id, int64_t instance = 0) const;
    /// The fileIDs of the prefab instances around a GameObject's or component's `entry`, outermost first, then its own.
    std::vector<int64_t> id_chain(uint32_t entry) const;
    /// The file and id under which it was first written.
    ObjectKey origin(uint32_t entry) const;
    /// At any depth. An instance comes before those inside it.
    std::vector<PlacedPrefab> prefab_instances() const;
    /// The entry, counted from the instance's first, that a `target` of its modification names; else nothing.
    std::optional<uint32_t> entry_in(const PlacedPrefab& instance, Value target) const;

    // What a script or a clip changes once the game runs.
    void set_active(ObjectIndex index, bool is_active) { objects_[index].is_active_self = is_active; }
    void set_local(ObjectIndex index, const Transform& local) { objects_[index].local = local; }
    void set_enabled(const Component& component, bool is_enabled) {
        components_[&component - components_.data()].is_switched_on = is_enabled;
    }

    /// Takes away the scene's settings, and the components of all but `object` and its descendants. `player`, which may
    /// be null, stays too.
    void keep_only(ObjectIndex object, const Component* player);

private:
    void add_subtrees();
    void add_instances(const Expansion& expansion, uint32_t first, std::vector<PlacedPrefab>& instances) const;
    std::optional<uint32_t> entry_at(const Component& from, Value reference) const;
    const Component* component_of_entry(std::optional<uint32_t> entry) const;

    const Library* library_;
    std::shared_ptr<const Expansion> expansion_;
    std::vector<GameObject> objects_;
    std::vector<Component> components_;
    /// For each entry, its index in objects_ or components_.
    std::vector<uint32_t> indices_;
    bool has_settings_ = true;
};

} // namespace unprefab
