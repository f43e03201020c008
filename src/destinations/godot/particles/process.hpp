#pragma once

#include "base/field_tree.hpp"
#include "destinations/godot/text/variant.hpp"
#include "scene/effects.hpp"
#include "scene/mirror.hpp"

#include <set>

namespace unprefab::godot {

/// What the parts of a particle system's conversion share.
struct ParticleSource {
    const ParticleSystem& system;
    FieldView settings;
    Mirror mirror;
    Vec3 gravity{0};
    /// What is approximated or left out, in words.
    std::set<std::string> losses;

    /// The longest that a particle lives, in seconds.
    float lifetime() const;
    /// The columns and rows of its texture sheet.
    Vec2 tiles() const;
};

/// A ParticleProcessMaterial for an emitter that repeats after `cycle` seconds. Godot's particles live for a whole
/// cycle, so if that is longer than they do in Unity they shrink to nothing for the rest.
ResourcePtr process_material(ParticleSource& source, float cycle);

/// How far from the emitter its particles get, in metres.
float particle_reach(const ParticleSource& source);

} // namespace unprefab::godot
