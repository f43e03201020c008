// Times the bake of a 2,048-pixel map of 50 nodes against the encoding of its PNG, on all cores.
#include "convert/material/bake.hpp"
#include "assets/asset.hpp"
#include "codecs/png_encoder.hpp"

#include <chrono>
#include <fmt/format.h>

namespace unprefab {
namespace {

constexpr int side = 2048;

/// Smooth, with a little grain, as a photograph is.
Image picture(uint32_t seed) {
    Image image(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            for (int channel = 0; channel < 4; ++channel) {
                seed = seed * 1'664'525 + 1'013'904'223;
                image.at(x, y)[channel] =
                    static_cast<uint8_t>(120 + 100 * std::sin((x + 3 * y * channel) / 300.0) + (seed >> 29));
            }
    return image;
}

/// Two colour maps and a mask, and then 47 nodes that each work on a whole colour.
ImageRecipe fifty_nodes(const std::array<SourceTexture, 3>& sources, float second_tiling) {
    ImageRecipe recipe{.is_color = true};
    const Term mask(Sample{&sources[2]});
    for (int channel = 0; channel < 3; ++channel) {
        Term color(Sample{&sources[0], channel, true});
        const Term other(Sample{&sources[1], channel, true, {Vec2(second_tiling)}});
        for (int node = 0; node < 47; ++node) {
            const float weight = 0.5F + 0.01F * static_cast<float>(node);
            const std::array next{mix(color, other, mask * weight), color * (other + weight),
                                  saturated(color + other * weight), maximum(color, other * weight), 1 - color};
            color = next[node % next.size()];
        }
        recipe.channels[channel] = color;
    }
    if (second_tiling != 1) recipe.area = {.width = side, .height = side};
    return recipe;
}

template <class Work>
double fastest_seconds(Work work) {
    double fastest = INFINITY;
    for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        fastest = std::min(fastest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return fastest;
}

} // namespace
} // namespace unprefab

int main() {
    using namespace unprefab;
    const Asset asset;
    std::array<SourceTexture, 3> sources;
    SourcePixels pixels;
    for (uint32_t i = 0; i < sources.size(); ++i) {
        sources[i].key = {&asset, i};
        pixels[&sources[i]] = picture(i);
    }
    TaskPool pool(0);
    for (const float tiling : {1.0F, 0.5F}) {
        const ImageRecipe recipe = fifty_nodes(sources, tiling);
        Image baked;
        const double baking = fastest_seconds([&] { baked = bake(recipe, pixels, pool); });
        const double encoding = fastest_seconds([&] { encode_png(baked, pool); });
        fmt::print("maps tiled {}: bake {:.3f} s, PNG {:.3f} s, ratio {:.1f}, on {} threads\n",
                   tiling == 1 ? "alike" : "differently", baking, encoding, baking / encoding, pool.threads());
    }
}
