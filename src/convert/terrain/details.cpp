#include "convert/terrain/details.hpp"

#include "base/error.hpp"
#include "convert/safe_numbers.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <numbers>
#include <numeric>

namespace unprefab {
namespace {

constexpr float largest_detail_factor = 1000;

/// The standard distributions differ between libraries, and the output must not.
class Dice {
public:
    explicit Dice(uint64_t seed) : state_(seed) {}

    /// From 0 up to 1.
    float roll() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<float>(state_ >> 40) / (1 << 24);
    }

private:
    uint64_t state_;
};

/// The least and the greatest width and height.
std::pair<Vec2, Vec2> size_range(Value prototype) {
    const auto read = [&](std::string_view name) { return bounded(prototype[name], 1, 0, largest_detail_factor); };
    return {{read("minWidth"), read("minHeight")}, {read("maxWidth"), read("maxHeight")}};
}

} // namespace

DetailMap::DetailMap(Value database, const Heightfield& field) : database_(database), field_(field) {
    constexpr int64_t most = 4096;
    const Value patches = database["m_Patches"];
    if (patches.size() == 0 || database["m_DetailPrototypes"].size() == 0) return;
    const int64_t count = database["m_PatchCount"].integer();
    const int64_t samples = database["m_PatchSamples"].integer();
    if (count < 1 || count > most || samples < 1 || samples > most || std::cmp_not_equal(patches.size(), count * count))
        fail(Code::damaged, "the terrain's details have {} patches instead of {} x {}, of {} cells a side",
             patches.size(), count, count, samples);
    patch_side_ = static_cast<int>(samples);
    side_ = static_cast<int>(count * samples);
    const auto area = static_cast<size_t>(samples * samples);
    for (int i = 0; i < count * count; ++i) {
        const Value patch = patches.at(i);
        const std::vector<uint8_t> layers = patch["layerIndices"].numbers<uint8_t>();
        const std::vector<uint8_t> values = patch["coverage"].or_else(patch["numberOfObjects"]).numbers<uint8_t>();
        if (values.size() / area < layers.size())
            fail(Code::damaged, "patch {} of the terrain's details is too short for its {} layers", i, layers.size());
        for (size_t k = 0; k < layers.size(); ++k)
            layers_[layers[k]].push_back({glm::ivec2(i % count, i / count) * patch_side_,
                                          {values.data() + k * area, values.data() + (k + 1) * area}});
    }
}

uint64_t DetailMap::total(size_t layer) const {
    uint64_t sum = 0;
    if (const auto found = layers_.find(layer); found != layers_.end())
        for (const Patch& patch : found->second) sum = std::accumulate(patch.values.begin(), patch.values.end(), sum);
    return sum;
}

double DetailMap::plants_per_unit(size_t layer, float width) const {
    constexpr float narrowest = 0.05F;
    // Otherwise the values count the plants. Here 255 means that they cover the ground.
    if (!database_["m_DetailScatterMode"].flag()) return 1;
    const Value prototype = database_["m_DetailPrototypes"].at(layer);
    const double per_metre = bounded(prototype["density"], 1, 0, largest_detail_factor) /
                             std::max(narrowest, width * size_range(prototype).second.x);
    return per_metre * per_metre * (field_.size.x / side_) * (field_.size.z / side_) / UINT8_MAX;
}

std::vector<Transform> DetailMap::scatter(size_t layer, double per_unit) const {
    const Value prototype = database_["m_DetailPrototypes"].at(layer);
    const std::pair<Vec2, Vec2> sizes = size_range(prototype);
    const float alignment = bounded(prototype["alignToGround"], 0, 0, 1);
    const Vec3 up(0, 1, 0);
    Dice dice(static_cast<uint64_t>(prototype["noiseSeed"].integer()) + layer);
    std::vector<Transform> transforms;
    const auto add = [&](glm::ivec2 cell) {
        const Vec2 share = (Vec2(cell) + Vec2{dice.roll(), dice.roll()}) / static_cast<float>(side_);
        const Vec2 size = glm::mix(sizes.first, sizes.second, dice.roll());
        const Quat turn = glm::angleAxis(2 * std::numbers::pi_v<float> * dice.roll(), up);
        const glm::ivec2 ground(share * static_cast<float>(field_.cells));
        if (field_.is_hole(ground.x, ground.y)) return;
        const Vec3 axis = glm::normalize(glm::mix(up, field_.normal(ground.x, ground.y), alignment));
        const Quat lean = glm::normalize(Quat(1 + axis.y, glm::cross(up, axis)));
        transforms.push_back({field_.point(share), lean * turn, {size.x, size.y, size.x}});
    };
    for (const Patch& patch : layers_.at(layer)) {
        for (int i = 0; i < patch_side_ * patch_side_; ++i) {
            if (patch.values[i] == 0) continue;
            for (auto left = static_cast<int64_t>(patch.values[i] * per_unit + dice.roll()); left > 0; --left)
                add(patch.corner + glm::ivec2(i % patch_side_, i / patch_side_));
        }
    }
    return transforms;
}

} // namespace unprefab
