#pragma once

#include "base/bytes.hpp"

#include <optional>
#include <string>

namespace unprefab {

struct EncodedImage {
    Bytes content;
    /// With its dot.
    std::string extension;
};

/// The image files that earlier runs left in the output folder, which need not be encoded again. A key is a hash of all
/// that an image is made from, but for the run's options. Any thread may use it.
class EarlierImages {
public:
    EarlierImages() = default;
    EarlierImages(const EarlierImages&) = delete;
    EarlierImages& operator=(const EarlierImages&) = delete;
    virtual ~EarlierImages() = default;

    /// A part of a key. It changes with the asset and its import settings.
    virtual uint64_t stamp_of_asset(const std::string& source) = 0;
    /// Empty if no file was made from that key, or if it has been edited.
    virtual std::optional<EncodedImage> find(uint64_t key) = 0;
    /// For the next run.
    virtual void note(uint64_t key, const std::string& path, ByteSpan content) = 0;
};

} // namespace unprefab
