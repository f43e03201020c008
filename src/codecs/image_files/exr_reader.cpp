#include "base/error.hpp"
#include "base/text.hpp"
#include "codecs/image_files/readers.hpp"
#include "codecs/image_files/samples.hpp"

#include <tinyexr.h>

#include <array>
#include <cerrno>

namespace unprefab {
namespace {

/// Owns what tinyexr allocates.
struct ExrFile {
    EXRHeader header{};
    EXRImage image{};
    const char* message = nullptr;

    ExrFile() { errno = 0; }
    ExrFile(const ExrFile&) = delete;
    ExrFile& operator=(const ExrFile&) = delete;
    ~ExrFile() {
        FreeEXRImage(&image);
        FreeEXRHeader(&header);
        FreeEXRErrorMessage(message);
    }

    void check(int status) const {
        if (status == TINYEXR_SUCCESS) return;
        // tinyexr calls the data invalid when zlib gets no memory.
        if (errno == ENOMEM) throw std::bad_alloc();
        const std::string_view cause = trim(message ? message : "bad header");
        if (status == TINYEXR_ERROR_UNSUPPORTED_FORMAT || status == TINYEXR_ERROR_UNSUPPORTED_FEATURE)
            fail(Code::unsupported, "this kind of EXR is not read ({}); save it with ZIP or PIZ compression", cause);
        fail(Code::damaged, "the EXR cannot be read ({}); export it again", cause);
    }
};

/// The file's channel for each of red, green, blue and alpha, or -1. Of several layers the first stands.
std::array<int, 4> channel_map(const EXRHeader& header) {
    constexpr std::array<std::string_view, 4> names{"R", "G", "B", "A"};
    std::array<int, 4> map{-1, -1, -1, -1};
    for (int i = 0; i < header.num_channels; ++i) {
        const std::string_view name = header.channels[i].name;
        for (size_t c = 0; c < names.size(); ++c)
            if (name == names[c] || (map[c] < 0 && equal_ignoring_case(name.substr(name.rfind('.') + 1), names[c])))
                map[c] = i;
    }
    // Luminance, height or depth.
    if (map[1] < 0 && map[2] < 0) map[0] = map[1] = map[2] = map[0] >= 0 ? map[0] : header.num_channels - 1;
    return map;
}

ImageFileInfo read_header(ByteSpan file, ExrFile& exr) {
    constexpr int most_channels = 64;
    EXRVersion version{};
    exr.check(ParseEXRVersionFromMemory(&version, file.data(), file.size()));
    if (version.multipart || version.non_image)
        fail(Code::unsupported, "a deep or multi-part EXR is not read; save it as one flat image");
    exr.check(ParseEXRHeaderFromMemory(&exr.header, &version, file.data(), file.size(), &exr.message));
    const EXRHeader& header = exr.header;
    const int64_t width = int64_t{header.data_window.max_x} - header.data_window.min_x + 1;
    const int64_t height = int64_t{header.data_window.max_y} - header.data_window.min_y + 1;
    require_image_size(width, height);
    if (header.tiled) require_image_size(header.tile_size_x, header.tile_size_y);
    if (header.num_channels < 1 || header.num_channels > most_channels)
        fail(Code::unsupported, "an EXR with {} channels is not read; save it as RGBA", header.num_channels);
    for (const EXRChannelInfo& channel : std::span(header.channels, header.num_channels))
        if (static_cast<unsigned>(channel.pixel_type) > TINYEXR_PIXELTYPE_FLOAT || channel.x_sampling != 1 ||
            channel.y_sampling != 1)
            fail(Code::unsupported, "an EXR with subsampled or unknown channels is not read; save it as RGBA");
    return {.width = static_cast<int>(width),
            .height = static_cast<int>(height),
            .has_alpha = channel_map(header)[3] >= 0,
            .is_hdr = true};
}

/// `planes` has rows of `stride` samples, for the rectangle that starts at `left` and `top`.
void copy_planes(const EXRHeader& header, unsigned char** planes, int stride, int rows, int64_t left, int64_t top,
                 FloatImage& image) {
    if (!planes || left < 0 || top < 0 || left >= image.width || top >= image.height)
        fail(Code::damaged, "a part of the EXR lies outside the image");
    const size_t columns = std::min<int64_t>(stride, image.width - left);
    const std::array<int, 4> map = channel_map(header);
    for (int y = 0; y < std::min<int64_t>(rows, image.height - top); ++y) {
        float* to = image.at(static_cast<int>(left), static_cast<int>(top + y));
        for (size_t c = 0; c < 4; ++c) {
            if (map[c] < 0) continue;
            const uint8_t* from = planes[map[c]] + sizeof(float) * stride * y;
            if (header.requested_pixel_types[map[c]] == TINYEXR_PIXELTYPE_UINT)
                store_samples<uint32_t, std::endian::native>(from, 1, columns, to + c);
            else
                store_samples<float, std::endian::native>(from, 1, columns, to + c);
        }
    }
}

/// tinyexr writes to its planes without asking whether malloc gave any.
void require_memory_for_planes(const EXRHeader& header, const FloatImage& image) {
    const auto padded = [&](uint64_t side, uint64_t tile) {
        return header.tiled ? (side + tile - 1) / tile * tile : side;
    };
    const uint64_t size = padded(image.width, header.tile_size_x) * padded(image.height, header.tile_size_y) *
                          header.num_channels * sizeof(float);
    if (size > PTRDIFF_MAX) throw std::bad_alloc();
    // Unlike a `new` expression, this call may not be optimised away.
    ::operator delete(::operator new(static_cast<size_t>(size)));
}

} // namespace

ImageFileInfo inspect_exr(ByteSpan file) {
    ExrFile exr;
    return read_header(file, exr);
}

FloatImage decode_exr(ByteSpan file) {
    ExrFile exr;
    const ImageFileInfo info = read_header(file, exr);
    const EXRHeader& header = exr.header;
    for (int& type : std::span(header.requested_pixel_types, header.num_channels))
        if (type == TINYEXR_PIXELTYPE_HALF) type = TINYEXR_PIXELTYPE_FLOAT;
    // This only tells the order of the blocks in the file, but tinyexr would turn the image over for it.
    exr.header.line_order = 0;
    FloatImage image(info.width, info.height);
    require_memory_for_planes(header, image);
    // On failure tinyexr frees as many channels as the image says, and leaves the pointers dangling.
    EXRImage loaded{.num_channels = header.num_channels};
    exr.check(LoadEXRImageFromMemory(&loaded, &header, file.data(), file.size(), &exr.message));
    exr.image = loaded;

    for (size_t i = 0; i < image.span().size(); ++i) image.channels[i] = i % 4 == 3 ? 1 : 0;
    if (!header.tiled) copy_planes(header, exr.image.images, image.width, image.height, 0, 0, image);
    for (const EXRTile& tile : std::span(exr.image.tiles, exr.image.num_tiles))
        copy_planes(header, tile.images, header.tile_size_x, header.tile_size_y,
                    int64_t{tile.offset_x} * header.tile_size_x, int64_t{tile.offset_y} * header.tile_size_y, image);
    return image;
}

} // namespace unprefab
