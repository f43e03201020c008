#include "codecs/gpu/crunch/huffman.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace unprefab::gpu::crunch {
namespace {

HuffmanCode code_of(ByteSpan lengths, const BitReader& reader) {
    std::array<uint32_t, longest_code + 1> counts{};
    HuffmanCode code;
    for (const uint8_t length : lengths) {
        ++counts[length];
        code.longest = std::max<int>(code.longest, length);
    }
    code.lengths.assign(size_t{1} << code.longest, 0);
    code.symbols.resize(lengths.size());

    // Unused symbols go first, to spare a test for them.
    std::array<uint32_t, longest_code + 1> next_place{};
    uint32_t first_code = 0;
    for (int length = 1; length <= code.longest; ++length) {
        if (first_code + counts[length] > 1U << length) reader.fail("has more codes than their lengths allow");
        next_place[length] = next_place[length - 1] + counts[length - 1];
        code.places[length] = next_place[length] - first_code;
        const int spare = code.longest - length;
        std::fill_n(code.lengths.begin() + (first_code << spare), counts[length] << spare, length);
        first_code = 2 * (first_code + counts[length]);
    }
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) code.symbols[next_place[lengths[symbol]]++] = symbol;
    return code;
}

/// The symbols after the lengths 0 to 16 stand for runs.
struct Run {
    int extra_bits;
    int shortest;
    bool repeats_last;
};

constexpr Run runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {6, 7, true}};

HuffmanCode read_code_of_lengths(BitReader& reader) {
    constexpr uint8_t order[] = {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    std::array<uint8_t, std::size(order)> lengths{};
    const uint32_t count = reader.bits(5);
    if (count > lengths.size()) reader.fail("has too many kinds of code length");
    for (uint32_t i = 0; i < count; ++i) lengths[order[i]] = reader.bits(3);
    return code_of(lengths, reader);
}

} // namespace

void fail_stream(uint64_t offset, std::string_view cause) {
    fail(Code::damaged, "offset {} of the texture: its Crunch stream {}", offset, cause);
}

HuffmanCode read_code(BitReader& reader) {
    const uint32_t count = reader.bits(14);
    if (count == 0) return {};
    const HuffmanCode code_of_lengths = read_code_of_lengths(reader);
    std::vector<uint8_t> lengths;
    lengths.reserve(count);
    while (lengths.size() < count) {
        const uint32_t symbol = reader.symbol(code_of_lengths);
        if (symbol <= longest_code) {
            lengths.push_back(symbol);
            continue;
        }
        const Run& run = runs[symbol - longest_code - 1];
        const size_t end = lengths.size() + run.shortest + reader.bits(run.extra_bits);
        if (end > count || (run.repeats_last && lengths.empty())) reader.fail("has a run that leaves its code table");
        lengths.resize(end, run.repeats_last ? lengths.back() : 0);
    }
    return code_of(lengths, reader);
}

} // namespace unprefab::gpu::crunch
