#include "codecs/gpu/bptc.hpp"
#include "codecs/gpu/codecs.hpp"

namespace unprefab::gpu {
namespace {

/// The sizes of a mode's fields in bits, in the order in which they are stored.
struct Bc7Mode {
    int subsets;
    int partition;
    int rotation;
    int index_swap;
    int colour;
    int alpha;
    int parity; ///< the low bits that channels share: one for each endpoint, or for each subset
    int index;
    int second_index;

    constexpr int colours_offset(int number) const { return number + 1 + partition + rotation + index_swap; }
    constexpr int parity_offset(int number) const {
        return colours_offset(number) + 2 * subsets * (3 * colour + alpha);
    }
};

constexpr Bc7Mode bc7_modes[] = {
    {3, 4, 0, 0, 4, 0, 6, 3, 0}, {2, 6, 0, 0, 6, 0, 2, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 4, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2}, {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 4, 2, 0},
};

template <int number>
[[gnu::always_inline]] inline Lanes read_endpoint(const Bits128& block, int endpoint) {
    constexpr Bc7Mode mode = bc7_modes[number];
    constexpr int endpoints = 2 * mode.subsets;
    const auto field = [&](int channel, int bits) {
        return block.at(mode.colours_offset(number) + channel * endpoints * mode.colour + endpoint * bits, bits);
    };
    Lanes value = lanes(field(0, mode.colour), field(1, mode.colour), field(2, mode.colour), field(3, mode.alpha));
    constexpr int extra = mode.parity != 0;
    if (extra)
        value = 2 * value + block.at(mode.parity_offset(number) + endpoint * mode.parity / endpoints, 1) * each_lane;
    const auto widened = [value](int bits) {
        return (value << (8 - bits) | value >> (2 * bits - 8)) & 0xFF * each_lane;
    };
    const Lanes colour = widened(mode.colour + extra) & ~lane_mask(3);
    if constexpr (mode.alpha == 0)
        return colour | lanes(0, 0, 0, 255);
    else
        return colour | (widened(mode.alpha + extra) & lane_mask(3));
}

template <int bits>
[[gnu::always_inline]] inline void fill_palette(Rgba* palette, Lanes first, Lanes second) {
    // A lane of the difference may borrow from its neighbour; the sum pays that back.
    const Lanes start = 64 * first + 32 * each_lane;
    const Lanes difference = second - first;
#pragma GCC unroll 16
    for (int i = 0; i < 1 << bits; ++i) palette[i] = narrow((start + difference * bptc::weights<bits>[i]) >> 6);
}

template <int number>
void decode_subsets(const Bits128& block, uint8_t* pixels, ptrdiff_t stride) {
    constexpr Bc7Mode mode = bc7_modes[number];
    Rgba palette[mode.subsets << mode.index];
#pragma GCC unroll 3
    for (int subset = 0; subset < mode.subsets; ++subset)
        fill_palette<mode.index>(palette + (subset << mode.index), read_endpoint<number>(block, 2 * subset),
                                 read_endpoint<number>(block, 2 * subset + 1));
    const bptc::Partition partition = bptc::partition<mode.subsets>(block.at(number + 1, mode.partition));
    const uint64_t indices =
        bptc::even_indices<mode.subsets, mode.index>(block.from(mode.parity_offset(number) + mode.parity), partition);
    fill_4x4(pixels, stride, [&](int i) {
        return palette[bits_at(partition.subsets, 2 * i, 2) << mode.index |
                       bits_at(indices, i * mode.index, mode.index)];
    });
}

Lanes swapped_with_alpha(Lanes value, int channel) {
    const int shift = std::countr_zero(lane_mask(channel));
    const Lanes difference = (value >> shift ^ value >> 48) & 0xFF;
    return value ^ difference << shift ^ difference << 48;
}

/// Modes 4 and 5, in which one channel has indices of its own.
template <int number>
void decode_two_planes(const Bits128& block, uint8_t* pixels, ptrdiff_t stride) {
    constexpr Bc7Mode mode = bc7_modes[number];
    const int lone_channel = (block.at(number + 1, mode.rotation) + 3) % 4;
    const Lanes first = swapped_with_alpha(read_endpoint<number>(block, 0), lone_channel);
    const Lanes second = swapped_with_alpha(read_endpoint<number>(block, 1), lone_channel);
    const bool swaps = block.at(number + 1 + mode.rotation, mode.index_swap) != 0;
    const Lanes second_plane = swaps ? ~lane_mask(lone_channel) : lane_mask(lone_channel);

    Rgba palette[1 << mode.index];
    Rgba second_palette[1 << mode.second_index];
    fill_palette<mode.index>(palette, first & ~second_plane, second & ~second_plane);
    fill_palette<mode.second_index>(second_palette, first & second_plane, second & second_plane);
    constexpr int offset = mode.parity_offset(number);
    const uint64_t indices = bptc::even_indices<1, mode.index>(block.from(offset), {});
    const uint64_t others = bptc::even_indices<1, mode.second_index>(block.from(offset + 16 * mode.index - 1), {});
    fill_4x4(pixels, stride, [&](int i) {
        return palette[bits_at(indices, i * mode.index, mode.index)] |
               second_palette[bits_at(others, i * mode.second_index, mode.second_index)];
    });
}

void decode_reserved(const Bits128& /*block*/, uint8_t* pixels, ptrdiff_t stride) {
    fill_4x4(pixels, stride, [](int) { return Rgba{0}; });
}

void decode_bc7(const uint8_t* block, uint8_t* pixels, ptrdiff_t stride) {
    static constexpr std::array by_mode{decode_subsets<0>, decode_subsets<1>,    decode_subsets<2>,
                                        decode_subsets<3>, decode_two_planes<4>, decode_two_planes<5>,
                                        decode_subsets<6>, decode_subsets<7>,    decode_reserved};
    by_mode[std::countr_zero(block[0])](load<Bits128>(block), pixels, stride);
}

} // namespace

const BlockCodec bc7{4, 4, 16, each_block<4, 16, decode_bc7>};

} // namespace unprefab::gpu
