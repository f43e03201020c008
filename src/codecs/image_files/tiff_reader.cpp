#include "base/error.hpp"
#include "codecs/image_files/readers.hpp"
#include "codecs/image_files/samples.hpp"
#include "codecs/image_files/tiff_library.hpp"

#include <glm/packing.hpp>

#include <array>
#include <cerrno>
#include <cstdio>

namespace unprefab {
namespace {

/// libtiff on bytes in memory, with its messages kept from stderr.
class TiffFile {
public:
    explicit TiffFile(ByteSpan file) : file_(file) {
        TIFFOpenOptions* options = LIBTIFF(TIFFOpenOptionsAlloc)();
        if (!options) throw std::bad_alloc();
        errno = 0;
        LIBTIFF(TIFFOpenOptionsSetErrorHandlerExtR)(options, keep_message, this);
        LIBTIFF(TIFFOpenOptionsSetWarningHandlerExtR)(
            options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        tiff_.reset(LIBTIFF(TIFFClientOpenExt)(
            "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
            [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return of(self).file_.size(); }, nullptr,
            nullptr, options));
        LIBTIFF(TIFFOpenOptionsFree)(options);
        if (!tiff_) fail_with_message();
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }

    template <class T>
    T field(uint32_t tag) const {
        T value{};
        LIBTIFF(TIFFGetFieldDefaulted)(get(), tag, &value);
        return value;
    }

    [[noreturn]] void fail_with_message() const {
        // libtiff and its codecs have no code for this, but malloc leaves one.
        if (errno == ENOMEM) throw std::bad_alloc();
        fail(Code::damaged, "the TIFF cannot be read ({}); export it again", message_.data());
    }

private:
    static TiffFile& of(void* self) { return *static_cast<TiffFile*>(self); }

    static int keep_message(TIFF*, void* self, const char*, const char* format, va_list arguments) {
        std::vsnprintf(of(self).message_.data(), of(self).message_.size(), format, arguments);
        return 1;
    }

    static tmsize_t read(thandle_t self, void* to, tmsize_t wanted) {
        TiffFile& tiff = of(self);
        const ByteSpan rest = tiff.file_.subspan(std::min<uint64_t>(tiff.position_, tiff.file_.size()));
        const size_t count = std::min<size_t>(wanted, rest.size());
        std::copy_n(rest.data(), count, static_cast<uint8_t*>(to));
        tiff.position_ += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t self, toff_t offset, int whence) {
        TiffFile& tiff = of(self);
        return tiff.position_ = offset + (whence == SEEK_CUR   ? tiff.position_
                                          : whence == SEEK_END ? tiff.file_.size()
                                                               : 0);
    }

    ByteSpan file_;
    uint64_t position_ = 0;
    std::array<char, 200> message_{};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, LIBTIFF(TIFFClose)};
};

struct Layout {
    int width = 0;
    int height = 0;
    int bits = 0;
    int samples = 0;
    int colour_samples = 0;
    int photometric = 0;
    bool is_float = false;
    bool is_planar = false;
    bool is_premultiplied = false;
    /// The size of a tile or a strip.
    uint32_t block_width = 0;
    uint32_t block_height = 0;
};

Layout layout_of(const TiffFile& tiff) {
    constexpr int most_samples = 16;
    const auto width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
    require_image_size(width, height);
    Layout layout{.width = static_cast<int>(width),
                  .height = static_cast<int>(height),
                  .bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE),
                  .samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
                  .photometric = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC),
                  .is_float = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP,
                  .is_planar = tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
                  .block_width = width,
                  .block_height = std::min(height, tiff.field<uint32_t>(TIFFTAG_ROWSPERSTRIP))};
    const bool is_single = layout.photometric <= PHOTOMETRIC_MINISBLACK || layout.photometric == PHOTOMETRIC_PALETTE;
    layout.colour_samples = is_single ? 1 : layout.photometric == PHOTOMETRIC_SEPARATED ? 4 : 3;
    uint16_t extra_count = 0;
    uint16_t* extra_kinds = nullptr;
    LIBTIFF(TIFFGetFieldDefaulted)(tiff.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extra_kinds);
    layout.is_premultiplied = extra_count > 0 && extra_kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    if (LIBTIFF(TIFFIsTiled)(tiff.get())) {
        layout.block_width = tiff.field<uint32_t>(TIFFTAG_TILEWIDTH);
        layout.block_height = tiff.field<uint32_t>(TIFFTAG_TILELENGTH);
    }
    constexpr uint32_t most_tile_overhang = 1024;
    if (layout.block_width == 0 || layout.block_width > width + most_tile_overhang || layout.block_height == 0 ||
        layout.block_height > height + most_tile_overhang || layout.samples > most_samples)
        fail(Code::damaged, "the TIFF has blocks of {} x {} x {} samples", layout.block_width, layout.block_height,
             layout.samples);
    return layout;
}

/// libtiff's own conversion to RGBA drops depth and multiplies by alpha, so it gets only the other kinds.
bool has_plain_samples(const Layout& layout) {
    return layout.photometric <= PHOTOMETRIC_RGB && layout.samples >= layout.colour_samples &&
           (layout.bits == 8 || layout.bits == 16 || layout.bits == 32);
}

template <class Channel>
void store_row(const Layout& layout, const uint8_t* from, size_t stride, size_t count, Channel* to) {
    constexpr auto order = std::endian::native;
    if (layout.bits == 8)
        store_samples<uint8_t, order>(from, stride, count, to);
    else if (layout.bits == 16 && !layout.is_float)
        store_samples<uint16_t, order>(from, stride, count, to);
    else if (!layout.is_float)
        store_samples<uint32_t, order>(from, stride, count, to);
    else if (layout.bits == 32)
        store_samples<float, order>(from, stride, count, to);
    else
        for (size_t i = 0; i < count; ++i)
            to[4 * i] = to_channel<Channel>(glm::unpackHalf2x16(load<uint16_t>(from + 2 * stride * i)).x);
}

template <class Channel>
void read_block(const TiffFile& tiff, const Layout& layout, int left, int top, Buffer& block, Pixels<Channel>& image) {
    const size_t columns = std::min<size_t>(layout.block_width, layout.width - left);
    const int rows = std::min<int>(layout.block_height, layout.height - top);
    const size_t stride = layout.is_planar ? 1 : layout.samples;
    const size_t row_size = layout.block_width * stride * (layout.bits / 8);
    const auto size = static_cast<tmsize_t>(row_size * rows);
    for (int sample = 0; sample < std::min(layout.samples, layout.colour_samples + 1); ++sample) {
        if (sample == 0 || layout.is_planar) {
            TIFF* file = tiff.get();
            const tmsize_t read =
                LIBTIFF(TIFFIsTiled)(file)
                    ? LIBTIFF(TIFFReadEncodedTile)(file, LIBTIFF(TIFFComputeTile)(file, left, top, 0, sample),
                                                   block.data(), block.size())
                    : LIBTIFF(TIFFReadEncodedStrip)(file, LIBTIFF(TIFFComputeStrip)(file, top, sample), block.data(),
                                                    size);
            if (read < size) tiff.fail_with_message();
        }
        const uint8_t* first = block.data() + (layout.is_planar ? 0 : sample * (layout.bits / 8));
        const int channel = sample < layout.colour_samples ? sample : 3;
        for (int y = 0; y < rows; ++y)
            store_row(layout, first + row_size * y, stride, columns, image.at(left, top + y) + channel);
    }
}

template <class Channel>
Pixels<Channel> read_plain_samples(const TiffFile& tiff, const Layout& layout) {
    auto image = white_image<Channel>(layout.width, layout.height);
    const uint64_t block_size = uint64_t{layout.block_width} * layout.block_height *
                                (layout.is_planar ? 1 : layout.samples) * (layout.bits / 8);
    if (block_size > PTRDIFF_MAX) throw std::bad_alloc();
    Buffer block(block_size);
    for (int top = 0; top < layout.height; top += layout.block_height)
        for (int left = 0; left < layout.width; left += layout.block_width)
            read_block(tiff, layout, left, top, block, image);
    if (layout.photometric == PHOTOMETRIC_MINISWHITE)
        for (size_t i = 0; i < image.span().size(); i += 4) image.channels[i] = full<Channel> - image.channels[i];
    if (layout.colour_samples == 1) spread_grey(image);
    if (layout.is_premultiplied) remove_matte(image, 0);
    return image;
}

template <class Channel>
Pixels<Channel> read_as_rgba(const TiffFile& tiff, const Layout& layout) {
    Pixels<Channel> image(layout.width, layout.height);
    std::vector<uint32_t> raster(image.pixel_count());
    // Rows stay in their stored order, as they do for plain samples.
    const int orientation = tiff.field<uint16_t>(TIFFTAG_ORIENTATION);
    if (!LIBTIFF(TIFFReadRGBAImageOriented)(tiff.get(), layout.width, layout.height, raster.data(), orientation, 1))
        tiff.fail_with_message();
    const auto* bytes = reinterpret_cast<const uint8_t*>(raster.data());
    std::transform(bytes, bytes + image.span().size(), image.channels.get(), to_channel<Channel, uint8_t>);
    remove_matte(image, 0);
    return image;
}

} // namespace

ImageFileInfo inspect_tiff(ByteSpan file) {
    const Layout layout = layout_of(TiffFile(file));
    return {.width = layout.width,
            .height = layout.height,
            .has_alpha = layout.samples > layout.colour_samples,
            .is_hdr = layout.is_float};
}

template <class Channel>
Pixels<Channel> decode_tiff(ByteSpan file) {
    TiffFile tiff(file);
    const Layout layout = layout_of(tiff);
    return has_plain_samples(layout) ? read_plain_samples<Channel>(tiff, layout) : read_as_rgba<Channel>(tiff, layout);
}

template Image decode_tiff(ByteSpan);
template FloatImage decode_tiff(ByteSpan);

} // namespace unprefab
