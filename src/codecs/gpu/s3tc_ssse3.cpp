// BC1, BC3, BC4 and BC5 with SSSE3, whose byte shuffle looks up a whole row of a block at once.
#include "codecs/gpu/codecs.hpp"

#if defined(__x86_64__)

#include "codecs/gpu/texel.hpp"

#include <tmmintrin.h>

namespace unprefab::gpu {
namespace {

/// For each byte of choices, the bytes of a palette of four pixels that make the row.
alignas(16) constexpr auto row_shuffles = [] {
    std::array<std::array<uint8_t, 16>, 256> table{};
    for (uint32_t choices = 0; choices < table.size(); ++choices)
        for (int i = 0; i < 16; ++i) table[choices][i] = 4 * bits_at(choices, i / 4 * 2, 2) + i % 4;
    return table;
}();

/// The same four numbers of 16 bits in both halves.
__m128i twice(int red, int green, int blue, int alpha) {
    return _mm_setr_epi16(red, green, blue, alpha, red, green, blue, alpha);
}

template <bool is_bc1>
[[gnu::target("ssse3")]] __m128i colour_palette(const uint8_t* block) {
    const __m128i stored = _mm_shuffle_epi8(_mm_cvtsi32_si128(load<int>(block)),
                                            _mm_setr_epi32(0x01000100, 0x01000100, 0x03020302, 0x03020302));
    // Each channel moves to the top of its lane, and a product then repeats its leading bits.
    const __m128i tops = _mm_mullo_epi16(stored, twice(1, 32, 2048, 0)) & twice(0xF800, 0xFC00, 0xF800, 0);
    const __m128i ends = _mm_mulhi_epu16(tops, twice(264, 260, 264, 0)) | twice(0, 0, 0, is_bc1 ? 255 : 0);
    const __m128i sum = _mm_add_epi16(ends, _mm_shuffle_epi32(ends, _MM_SHUFFLE(1, 0, 3, 2)));
    const __m128i thirds = _mm_mulhi_epu16(_mm_add_epi16(sum, ends), _mm_set1_epi16(65536 / 3 + 1));
    const __m128i half_and_hole = _mm_move_epi64(_mm_srli_epi16(sum, 1));
    const __m128i four = _mm_set1_epi32(!is_bc1 || load<uint16_t>(block) > load<uint16_t>(block + 2) ? -1 : 0);
    return _mm_packus_epi16(ends, (thirds & four) | (half_and_hole & ~four));
}

[[gnu::target("ssse3")]] __m128i colour_row(__m128i palette, const uint8_t* block, int y) {
    return _mm_shuffle_epi8(palette, load<__m128i>(row_shuffles[block[4 + y]].data()));
}

struct alignas(16) RampLanes {
    int16_t first[8];
    int16_t second[8];
    int16_t reciprocal[8];
    int16_t constant[8];
};

constexpr int16_t fifth = 65536 / 5 + 1;
constexpr int16_t seventh = 65536 / 7 + 1;

/// By whether the first end is the greater.
constexpr RampLanes ramp_lanes[] = {
    {{5, 0, 4, 3, 2, 1}, {0, 5, 1, 2, 3, 4}, {fifth, fifth, fifth, fifth, fifth, fifth}, {0, 0, 0, 0, 0, 0, 0, 255}},
    {{7, 0, 6, 5, 4, 3, 2, 1},
     {0, 7, 1, 2, 3, 4, 5, 6},
     {seventh, seventh, seventh, seventh, seventh, seventh, seventh, seventh},
     {}}};

/// The 16 values of a block of one channel.
[[gnu::target("ssse3"), gnu::always_inline]] inline __m128i ramp_values(const uint8_t* block) {
    const auto vector = [](const int16_t* lanes) { return _mm_load_si128(reinterpret_cast<const __m128i*>(lanes)); };
    const RampLanes& shares = ramp_lanes[block[0] > block[1]];
    const __m128i stored = _mm_cvtsi64_si128(load<int64_t>(block));
    const __m128i first = _mm_shuffle_epi8(stored, _mm_set1_epi16(-256));
    const __m128i second = _mm_shuffle_epi8(stored, _mm_set1_epi16(-255));
    const __m128i sums =
        _mm_add_epi16(_mm_mullo_epi16(first, vector(shares.first)), _mm_mullo_epi16(second, vector(shares.second)));
    const __m128i palette = _mm_mulhi_epu16(sums, vector(shares.reciprocal)) | vector(shares.constant);

    // Each choice gets the two bytes that hold it, and a product moves it to their top.
    const __m128i holders = _mm_setr_epi8(2, 3, 2, 3, 2, 3, 3, 4, 3, 4, 3, 4, 4, 5, 4, 5);
    const __m128i lifts = _mm_setr_epi16(1 << 13, 1 << 10, 1 << 7, 1 << 12, 1 << 9, 1 << 6, 1 << 11, 1 << 8);
    const __m128i upper = _mm_mullo_epi16(_mm_shuffle_epi8(stored, holders), lifts);
    const __m128i lower = _mm_mullo_epi16(_mm_shuffle_epi8(_mm_srli_epi64(stored, 24), holders), lifts);
    const __m128i choices = _mm_packus_epi16(_mm_srli_epi16(upper, 13), _mm_srli_epi16(lower, 13));
    return _mm_shuffle_epi8(_mm_packus_epi16(palette, palette), choices);
}

/// Row `y` of `ramp_values` as pixels whose other channels are 0.
[[gnu::target("ssse3")]] __m128i ramp_row(__m128i values, int y, int channel) {
    const auto place = [=](uint32_t x) { return ~(0xFFU << 8 * channel) | (4 * y + x) << 8 * channel; };
    return _mm_shuffle_epi8(values, _mm_setr_epi32(place(0), place(1), place(2), place(3)));
}

/// Where the parts lie in a block.
struct Layout {
    int bytes;
    int colour = -1;
    int red = -1;
    int green = -1;
    int alpha = -1;
};

template <Layout layout>
[[gnu::target("ssse3")]] void decode_row(const uint8_t* blocks, int count, uint8_t* pixels, ptrdiff_t stride) {
    for (; count > 0; --count, blocks += layout.bytes, pixels += 16) {
        const __m128i none = _mm_setzero_si128();
        const __m128i palette = layout.colour < 0 ? none : colour_palette<(layout.alpha < 0)>(blocks + layout.colour);
        const __m128i reds = layout.red < 0 ? none : ramp_values(blocks + layout.red);
        const __m128i greens = layout.green < 0 ? none : ramp_values(blocks + layout.green);
        const __m128i alphas = layout.alpha < 0 ? none : ramp_values(blocks + layout.alpha);
#pragma GCC unroll 4
        for (int y = 0; y < 4; ++y) {
            __m128i row = layout.colour < 0 ? _mm_set1_epi32(opaque) : colour_row(palette, blocks + layout.colour, y);
            if (layout.red >= 0) row |= ramp_row(reds, y, 0);
            if (layout.green >= 0) row |= ramp_row(greens, y, 1);
            if (layout.alpha >= 0) row |= ramp_row(alphas, y, 3);
            store(pixels + y * stride, row);
        }
    }
}

template <Layout layout>
constexpr BlockCodec codec_of{4, 4, layout.bytes, decode_row<layout>};

constexpr std::pair<const BlockCodec*, BlockCodec> twins[] = {
    {&bc1, codec_of<Layout{.bytes = 8, .colour = 0}>},
    {&bc3, codec_of<Layout{.bytes = 16, .colour = 8, .alpha = 0}>},
    {&bc4, codec_of<Layout{.bytes = 8, .red = 0}>},
    {&bc5, codec_of<Layout{.bytes = 16, .red = 0, .green = 8}>}};

} // namespace

BlockCodec fastest_twin(const BlockCodec& codec) {
    for (const auto& [scalar, twin] : twins)
        if (scalar == &codec && __builtin_cpu_supports("ssse3")) return twin;
    return codec;
}

} // namespace unprefab::gpu

#else

unprefab::gpu::BlockCodec unprefab::gpu::fastest_twin(const BlockCodec& codec) {
    return codec;
}

#endif
