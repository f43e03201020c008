#pragma once

#include "base/bytes.hpp"

namespace unprefab {

struct FileStatus;
struct StorageState;

/// A file on disk that is opened when it is read, and closed when others need its place.
Source file_source(StorageState& state, std::string path, const FileStatus& status);

/// Throws Error when the range does not lie inside.
Source slice_of(Source whole, uint64_t offset, uint64_t size);

/// One after the other.
Source joined(std::vector<Source> parts);

/// Calls `visit` with all bytes of `source` in order, a bounded amount at a time.
template <class Visit>
void for_each_chunk(const ByteSource& source, Visit&& visit) {
    constexpr uint64_t chunk = 4 << 20;
    for (uint64_t at = 0; at < source.size(); at += chunk)
        visit(source.read(at, source.size() - at < chunk ? source.size() - at : chunk));
}

} // namespace unprefab
