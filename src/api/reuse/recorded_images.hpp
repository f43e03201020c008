#pragma once

#include "api/reuse/record.hpp"
#include "convert/earlier_images.hpp"

#include <mutex>

namespace unprefab {

/// The earlier images of an output folder, as its record lists them.
class RecordedImages final : public EarlierImages {
public:
    using StampOfAsset = std::function<uint64_t(const std::string& source)>;

    /// `folder` must outlive it. An image that was made with another `settings_stamp` is not found.
    RecordedImages(const OutputFolder& folder, Record::Images earlier, uint64_t settings_stamp,
                   StampOfAsset stamp_of_asset)
        : folder_(folder), earlier_(std::move(earlier)), settings_stamp_(settings_stamp),
          stamp_of_asset_(std::move(stamp_of_asset)) {}

    uint64_t stamp_of_asset(const std::string& source) override;
    std::optional<EncodedImage> find(uint64_t key) override;
    void note(uint64_t key, const std::string& path, ByteSpan content) override;

    /// Those of this run, and the earlier ones whose files it has not used.
    Record::Images for_next_run() const;

private:
    const OutputFolder& folder_;
    const Record::Images earlier_;
    uint64_t settings_stamp_;
    StampOfAsset stamp_of_asset_;
    mutable std::mutex mutex_;
    Record::Images noted_;
};

} // namespace unprefab
