#include "codecs/gpu/crunch/palettes.hpp"

#include "codecs/gpu/texel.hpp"

namespace unprefab::gpu::crunch {
namespace {

/// A field of an endpoint, which is stored as its difference from the last entry's.
struct Channel {
    int offset;
    int bits;
    int code = 0;
};

template <size_t count>
Palette read_endpoints(PaletteSection section, const Channel (&fields)[count]) {
    std::vector<HuffmanCode> codes;
    for (const Channel& field : fields)
        if (field.code == std::ssize(codes)) codes.push_back(read_code(section.reader));
    Palette palette(section.count);
    std::array<uint32_t, count> sums{};
    for (uint64_t& entry : palette) {
        for (size_t i = 0; i < count; ++i) {
            sums[i] += section.reader.symbol(codes[fields[i].code]);
            entry |= bits_at(sums[i], 0, fields[i].bits) << fields[i].offset;
        }
    }
    section.reader.finish();
    return palette;
}

/// A symbol of a selector changes two pixels from the last entry's. A pixel counts up from one endpoint to the other.
/// The result has `place(pixel, value, variant)` joined over all pixels, for each variant of each entry.
template <int bits, int variants, class Place>
Palette read_selectors(PaletteSection section, bool is_legacy, Place place) {
    constexpr uint32_t most = (1 << bits) - 1;
    constexpr uint32_t pair_values = 1 << 2 * bits;
    uint64_t placed[8][pair_values][variants];
    for (int pair = 0; pair < 8; ++pair)
        for (uint32_t value = 0; value < pair_values; ++value)
            for (int variant = 0; variant < variants; ++variant)
                placed[pair][value][variant] =
                    place(2 * pair, value & most, variant) | place(2 * pair + 1, value >> bits, variant);

    const HuffmanCode code = read_code(section.reader);
    Palette palette(section.count * variants);
    uint32_t pairs[8] = {};
    for (size_t entry = 0; entry < palette.size(); entry += variants) {
        for (int i = 0; i < 8; ++i) {
            const uint32_t symbol = section.reader.symbol(code);
            if (is_legacy) {
                // Two signed differences, as the digits of one number.
                const uint32_t first = pairs[i] + symbol % (2 * most + 1) - most;
                const uint32_t second = (pairs[i] >> bits) + symbol / (2 * most + 1) - most;
                pairs[i] = (first & most) | (second & most) << bits;
            } else {
                pairs[i] = (pairs[i] ^ symbol) % pair_values;
            }
            for (int variant = 0; variant < variants; ++variant)
                palette[entry + variant] |= placed[i][pairs[i]][variant];
        }
    }
    section.reader.finish();
    return palette;
}

/// ETC goes column by column. Crunch transposes the blocks that are not flipped, so that all split the same way.
int etc_position(int pixel, int is_flipped) {
    return is_flipped != 0 ? pixel % 4 * 4 + pixel / 4 : pixel;
}

} // namespace

Dialect dialect_of(PaletteSection colour_selectors) {
    // The newer symbols are four bits. The legacy ones start from zeros, and so with "no change" (24) or above.
    return colour_selectors.reader.bits(14) > 16 ? Dialect::legacy_dxt : Dialect::dxt;
}

Palette read_colour_endpoints(PaletteSection section, Dialect dialect) {
    if (dialect == Dialect::etc) return read_endpoints(section, {{0, 5}, {8, 5}, {16, 5}, {24, 3}});
    return read_endpoints(section, {{11, 5}, {5, 6, 1}, {0, 5}, {27, 5}, {21, 6, 1}, {16, 5}});
}

Palette read_alpha_endpoints(PaletteSection section) {
    return read_endpoints(section, {{0, 8}, {8, 8}});
}

Palette read_colour_selectors(PaletteSection section, Dialect dialect) {
    if (dialect == Dialect::etc) {
        return read_selectors<2, 2>(section, false, [](int pixel, uint32_t value, int is_flipped) {
            static constexpr uint64_t indices[] = {0x10001, 0x10000, 0, 1};
            return __builtin_bswap64(indices[value] << etc_position(pixel, is_flipped));
        });
    }
    return read_selectors<2, 1>(section, dialect == Dialect::legacy_dxt, [](int pixel, uint32_t value, int) {
        static constexpr uint64_t indices[] = {0, 2, 3, 1};
        return indices[value] << (32 + 2 * pixel);
    });
}

Palette read_alpha_selectors(PaletteSection section, Dialect dialect) {
    if (dialect == Dialect::etc) {
        return read_selectors<3, 2>(section, false, [](int pixel, uint32_t value, int is_flipped) {
            static constexpr uint64_t indices[] = {3, 2, 1, 0, 4, 5, 6, 7};
            return __builtin_bswap64(indices[value] << (45 - 3 * etc_position(pixel, is_flipped)));
        });
    }
    return read_selectors<3, 1>(section, dialect == Dialect::legacy_dxt, [](int pixel, uint32_t value, int) {
        static constexpr uint64_t indices[] = {0, 2, 3, 4, 5, 6, 7, 1};
        return indices[value] << (16 + 3 * pixel);
    });
}

} // namespace unprefab::gpu::crunch
