#include "api/reuse/recorded_images.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/trace.hpp"

namespace unprefab {

uint64_t RecordedImages::stamp_of_asset(const std::string& source) {
    const trace::Scope untraced(nullptr);
    return stamp_of_asset_(source);
}

std::optional<EncodedImage> RecordedImages::find(uint64_t key) {
    const auto found = earlier_.find(Stamp{settings_stamp_}.add(key).value);
    if (found == earlier_.end()) return std::nullopt;
    const auto& [path, hash] = found->second;
    std::optional<Bytes> content;
    // A file that cannot be read is made again.
    Report().attempt(Level::info, {}, [&] { content = folder_.read(found->second.path); });
    if (!content || hash64(*content) != hash) return std::nullopt;
    return EncodedImage{*content, std::string(extension_of(path))};
}

void RecordedImages::note(uint64_t key, const std::string& path, ByteSpan content) {
    Record::Image image{path, hash64(content)};
    const std::scoped_lock lock(mutex_);
    noted_[Stamp{settings_stamp_}.add(key).value] = std::move(image);
}

Record::Images RecordedImages::for_next_run() const {
    const std::scoped_lock lock(mutex_);
    std::set<std::string_view> used;
    for (const auto& [key, image] : noted_) used.insert(image.path);
    Record::Images images = noted_;
    for (const auto& [key, image] : earlier_)
        if (!used.contains(image.path)) images.emplace(key, image);
    return images;
}

} // namespace unprefab
