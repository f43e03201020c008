#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/image_files/png_format.hpp"
#include "codecs/image_files/readers.hpp"

#include <libdeflate.h>

#include <array>

namespace unprefab {
namespace {

using png::Filter;

/// Eight samples, wide enough for differences. The compiler maps them to the processor's vector registers.
using Lanes = int16_t __attribute__((vector_size(16)));
using LaneBytes = uint8_t __attribute__((vector_size(8)));

/// Whichever neighbour is nearest to left + above - corner.
Lanes paeth_prediction(Lanes left, Lanes above, Lanes corner) {
    const auto magnitude = [](Lanes value) {
        const Lanes negated = -value;
        return value > negated ? value : negated;
    };
    const Lanes from_left = magnitude(above - corner);
    const Lanes from_above = magnitude(left - corner);
    const Lanes from_corner = magnitude(above - corner + left - corner);
    const Lanes other = from_above > from_corner ? corner : above;
    const Lanes from_other = from_above < from_corner ? from_above : from_corner;
    return from_left > from_other ? other : left;
}

struct PngFile {
    uint32_t width = 0;
    uint32_t height = 0;
    uint8_t bits = 0;
    uint8_t colour_type = 0;
    bool is_interlaced = false;
    bool has_transparency_chunk = false;
    /// Xcode's variant, with raw deflate and swapped channels.
    bool is_apple = false;
    bool has_end = false;
    bool checksums_match = true;
    std::vector<ByteSpan> data;
};

void read_header(ByteReader header, PngFile& png) {
    png.width = header.read<uint32_t>();
    png.height = header.read<uint32_t>();
    png.bits = header.read<uint8_t>();
    png.colour_type = header.read<uint8_t>();
    header.skip(2);
    png.is_interlaced = header.read<uint8_t>() != 0;
}

PngFile read_chunks(ByteSpan file) {
    PngFile png;
    ByteReader reader(file, std::endian::big);
    reader.skip(png::signature.size());
    while (!png.has_end && reader.remaining() > 0) {
        const auto size = reader.read<uint32_t>();
        if (uint64_t{size} + 8 > reader.remaining())
            fail(Code::damaged, "offset {}: the PNG is cut short", reader.position());
        const ByteSpan chunk = reader.take(uint64_t{size} + 4);
        png.checksums_match &= reader.read<uint32_t>() == libdeflate_crc32(0, chunk.data(), chunk.size());
        const std::string_view type = as_text(chunk.first(4));
        if (type == "IHDR" && png.width == 0) read_header(ByteReader(chunk.subspan(4), std::endian::big), png);
        if (type == "IDAT") png.data.push_back(chunk.subspan(4));
        png.has_transparency_chunk |= type == "tRNS";
        png.is_apple |= type == "CgBI";
        png.has_end = type == "IEND";
    }
    if (png.data.empty()) fail(Code::damaged, "offset {}: the PNG ends without pixels", reader.position());
    require_image_size(png.width, png.height);
    return png;
}

bool inflate(const std::vector<ByteSpan>& parts, std::span<uint8_t> rows) {
    std::vector<uint8_t> joined;
    ByteSpan stream = parts.front();
    if (parts.size() > 1) {
        joined.reserve(parts.back().data() + parts.back().size() - parts.front().data());
        for (const ByteSpan part : parts) joined.insert(joined.end(), part.begin(), part.end());
        stream = joined;
    }
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    return libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), rows.data(), rows.size(),
                                      nullptr) == LIBDEFLATE_SUCCESS;
}

/// Reads eight bytes, of which the pixel is the first few.
Lanes load_lanes(const uint8_t* at) {
    return __builtin_convertvector(load<LaneBytes>(at), Lanes);
}

/// Leaves each pixel's samples at the start of its four bytes. `above` has that layout too.
template <Filter Kind>
void unfilter(const uint8_t* from, size_t channels, const uint8_t* above, uint8_t* to, size_t width) {
    Lanes left{};
    Lanes corner{};
    for (size_t x = 0; x < width; ++x) {
        const Lanes up = load_lanes(above + 4 * x);
        Lanes value = load_lanes(from + channels * x);
        if constexpr (Kind == Filter::sub) value += left;
        if constexpr (Kind == Filter::up) value += up;
        if constexpr (Kind == Filter::average) value += (left + up) >> 1;
        if constexpr (Kind == Filter::paeth) value += paeth_prediction(left, up, corner);
        left = value & 0xFF;
        corner = up;
        const auto bytes = __builtin_convertvector(left, LaneBytes);
        std::memcpy(to + 4 * x, &bytes, 4);
    }
}

constexpr std::array unfilters{unfilter<Filter::none>, unfilter<Filter::sub>, unfilter<Filter::up>,
                               unfilter<Filter::average>, unfilter<Filter::paeth>};

void expand_to_rgba(const uint8_t* from, size_t channels, uint8_t* to, size_t width) {
    if (channels == 4) {
        std::memcpy(to, from, 4 * width);
        return;
    }
    constexpr uint32_t opaque = 0xFF000000;
    for (size_t x = 0; x < width; ++x) {
        const auto samples = load<uint32_t>(from + 4 * x);
        const uint32_t pixel = channels == 3
                                   ? samples | opaque
                                   : (samples & 0xFF) * 0x010101 | (channels == 2 ? samples << 16 & opaque : opaque);
        std::memcpy(to + 4 * x, &pixel, 4);
    }
}

} // namespace

ImageFileInfo inspect_png(ByteSpan file) {
    const PngFile png = read_chunks(file);
    return {.width = static_cast<int>(png.width),
            .height = static_cast<int>(png.height),
            .has_alpha = (png.colour_type & png::alpha_flag) != 0 || png.has_transparency_chunk,
            .is_web_ready = png.has_end && png.checksums_match && !png.is_apple};
}

std::optional<Image> decode_common_png(ByteSpan file) {
    const PngFile png = read_chunks(file);
    if (png.bits != 8 || (png.colour_type & ~(png::colour_flag | png::alpha_flag)) != 0 || png.is_interlaced ||
        png.has_transparency_chunk || png.is_apple)
        return std::nullopt;
    const size_t channels = png::channel_count(png.colour_type);
    const size_t stride = 1 + channels * png.width;
    constexpr size_t overread = sizeof(LaneBytes);
    Buffer rows(stride * png.height + overread);
    std::memset(rows.data() + stride * png.height, 0, overread);
    // Some writers leave a wrong checksum or spare bytes, which stb forgives.
    if (!inflate(png.data, rows.span().first(stride * png.height))) return std::nullopt;

    Image image(png.width, png.height);
    std::vector<uint8_t> above(4 * png.width + overread);
    std::vector<uint8_t> current = above;
    for (int y = 0; y < image.height; ++y) {
        const uint8_t* row = rows.data() + stride * y;
        if (row[0] >= unfilters.size()) fail(Code::damaged, "row {} of the PNG has the unknown filter {}", y, row[0]);
        unfilters[row[0]](row + 1, channels, above.data(), current.data(), png.width);
        expand_to_rgba(current.data(), channels, image.at(0, y), png.width);
        above.swap(current);
    }
    return image;
}

} // namespace unprefab
