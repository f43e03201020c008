#include "codecs/png_encoder.hpp"

#include "base/byte_reader.hpp"
#include "codecs/image_files/png_format.hpp"
#include "codecs/image_operations.hpp"

#include <libdeflate.h>

#include <algorithm>

namespace unprefab {
namespace {

using png::Filter;
using Block = uint8_t __attribute__((vector_size(16)));

struct PngLayout {
    int width = 0;
    int height = 0;
    uint8_t bits = 8;
    uint8_t colour_type = 0;

    size_t pixel_size() const { return png::channel_count(colour_type) * bits / 8; }
    size_t row_size() const { return pixel_size() * width; }
};

/// Writes the samples of one row as PNG orders them. It may write a few bytes more.
using RowPacker = std::function<void(int y, uint8_t* to)>;

bool is_grey(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
        const uint8_t* row = image.at(0, y);
        uint32_t differences = 0;
        for (int x = 0; x < image.width; ++x) {
            const auto pixel = load<uint32_t>(row + 4 * x);
            differences |= pixel ^ (pixel >> 8);
        }
        if ((differences & 0xFFFF) != 0) return false;
    }
    return true;
}

void pack_row(const uint8_t* rgba, size_t width, size_t channels, uint8_t* to) {
    if (channels == 4) {
        std::memcpy(to, rgba, 4 * width);
    } else if (channels == 3) {
        for (size_t x = 0; x < width; ++x) std::memcpy(to + 3 * x, rgba + 4 * x, 4);
    } else if (channels == 2) {
        for (size_t x = 0; x < width; ++x) std::memcpy(to + 2 * x, rgba + 4 * x + 2, 2);
    } else {
        for (size_t x = 0; x < width; ++x) to[x] = rgba[4 * x];
    }
}

/// Every row gets the Up filter. On game textures it packs as well as Paeth for far less work, and choosing the
/// best filter for each texture would save only an eighth.
void filter_rows(const PngLayout& layout, const RowPacker& pack, int first, int count, uint8_t* to) {
    const size_t size = layout.row_size();
    std::vector<uint8_t> above(size + sizeof(Block));
    std::vector<uint8_t> row = above;
    if (first > 0) pack(first - 1, above.data());
    for (int y = first; y < first + count; ++y, to += 1 + size) {
        pack(y, row.data());
        for (size_t i = 0; i < size; i += sizeof(Block)) {
            const Block difference = load<Block>(&row[i]) - load<Block>(&above[i]);
            std::memcpy(&above[i], &difference, sizeof difference);
        }
        to[0] = static_cast<uint8_t>(Filter::up);
        std::memcpy(to + 1, above.data(), size);
        above.swap(row);
    }
}

void append_big_endian(std::vector<uint8_t>& file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) file.push_back(static_cast<uint8_t>(value >> shift));
}

void append_chunk(std::vector<uint8_t>& file, std::string_view type, ByteSpan content) {
    append_big_endian(file, static_cast<uint32_t>(content.size()));
    const size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), content.begin(), content.end());
    append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

Bytes assemble(const PngLayout& layout, ByteSpan stream) {
    constexpr size_t framing = 64;
    std::vector<uint8_t> header;
    append_big_endian(header, layout.width);
    append_big_endian(header, layout.height);
    header.insert(header.end(), {layout.bits, layout.colour_type, 0, 0, 0});
    std::vector<uint8_t> file(png::signature.begin(), png::signature.end());
    file.reserve(stream.size() + framing);
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", {});
    return Bytes(std::move(file));
}

Bytes encode(const PngLayout& layout, const RowPacker& pack, TaskPool& pool) {
    constexpr int strip_rows = 256;
    constexpr int fastest_level = 1;
    const size_t stride = 1 + layout.row_size();
    Buffer rows(stride * layout.height);
    pool.for_each((layout.height + strip_rows - 1) / strip_rows, [&](size_t strip) {
        const int first = static_cast<int>(strip) * strip_rows;
        filter_rows(layout, pack, first, std::min(strip_rows, layout.height - first), rows.data() + stride * first);
    });
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Buffer stream(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
    const size_t size =
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), stream.data(), stream.size());
    return assemble(layout, stream.span().first(size));
}

} // namespace

Bytes encode_png(const Image& image, TaskPool& pool) {
    PngLayout layout{image.width, image.height};
    layout.colour_type = (is_grey(image) ? 0 : png::colour_flag) | (is_opaque(image) ? 0 : png::alpha_flag);
    return encode(
        layout, [&](int y, uint8_t* to) { pack_row(image.at(0, y), image.width, layout.pixel_size(), to); }, pool);
}

Bytes encode_png_grey16(std::span<const uint16_t> samples, int width, int height) {
    require_image_size(width, height);
    require_range(0, static_cast<uint64_t>(width) * height, samples.size());
    const auto pack = [&](int y, uint8_t* to) {
        for (const uint16_t sample : samples.subspan(static_cast<size_t>(y) * width, width)) {
            *to++ = static_cast<uint8_t>(sample >> 8);
            *to++ = static_cast<uint8_t>(sample);
        }
    };
    TaskPool one_thread;
    return encode({.width = width, .height = height, .bits = 16}, pack, one_thread);
}

} // namespace unprefab
