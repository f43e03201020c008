#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/image_files/readers.hpp"
#include "codecs/image_files/samples.hpp"

namespace unprefab {
namespace {

/// The header of a BMP whose palette indices are run-length coded, which stb refuses.
struct RunLengthBmp {
    int width = 0;
    int height = 0;
    bool has_nibbles = false;
    ByteSpan palette;
    size_t pixels_offset = 0;
};

std::optional<RunLengthBmp> run_length_bmp(ByteSpan file) {
    constexpr size_t file_header_size = 14;
    constexpr uint32_t info_header_size = 40;
    constexpr uint32_t rle8 = 1, rle4 = 2;
    ByteReader reader(file, std::endian::little);
    reader.seek(file_header_size - 4);
    const auto pixels_offset = reader.read<uint32_t>();
    const auto header_size = reader.read<uint32_t>();
    if (header_size < info_header_size) return std::nullopt;
    RunLengthBmp bmp{reader.read<int32_t>(), reader.read<int32_t>()};
    reader.skip(4);
    const auto compression = reader.read<uint32_t>();
    if (compression != rle8 && compression != rle4) return std::nullopt;
    bmp.has_nibbles = compression == rle4;
    reader.seek(file_header_size + header_size);
    bmp.palette = reader.take(pixels_offset - reader.position());
    bmp.pixels_offset = pixels_offset;
    return bmp;
}

/// Bottom row first. What the file skips has index 0.
std::vector<uint8_t> bmp_indices(ByteSpan file, const RunLengthBmp& bmp) {
    enum Escape : uint8_t { end_of_row, end_of_bitmap, jump };
    std::vector<uint8_t> indices(static_cast<size_t>(bmp.width) * bmp.height);
    ByteReader reader(file, std::endian::little);
    reader.seek(bmp.pixels_offset);
    int64_t x = 0;
    int64_t y = 0;
    const auto put = [&](uint8_t byte, int place) {
        if (x < bmp.width)
            indices[y * bmp.width + x] = !bmp.has_nibbles ? byte : place % 2 == 0 ? byte >> 4 : byte & 15;
        ++x;
    };
    while (y < bmp.height) {
        const auto count = reader.read<uint8_t>();
        const auto code = reader.read<uint8_t>();
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(code, i);
        } else if (code == end_of_row) {
            x = 0;
            ++y;
        } else if (code == end_of_bitmap) {
            break;
        } else if (code == jump) {
            x += reader.read<uint8_t>();
            y += reader.read<uint8_t>();
        } else {
            const size_t size = bmp.has_nibbles ? (code + 1) / 2 : code;
            const ByteSpan bytes = reader.take(size + size % 2);
            for (int i = 0; i < code; ++i) put(bytes[bmp.has_nibbles ? i / 2 : i], i);
        }
    }
    return indices;
}

} // namespace

ImageFileInfo inspect_bmp(ByteSpan file) {
    if (const auto bmp = run_length_bmp(file)) return {.width = bmp->width, .height = bmp->height};
    const ImageFileInfo info = inspect_with_stb(file);
    if (static_cast<uint64_t>(info.width) * info.height > 8 * file.size())
        fail(Code::damaged, "{} bytes cannot hold an image of {} x {} pixels; the file may be cut short", file.size(),
             info.width, info.height);
    return info;
}

template <class Channel>
Pixels<Channel> decode_bmp(ByteSpan file) {
    const std::optional<RunLengthBmp> bmp = run_length_bmp(file);
    if (!bmp) return decode_with_stb<Channel>(file);
    const std::vector<uint8_t> indices = bmp_indices(file, *bmp);
    Pixels<Channel> image(bmp->width, bmp->height);
    for (size_t i = 0; i < indices.size(); ++i) {
        const size_t entry = 4 * size_t{indices[i]};
        Channel* pixel = image.at(i % image.width, image.height - 1 - i / image.width);
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] =
                to_channel<Channel, uint8_t>(entry + 3 < bmp->palette.size() ? bmp->palette[entry + 2 - channel] : 0);
        pixel[3] = to_channel<Channel, uint8_t>(255);
    }
    return image;
}
template Image decode_bmp(ByteSpan);
template FloatImage decode_bmp(ByteSpan);

} // namespace unprefab
