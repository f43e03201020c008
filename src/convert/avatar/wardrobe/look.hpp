#pragma once

#include "assets/animation/clip.hpp"
#include "convert/avatar/wardrobe/stage.hpp"

namespace unprefab {

/// A number that a clip or a script can set.
struct Dial {
    enum class Kind { active, enabled, blend_shape, material };

    Spot spot;
    Kind kind = Kind::active;
    /// A component's class, or the hash of a blend shape's or a material property's name.
    uint32_t name = 0;
    int component = PropertyCurve::whole;

    static Dial of_shape(Spot spot, std::string_view shape) { return {spot, Kind::blend_shape, name_hash(shape)}; }
    static Dial of_material(Spot spot, uint32_t property_hash, int component);
    auto operator<=>(const Dial&) const = default;
};

/// A clip as it plays in a layer of a controller.
struct WeightedClip {
    ObjectKey key;
    float weight = 1;
    /// From 0 to 1. Without it a clip stands at its end, or at its start if it loops.
    std::optional<float> progress;
};

/// How an avatar differs from its saved state once its controllers and components have acted.
struct Look {
    /// The saved value is not known yet, and counts where clips have less than full weight.
    struct Setting {
        float value = 0;
        float saved_share = 0;

        bool operator==(const Setting&) const = default;
    };
    /// The faces that a blend shape moves by more than `threshold` are taken out.
    struct Cut {
        Spot spot;
        std::string shape;
        float threshold = 0;
    };
    /// On every renderer at or below `top`.
    struct Swap {
        Spot top;
        ObjectKey from;
        ObjectKey to;
    };

    std::map<Dial, Setting> dials;
    std::map<Spot, Transform> transforms;
    /// By renderer and slot.
    std::map<std::pair<Spot, size_t>, ObjectKey> materials;
    std::vector<Swap> swaps;
    std::vector<Cut> cuts;
    /// Those that set a blend shape or a material's property.
    std::vector<const Clip*> clips;

    float value(const Dial& dial, float saved) const;
    /// It and all above it.
    bool is_active(const Stage& stage, Spot spot) const;

    /// Lays one layer over what is there. The clips' paths start at `base`.
    void play(const Stage& stage, Spot base, std::span<const WeightedClip> layer, float layer_weight = 1);
};

} // namespace unprefab
