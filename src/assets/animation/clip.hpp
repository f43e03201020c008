#pragma once

#include "assets/animation/curve.hpp"
#include "assets/asset.hpp"
#include "base/math.hpp"
#include "base/once.hpp"

#include <array>

namespace unprefab {

class Library;
class Model;

/// The CRC-32 by which built content knows a path or a property. With `before`, that of the text that it goes on from.
uint32_t name_hash(std::string_view text, uint32_t before = 0);

/// A path below the animated object, which is the empty one; or a property.
struct CurveName {
    uint32_t hash = 0;
    /// Empty in a built clip, which keeps only the hash.
    std::string text;

    static CurveName of(std::string_view text) { return {name_hash(text), std::string(text)}; }
};

/// The axis that is turned about first comes first. The numbers are Unity's.
enum class EulerOrder { xyz, xzy, yzx, yxz, zxy, zyx };

Quat euler_rotation(Vec3 degrees, EulerOrder order = EulerOrder::zxy);

/// The curves of one Transform, in Unity's space. Any of them may be empty.
struct TransformCurves {
    CurveName path;
    std::array<Curve, 3> position;
    std::array<Curve, 4> rotation; ///< x, y, z, w
    std::array<Curve, 3> euler;    ///< in degrees; they count when `rotation` is empty
    std::array<Curve, 3> scale;
    EulerOrder euler_order = EulerOrder::zxy;

    // What has no curve keeps its value in `rest`.
    Vec3 position_at(float time, Vec3 rest) const;
    Quat rotation_at(float time, Quat rest) const;
    Vec3 scale_at(float time, Vec3 rest) const;
    Transform evaluate(float time, const Transform& rest) const;
};

/// A curve on any other number.
struct PropertyCurve {
    enum class Kind { field, blend_shape, material, reference };
    /// The `component` of a material's property that is one number.
    static constexpr int whole = -1;

    CurveName path;
    ClassId class_id{};
    Kind kind = Kind::field;
    /// The field; the blend shape's name; or the material's property, of whose hash only the low 28 bits are known.
    CurveName name;
    /// Which part of a material's colour or vector.
    int component = whole;
    /// Empty for a reference, such as a sprite or a material that is swapped.
    Curve curve;
    /// The keys of a reference, with their times.
    std::vector<std::pair<float, Reference>> references;
};

struct ClipEvent {
    float time = 0;
    std::string function;
    std::string text;
    float number = 0;
    int64_t integer = 0;
};

/// An AnimationClip, whichever form it came in. Its curves are on a clock that runs from 0 to `duration`.
struct Clip {
    /// Motion, Root and the four goals have seven curves each; then come 95 muscles, and 63 for moving bones.
    static constexpr size_t muscle_count = 200;

    ObjectKey key;
    std::string name;
    float duration = 0;
    float frame_rate = 60;
    bool loops = false;
    /// The clip's m_AnimationClipSettings, m_MuscleClip or entry in clipAnimations, for the flags; valid while the clip
    /// is.
    Value settings;
    std::shared_ptr<const Arena> arena;

    /// One for each path, by ascending hash.
    std::vector<TransformCurves> transforms;
    std::vector<PropertyCurve> properties;
    /// The Animator's own curves by Unity's index, where 7 is RootT.x and 42 the first muscle: `muscle_count` of them,
    /// or none. A generic clip can have those of Motion and Root.
    std::vector<Curve> muscles;
    std::vector<ClipEvent> events;
    /// Set for a take. Its paths are those of the model's hierarchy, without the leading slash.
    const Model* model = nullptr;

    /// Null if it has no curves for that path.
    const TransformCurves* find_transform(uint32_t path_hash) const;
    /// Whether it has curves of muscles or goals.
    bool has_muscles() const;
    /// The time of each frame, from 0 to `duration`.
    std::vector<float> frame_times() const;
};

/// The names of the Animator's own curves, such as "RootT.x", by their index in Clip::muscles.
std::span<const std::string> muscle_names();

/// Decodes each clip once, from any thread. Converters share the one of `Context::cache`.
class ClipCache {
public:
    /// What it repairs goes to the library's report. Throws Error.
    const Clip& load_clip(const Library& library, ObjectKey key);

private:
    OnceMap<ObjectKey, Clip> objects_;
    /// By Asset::index. All takes of a model are read in one go.
    OnceMap<uint32_t, std::vector<Clip>> takes_;
};

} // namespace unprefab
