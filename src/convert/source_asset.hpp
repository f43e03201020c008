#pragma once

#include "assets/asset.hpp"
#include "scene/source_asset.hpp"

namespace unprefab {

inline SourceAsset source_asset(ObjectKey key) {
    return {key.asset->source, key.asset, key.id};
}

/// For one that an input holds.
inline ObjectKey key_of(const SourceAsset& source) {
    return {source.asset, source.file_id};
}

} // namespace unprefab
