#pragma once

#include "base/byte_reader.hpp"

#include <array>

namespace unprefab::gpu::crunch {

constexpr int longest_code = 16;

[[noreturn]] void fail_stream(uint64_t offset, std::string_view cause);

/// A canonical Huffman code. One that is default-constructed has no symbols.
struct HuffmanCode {
    int longest = 1;
    /// The length of the code that each run of `longest` bits starts with, or 0 if there is none.
    std::vector<uint8_t> lengths{0, 0};
    /// In the order of their codes.
    std::vector<uint16_t> symbols;
    /// By length: what to add to a code to get its place in `symbols`.
    std::array<uint32_t, longest_code + 1> places{};
};

/// Reads one section of a stream, highest bit first. Past its end come zeros, which `finish` refuses.
class BitReader {
public:
    /// `origin` is where `bytes` starts in the stream, for messages.
    BitReader(ByteSpan bytes, uint64_t origin) : bytes_(bytes), origin_(origin) {}

    /// 1 to 16 bits.
    uint32_t bits(int count) {
        const uint64_t ahead = peek();
        skip(count);
        return ahead >> (64 - count);
    }

    [[gnu::always_inline]] uint32_t symbol(const HuffmanCode& code) {
        const uint64_t ahead = peek();
        const int length = code.lengths[ahead >> (64 - code.longest)];
        if (length == 0) fail("has bits that are no code");
        skip(length);
        return code.symbols[static_cast<uint32_t>(ahead >> (64 - length)) + code.places[length]];
    }

    size_t size_in_bits() const { return 8 * bytes_.size(); }

    void finish() const {
        if (8 * next_ - available_ > size_in_bits()) fail("ends early");
    }

    [[noreturn, gnu::always_inline]] void fail(const char* cause) const {
        fail_stream(origin_ + std::min(next_ - available_ / 8, bytes_.size()), cause);
    }

private:
    [[gnu::always_inline]] uint64_t peek() {
        if (available_ < longest_code) {
            uint32_t word = 0;
            if (next_ + 4 <= bytes_.size())
                word = __builtin_bswap32(load<uint32_t>(&bytes_[next_]));
            else
                for (size_t i = next_; i < bytes_.size(); ++i) word |= uint32_t{bytes_[i]} << (24 - 8 * (i - next_));
            buffer_ |= uint64_t{word} << (32 - available_);
            available_ += 32;
            next_ += 4;
        }
        return buffer_;
    }

    void skip(int count) {
        buffer_ <<= count;
        available_ -= count;
    }

    ByteSpan bytes_;
    uint64_t origin_;
    size_t next_ = 0;
    uint64_t buffer_ = 0;
    int available_ = 0;
};

/// Reads the description of a code. Throws Error.
HuffmanCode read_code(BitReader& reader);

} // namespace unprefab::gpu::crunch
