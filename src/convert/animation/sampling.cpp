#include "convert/animation/tracks.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

struct KeyCache {
    /// Addresses and the bits of floats, which are ordered even when they are not numbers.
    OnceMap<std::vector<uint64_t>, std::shared_ptr<const Keys>> keys;
};

/// Samples a second along a curved segment.
double rate_for(const Clip& clip) {
    constexpr double smooth_enough = 24;
    constexpr double usual = 60;
    constexpr double most_samples = 1 << 17;
    return std::min(clip.frame_rate < smooth_enough ? usual : clip.frame_rate, most_samples / clip.duration);
}

bool only_steps(const Curve& curve) {
    for (size_t key = 0; key + 1 < curve.times.size(); ++key)
        if (!curve.steps_after(key) && (curve.values[key] != curve.values[key + 1] ||
                                        (!curve.tangents.empty() && (curve.tangents[key].out_slope != 0 ||
                                                                     curve.tangents[key + 1].in_slope != 0))))
            return false;
    return true;
}

/// The ends, the keys between them and, unless all steps, the last moment before each step.
std::vector<float> key_times(const Clip& clip, std::span<const Curve* const> curves, bool steps) {
    constexpr float moment = 1e-4F;
    std::vector<float> times{0, clip.duration};
    for (const Curve* curve : curves)
        for (size_t key = 0; key < curve->times.size(); ++key) {
            const float time = curve->times[key];
            times.push_back(time);
            if (!steps && key > 0 && curve->steps_after(key - 1))
                times.push_back(std::min(time - moment, std::nextafter(time, -INFINITY)));
        }
    std::erase_if(times, [&](float time) { return time < 0 || time > clip.duration; });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

/// How many samples follow Euler angles from one time to another without cutting a turn short.
double pieces_of_turn(std::span<const Curve* const> curves, float from, float to) {
    constexpr double degrees_per_piece = 30;
    constexpr double most_pieces = 512;
    double widest = 0;
    for (const Curve* curve : curves)
        widest = std::max(widest, std::abs(double{curve->evaluate(to)} - curve->evaluate(from)));
    return std::min(widest / degrees_per_piece, most_pieces);
}

std::vector<float> with_frames(const std::vector<float>& keys, const Clip& clip, std::span<const Curve* const> curves,
                               bool is_euler) {
    constexpr double slack = 0.05;
    const double rate = rate_for(clip);
    std::vector<float> times{keys.front()};
    for (size_t key = 1; key < keys.size(); ++key) {
        const double length = double{keys[key]} - keys[key - 1];
        const double wanted = std::max(length * rate, is_euler ? pieces_of_turn(curves, keys[key - 1], keys[key]) : 0);
        const auto pieces = static_cast<int>(std::ceil(wanted - slack));
        for (int piece = 1; piece < pieces; ++piece)
            if (const auto time = static_cast<float>(keys[key - 1] + length * piece / pieces);
                time > times.back() && time < keys[key])
                times.push_back(time);
        times.push_back(keys[key]);
    }
    return times;
}

Keys sample(const Clip& clip, const Sampling& sampling, const Evaluate& evaluate) {
    std::vector<const Curve*> curves = sampling.curves;
    std::erase(curves, nullptr);
    const bool steps = std::ranges::all_of(curves, [](const Curve* curve) { return only_steps(*curve); });
    std::vector<float> times = key_times(clip, curves, steps);
    if (!steps) times = with_frames(times, clip, curves, sampling.is_euler);
    if (!steps && sampling.property != Track::Property::visibility)
        return sample_bends(times, evaluate, sampling.property, sampling.scale);
    Keys keys{Keys::Interpolation::step, std::move(times)};
    for (const float time : keys.times) evaluate(time, keys.values);
    return keys;
}

} // namespace

std::shared_ptr<const Keys> sample_keys(Context& context, const Clip& clip, const Sampling& sampling,
                                        const Evaluate& evaluate) {
    std::vector<uint64_t> key{static_cast<uint64_t>(sampling.property), std::bit_cast<uint32_t>(sampling.scale)};
    key.push_back(reinterpret_cast<uintptr_t>(sampling.owner));
    for (const Curve* curve : sampling.curves) key.push_back(reinterpret_cast<uintptr_t>(curve));
    for (const float constant : sampling.constants) key.push_back(std::bit_cast<uint32_t>(constant));
    return context.cache<KeyCache>().keys.get(key, [&] {
        return std::make_shared<const Keys>(
            reduce_keys(sample(clip, sampling, evaluate), sampling.property, sampling.scale));
    });
}

} // namespace unprefab
