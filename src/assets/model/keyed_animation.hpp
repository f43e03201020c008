#pragma once

#include "assets/model/imported_scene.hpp"

namespace unprefab {

/// Takes that are plain lists of keys.
class KeyedAnimation final : public ImportedAnimation {
public:
    struct Track {
        enum class Interpolation { linear, step, cubic };

        Interpolation interpolation = Interpolation::linear;
        /// In seconds.
        std::vector<double> times;
        /// One for each time; for a cubic track three: the slope before, the value, and the slope after.
        /// A rotation is x, y, z, w.
        std::vector<glm::dvec4> values;

        /// Whether it has keys, with finite times in order and all their values. Only such a track may be played.
        bool is_sound() const;
    };
    /// A track without keys leaves that part as it rests.
    struct NodeTracks {
        Track translation;
        Track rotation;
        Track scale;
    };
    struct Take {
        std::map<uint32_t, NodeTracks> nodes;
        std::map<uint32_t, Track> blend_shapes;

        /// The time of its last key.
        double end() const;
    };

    KeyedAnimation(std::span<const ImportedNode> nodes, std::vector<Take> takes);

    Keys keys(uint32_t take) const override;
    ImportedTransform transform(uint32_t take, uint32_t node, double seconds) const override;
    bool is_visible(uint32_t /*take*/, uint32_t /*node*/, double /*seconds*/) const override { return true; }
    double blend_weight(uint32_t take, uint32_t blend_shape_id, double seconds) const override;

private:
    std::vector<ImportedTransform> rest_;
    std::vector<Take> takes_;
};

} // namespace unprefab
