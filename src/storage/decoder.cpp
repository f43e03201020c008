#include "storage/decoder.hpp"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <lzma.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace unprefab {
namespace {

// Reads grow, so that a look at the first bytes stays cheap.
constexpr uint64_t first_chunk = 2 << 10;
constexpr uint64_t largest_chunk = 96 << 10;

constexpr const char* corrupt = "the compressed data is damaged";
constexpr const char* wrong_checksum = "the checksum does not match, so some of the content is wrong";

/// For the libraries whose stream says how much input and room is left.
template <class Stream, class Run>
auto run_stream(Stream& stream, ByteSpan& input, std::span<uint8_t>& out, Run&& run) {
    stream.next_in = input.data();
    stream.avail_in = input.size();
    stream.next_out = out.data();
    stream.avail_out = std::min<size_t>(out.size(), INT_MAX);
    const auto result = run();
    input = input.last(stream.avail_in);
    out = out.subspan(stream.next_out - out.data());
    return result;
}

class ZlibDecoder : public Decoder {
public:
    ZlibDecoder(Source packed, int window_bits) : Decoder(std::move(packed)) {
        if (inflateInit2(&stream_, window_bits) != Z_OK) throw std::bad_alloc();
    }
    ~ZlibDecoder() override { inflateEnd(&stream_); }

protected:
    bool step(ByteSpan& input, std::span<uint8_t>& out) override {
        const int result = run_stream(stream_, input, out, [&] { return inflate(&stream_, Z_NO_FLUSH); });
        if (result == Z_OK || result == Z_BUF_ERROR) return true;
        if (result == Z_MEM_ERROR) throw std::bad_alloc();
        if (result == Z_STREAM_END) return upcoming(2).text() == gzip_signature && inflateReset(&stream_) == Z_OK;
        return stop(stream_.msg && std::string_view(stream_.msg).ends_with("check") ? wrong_checksum : corrupt);
    }

private:
    z_stream stream_{};
};

class CheckedDeflateDecoder final : public ZlibDecoder {
public:
    CheckedDeflateDecoder(Source packed, uint64_t size, uint32_t crc)
        : ZlibDecoder(std::move(packed), -MAX_WBITS), left_(size), expected_(crc) {}

private:
    bool step(ByteSpan& input, std::span<uint8_t>& out) override {
        const std::span<uint8_t> before = out;
        const bool more = ZlibDecoder::step(input, out);
        const size_t count = before.size() - out.size();
        crc_ = libdeflate_crc32(crc_, before.data(), count);
        left_ -= count;
        if (count == 0 || left_ != 0 || crc_ == expected_) return more;
        // Holding back the last byte makes a read of the whole fail.
        out = before.subspan(count - 1);
        return stop(wrong_checksum);
    }

    uint64_t left_;
    uint32_t expected_;
    uint32_t crc_ = 0;
};

class BrotliDecoder final : public Decoder {
public:
    explicit BrotliDecoder(Source packed) : Decoder(std::move(packed)) {
        if (!state_) throw std::bad_alloc();
    }
    ~BrotliDecoder() override { BrotliDecoderDestroyInstance(state_); }

private:
    bool step(ByteSpan& input, std::span<uint8_t>& out) override {
        struct {
            const uint8_t* next_in;
            size_t avail_in;
            uint8_t* next_out;
            size_t avail_out;
        } at{};
        const BrotliDecoderResult result = run_stream(at, input, out, [&] {
            return BrotliDecoderDecompressStream(state_, &at.avail_in, &at.next_in, &at.avail_out, &at.next_out,
                                                 nullptr);
        });
        return result == BROTLI_DECODER_RESULT_ERROR ? stop(corrupt) : result != BROTLI_DECODER_RESULT_SUCCESS;
    }

    BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

class LzmaDecoder final : public Decoder {
public:
    LzmaDecoder(ByteSpan properties, Source packed, uint64_t size) : Decoder(std::move(packed)) {
        lzma_filter filters[] = {{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}};
        if (lzma_properties_decode(filters, nullptr, properties.data(), properties.size()) != LZMA_OK) return;
        // The dictionary is allocated at once, and one larger than the content is of no use.
        uint32_t& dictionary = static_cast<lzma_options_lzma*>(filters[0].options)->dict_size;
        dictionary = std::min<uint64_t>(dictionary, size);
        const lzma_ret result = lzma_raw_decoder(&stream_, filters);
        std::free(filters[0].options);
        if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
        ready_ = result == LZMA_OK;
    }
    ~LzmaDecoder() override { lzma_end(&stream_); }

private:
    bool step(ByteSpan& input, std::span<uint8_t>& out) override {
        if (!ready_) return stop("the LZMA settings are damaged");
        const lzma_ret result = run_stream(stream_, input, out, [&] { return lzma_code(&stream_, LZMA_RUN); });
        if (result == LZMA_OK || result == LZMA_BUF_ERROR) return true;
        return result != LZMA_STREAM_END && stop(corrupt);
    }

    lzma_stream stream_ = LZMA_STREAM_INIT;
    bool ready_ = false;
};

} // namespace

size_t Decoder::decode(std::span<uint8_t> out) {
    const size_t room = out.size();
    while (!out.empty() && !ended_) {
        if (input_.empty()) {
            chunk_ = upcoming(std::clamp(next_offset_, first_chunk, largest_chunk));
            input_ = chunk_;
            next_offset_ += chunk_.size();
        }
        const size_t before = input_.size() + out.size();
        ended_ = !step(input_, out);
        if (!ended_ && input_.size() + out.size() == before) ended_ = !stop("the compressed data is cut short");
    }
    return room - out.size();
}

Bytes Decoder::take(size_t most) {
    Buffer buffer(most);
    return buffer.share().slice(0, decode(buffer.span()));
}

bool Decoder::stop(std::string fault) {
    fault_ = std::move(fault);
    return false;
}

Bytes Decoder::upcoming(uint64_t most) const {
    return packed_->read(position(), std::min(most, packed_->size() - position()));
}

std::unique_ptr<Decoder> gzip_decoder(Source packed) {
    constexpr int with_gzip_header = 16;
    return std::make_unique<ZlibDecoder>(std::move(packed), MAX_WBITS + with_gzip_header);
}

std::unique_ptr<Decoder> deflate_decoder(Source packed, uint64_t size, uint32_t crc) {
    return std::make_unique<CheckedDeflateDecoder>(std::move(packed), size, crc);
}

std::unique_ptr<Decoder> brotli_decoder(Source packed) {
    return std::make_unique<BrotliDecoder>(std::move(packed));
}

std::unique_ptr<Decoder> lzma_decoder(ByteSpan properties, Source packed, uint64_t size) {
    return std::make_unique<LzmaDecoder>(properties, std::move(packed), size);
}

} // namespace unprefab
