#pragma once

#include "base/bytes.hpp"
#include "scene/source_asset.hpp"

namespace unprefab {

/// A file that scenes refer to, such as an image. All outputs of a run share it.
struct Attachment {
    std::string name;
    /// Below the output folder. It holds a hash of the content, so equal paths mean equal files.
    std::string path;
    /// Only an image that is to be embedded keeps its bytes; anything else is in the output folder already.
    Bytes embedded;
};

using AttachmentPtr = std::shared_ptr<const Attachment>;

} // namespace unprefab
