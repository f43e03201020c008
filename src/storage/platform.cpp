// What platform_posix.cpp and platform_windows.cpp share.
#include "storage/platform.hpp"

#include "base/error.hpp"

namespace unprefab {

Bytes File::read(uint64_t offset, uint64_t size) const {
    // Below this a copy is cheaper, and a process may hold only some 65,000 mappings.
    constexpr uint64_t smallest_mapping = 256 << 10;
    require_range(offset, size, size_);
    if (size >= smallest_mapping) {
        if (auto mapped = map(offset, addressable(size))) return std::move(*mapped);
    }
    return copy(offset, size);
}

Bytes File::copy(uint64_t offset, uint64_t size) const {
    Buffer buffer(addressable(size));
    for (size_t done = 0; done < size;) {
        const size_t count = read_some(offset + done, buffer.span().subspan(done));
        if (count == 0) fail(Code::read_failed, "offset {}: the file became shorter while it was read", offset + done);
        done += count;
    }
    return buffer.share();
}

size_t addressable(uint64_t size) {
    if (size > PTRDIFF_MAX) throw std::bad_alloc();
    return static_cast<size_t>(size);
}

} // namespace unprefab
