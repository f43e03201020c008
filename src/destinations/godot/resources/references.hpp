#pragma once

#include "base/field_tree.hpp"
#include "destinations/godot/project.hpp"

namespace unprefab::godot {

/// The asset that a reference among a script's fields names; nothing for an object of the scene.
std::optional<ObjectKey> key_of_reference(const Library& library, FieldView reference, const Asset& near);

std::string scriptable_object_path(Project& project, ObjectKey key, FieldView reference);

enum class PrefabsAs { scenes, paths };

/// A material, texture or sound as a resource, and a prefab as a PackedScene. A prefab that may lead back to itself,
/// which Godot cannot load, is the path of its scene. Nothing for any other asset.
std::optional<Variant> asset_value(Project& project, ObjectKey key, FieldView reference, PrefabsAs prefabs);

} // namespace unprefab::godot
