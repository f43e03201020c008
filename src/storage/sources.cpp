#include "storage/sources.hpp"

#include "base/hash.hpp"
#include "storage/platform.hpp"
#include "storage/storage_state.hpp"

#include <algorithm>

namespace unprefab {
namespace {

class FileSource final : public ByteSource {
public:
    FileSource(StorageState& state, std::string path, const FileStatus& status)
        : open_files_(state.open_files), key_{state.new_owner()}, path_(std::move(path)), size_(status.size),
          stamp_(Stamp().add(status.size).add(status.written).add(status.changed).value) {}

    uint64_t size() const override { return size_; }

    uint64_t stamp() const override { return stamp_; }

    Bytes read(uint64_t offset, uint64_t size) const override {
        require_range(offset, size, size_);
        Source file = open_files_.find(key_);
        if (!file) {
            file = File::open(path_);
            // After a read of the whole, no other is likely.
            if (size < size_) open_files_.keep(key_, file, 1);
        }
        return file->read(offset, size);
    }

private:
    SourceCache& open_files_;
    SourceCache::Key key_;
    std::string path_;
    uint64_t size_;
    uint64_t stamp_;
};

class Slice final : public ByteSource {
public:
    Slice(Source whole, uint64_t offset, uint64_t size) : whole_(std::move(whole)), offset_(offset), size_(size) {}

    uint64_t size() const override { return size_; }

    Bytes read(uint64_t offset, uint64_t size) const override {
        require_range(offset, size, size_);
        return whole_->read(offset_ + offset, size);
    }

private:
    Source whole_;
    uint64_t offset_;
    uint64_t size_;
};

class Joined final : public ByteSource {
public:
    explicit Joined(std::vector<Source> parts) : parts_(std::move(parts)) {
        for (const Source& part : parts_) starts_.push_back(starts_.back() + part->size());
    }

    uint64_t size() const override { return starts_.back(); }

    uint64_t stamp() const override {
        Stamp stamp;
        for (const Source& part : parts_) {
            if (part->stamp() == 0) return 0;
            stamp.add(part->stamp());
        }
        return stamp.value;
    }

    Bytes read(uint64_t offset, uint64_t size) const override {
        require_range(offset, size, starts_.back());
        if (size == 0) return {};
        size_t index = std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1;
        if (offset + size <= starts_[index + 1]) return parts_[index]->read(offset - starts_[index], size);
        Buffer result(addressable(size));
        for (uint64_t done = 0; done < size; ++index) {
            const uint64_t count = std::min(size - done, starts_[index + 1] - (offset + done));
            const Bytes piece = parts_[index]->read(offset + done - starts_[index], count);
            std::copy_n(piece.data(), count, result.data() + done);
            done += count;
        }
        return result.share();
    }

private:
    std::vector<Source> parts_;
    std::vector<uint64_t> starts_{0};
};

} // namespace

Source file_source(StorageState& state, std::string path, const FileStatus& status) {
    return std::make_shared<FileSource>(state, std::move(path), status);
}

Source slice_of(Source whole, uint64_t offset, uint64_t size) {
    require_range(offset, size, whole->size());
    return std::make_shared<Slice>(std::move(whole), offset, size);
}

Source joined(std::vector<Source> parts) {
    return std::make_shared<Joined>(std::move(parts));
}

} // namespace unprefab
