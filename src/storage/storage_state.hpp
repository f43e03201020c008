#pragma once

#include "base/name_encoding.hpp"
#include "base/report.hpp"
#include "storage/source_cache.hpp"

#include <atomic>

namespace unprefab {

/// What the containers of one run share.
struct StorageState {
    StorageState(uint64_t memory_budget, Report& run_report);

    /// For cache keys. Unlike an address, it is never given out again.
    uint64_t new_owner() { return ++owners_; }

    /// A share of the budget for data that stays as long as its container, given back when the result is dropped.
    /// Null when there is not that much left.
    std::shared_ptr<const void> reserve(uint64_t size);

    Report& report;
    NameEncoding name_encoding;
    /// No single buffer is larger.
    const uint64_t budget;
    SourceCache open_files;
    /// Small blocks, which are cheap to unpack again.
    SourceCache blocks;
    /// LZMA blocks, zip entries and whatever else is dear to unpack again.
    SourceCache streams;
    /// A stream that is longer goes to a temporary file.
    const uint64_t longest_stream_in_memory;

private:
    std::atomic<uint64_t> owners_ = 0;
    std::atomic<uint64_t> reserved_;
};

} // namespace unprefab
