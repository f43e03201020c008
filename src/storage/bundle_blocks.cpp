#include "storage/bundle_blocks.hpp"

#include "storage/platform.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/unpack.hpp"

#include <lz4.h>

#include <algorithm>

namespace unprefab {
namespace {

constexpr uint64_t greatest_lz4_ratio = 255;
/// Unity writes blocks of 128 KiB; some other tools make the whole bundle one.
constexpr uint64_t largest_small_block = 1 << 20;
/// The least that is unpacked of a block.
constexpr uint64_t glance = 4 << 10;
/// A read this short is copied, so that whoever keeps a name does not keep its whole block.
constexpr uint64_t longest_copied_read = 1 << 10;

bool is_lzma(const Block& block) {
    return block.compression == Compression::lzma || block.compression == Compression::lzma_with_size;
}

Buffer copy_of(ByteSpan bytes) {
    Buffer copy(bytes.size());
    std::copy_n(bytes.data(), bytes.size(), copy.data());
    return copy;
}

[[noreturn]] void fail_damaged(const Block& block) {
    fail(Code::damaged, "offset {}: a block cannot be unpacked; the bundle is damaged, or encrypted by its game",
         block.packed_offset);
}

std::unique_ptr<Decoder> lzma_decoder_for(const Block& block, const Source& packed) {
    const size_t header = lzma_properties_size + (block.compression == Compression::lzma ? 0 : sizeof(uint64_t));
    if (packed->size() < header) fail_damaged(block);
    return lzma_decoder(packed->read(0, lzma_properties_size), slice_of(packed, header, packed->size() - header),
                        block.size);
}

/// Fills `out` with the start of a block that is not LZMA. False when it is damaged.
bool unpack_start(const Block& block, const ByteSource& packed, std::span<uint8_t> out) {
    if (block.compression == Compression::none) {
        const Bytes content = packed.read(0, out.size());
        std::copy_n(content.data(), content.size(), out.data());
        return true;
    }
    const auto size = static_cast<int>(out.size());
    // Lengths take a byte for each 255, and the last one needed may reach to the block's end.
    const Bytes input = packed.read_head(LZ4_COMPRESSBOUND(out.size()) + block.size / greatest_lz4_ratio + glance);
    const char* from = input.text().data();
    char* to = reinterpret_cast<char*>(out.data());
    const auto input_size = static_cast<int>(input.size());
    if (out.size() == block.size) return LZ4_decompress_safe(from, to, input_size, size) == size;
    return LZ4_decompress_safe_partial(from, to, input_size, size, size) == size;
}

class BlocksSource final : public ByteSource {
public:
    BlocksSource(StorageState& state, std::string name, Source file, const std::vector<Block>& blocks,
                 BlockDecryptor decrypt)
        : state_(state), owner_(state.new_owner()), name_(std::move(name)), file_(std::move(file)),
          decrypt_(std::move(decrypt)) {
        for (const Block& block : blocks) {
            // A run of plain blocks is read straight from the file. A decryptor needs the blocks' own numbers.
            if (!decrypt_ && is_plain(block) && !blocks_.empty() && is_plain(blocks_.back())) {
                blocks_.back().packed_size = blocks_.back().size += block.size;
                starts_.back() += block.size;
            } else {
                blocks_.push_back(block);
                starts_.push_back(starts_.back() + block.size);
            }
        }
    }

    uint64_t size() const override { return starts_.back(); }

    Bytes read(uint64_t offset, uint64_t size) const override {
        require_range(offset, size, starts_.back());
        if (size == 0) return {};
        return in_file(name_, [&] {
            const size_t index = block_at(offset);
            if (offset + size > starts_[index + 1])
                return size > state_.budget ? spill(offset, size) : gather(offset, size);
            Bytes part = read_in_block(index, offset - starts_[index], size);
            return size > longest_copied_read || is_plain(blocks_[index]) ? part : copy_of(part).share();
        });
    }

private:
    static bool is_plain(const Block& block) { return block.compression == Compression::none && !block.is_encrypted; }

    size_t block_at(uint64_t offset) const { return std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1; }

    Source packed(size_t index) const {
        const Block& block = blocks_[index];
        if (!block.is_encrypted) return slice_of(file_, block.packed_offset, block.packed_size);
        Buffer copy = copy_of(file_->read(block.packed_offset, block.packed_size));
        decrypt_(index, copy.span());
        return source_of(copy.share());
    }

    Bytes read_in_block(size_t index, uint64_t offset, uint64_t size) const {
        const Block& block = blocks_[index];
        if (is_plain(block)) return file_->read(block.packed_offset + offset, size);
        return (is_lzma(block) ? lzma_block(index) : block_start(index, offset + size))->read(offset, size);
    }

    Source lzma_block(size_t index) const {
        const Block& block = blocks_[index];
        const SourceCache::Key key{owner_, index};
        if (Source kept = state_.streams.find(key)) return kept;
        return unpack_on_demand(state_, key, lzma_decoder_for(block, packed(index)), block.size, block.packed_offset);
    }

    /// At least the first `needed` bytes. LZ4 can stop early but not go on, so a block that is asked for more again
    /// is unpacked whole.
    Source block_start(size_t index, uint64_t needed) const {
        const Block& block = blocks_[index];
        SourceCache& cache = block.size <= largest_small_block ? state_.blocks : state_.streams;
        const SourceCache::Key key{owner_, index};
        Source kept = cache.find(key);
        if (kept && kept->size() >= needed) return kept;
        if (block.size > std::max(state_.budget, largest_small_block))
            fail(Code::limit_exceeded, "offset {}: a block of {} bytes must be in memory at once; raise --memory",
                 block.packed_offset, block.size);
        const uint64_t ahead = kept && kept->size() > glance ? block.size : std::clamp(glance, needed, block.size);
        // Damage past what is needed must not matter, or the result would depend on who read what before.
        for (const uint64_t size : {ahead, needed}) {
            Buffer start(size);
            if (unpack_start(block, *packed(index), start.span()))
                return cache.keep(key, source_of(start.share()), size);
        }
        fail_damaged(block);
    }

    Bytes gather(uint64_t offset, uint64_t size) const {
        Buffer result(addressable(size));
        prepare_to_fill(result.span());
        std::span<uint8_t> rest = result.span();
        for (size_t index = block_at(offset); !rest.empty(); ++index) {
            const Block& block = blocks_[index];
            const auto part = rest.first(std::min<uint64_t>(rest.size(), starts_[index + 1] - offset));
            if (part.empty()) continue;
            if (part.size() == block.size && !is_lzma(block)) {
                if (!unpack_start(block, *packed(index), part)) fail_damaged(block);
            } else {
                const Bytes content = read_in_block(index, offset - starts_[index], part.size());
                std::copy_n(content.data(), content.size(), part.data());
            }
            offset += part.size();
            rest = rest.subspan(part.size());
        }
        return result.share();
    }

    Bytes spill(uint64_t offset, uint64_t size) const {
        const auto file = File::create_temporary();
        while (file->size() < size)
            file->append(gather(offset + file->size(), std::min(size - file->size(), largest_small_block)));
        return file->read_all();
    }

    StorageState& state_;
    uint64_t owner_;
    std::string name_;
    Source file_;
    BlockDecryptor decrypt_;
    std::vector<Block> blocks_;
    /// Of each block in the unpacked whole, and then its end.
    std::vector<uint64_t> starts_{0};
};

} // namespace

void require_plausible(const Block& block, uint64_t file_size) {
    if (block.packed_offset > file_size || block.packed_size > file_size - block.packed_offset)
        fail(Code::damaged, "offset {}: a block of {} bytes runs past the end; the bundle is damaged or cut short",
             block.packed_offset, block.packed_size);
    bool fits = block.size == block.packed_size;
    if (is_lzma(block)) fits = block.size <= block.packed_size * greatest_lzma_ratio;
    if (block.compression == Compression::lz4)
        fits = block.size <= std::min<uint64_t>(block.packed_size * greatest_lz4_ratio, LZ4_MAX_INPUT_SIZE);
    if (!fits)
        fail(Code::damaged, "offset {}: a block of {} bytes cannot unpack to the {} that it declares",
             block.packed_offset, block.packed_size, block.size);
}

Bytes unpack_block(const Source& file, const Block& block) {
    const Source packed = slice_of(file, block.packed_offset, block.packed_size);
    Buffer content(block.size);
    const bool whole = is_lzma(block) ? lzma_decoder_for(block, packed)->decode(content.span()) == block.size
                                      : unpack_start(block, *packed, content.span());
    if (!whole) fail_damaged(block);
    return content.share();
}

Source blocks_source(StorageState& state, std::string name, Source file, const std::vector<Block>& blocks,
                     BlockDecryptor decrypt) {
    return std::make_shared<BlocksSource>(state, std::move(name), std::move(file), blocks, std::move(decrypt));
}

} // namespace unprefab
