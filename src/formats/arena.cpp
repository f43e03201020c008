#include "formats/arena.hpp"

#include <algorithm>

namespace unprefab {

std::span<uint8_t> Arena::allocate_bytes(size_t size) {
    constexpr size_t largest_block = size_t{256} << 10;
    const size_t padded = (size + alignof(Value) - 1) / alignof(Value) * alignof(Value);
    if (padded > next_block_size_) return {blocks_.emplace_back(new uint8_t[padded]).get(), size};
    if (padded > free_.size()) {
        free_ = {blocks_.emplace_back(new uint8_t[next_block_size_]).get(), next_block_size_};
        next_block_size_ = std::min(2 * next_block_size_, largest_block);
    }
    const std::span<uint8_t> taken = free_.first(size);
    free_ = free_.subspan(padded);
    return taken;
}

std::span<Value> Arena::allocate(size_t count) {
    auto* values = reinterpret_cast<Value*>(allocate_bytes(count * sizeof(Value)).data());
    std::uninitialized_default_construct_n(values, count);
    return {values, count};
}

std::span<const Value> Arena::copy(std::span<const Value> values) {
    auto* copies = reinterpret_cast<Value*>(allocate_bytes(values.size_bytes()).data());
    std::uninitialized_copy(values.begin(), values.end(), copies);
    return {copies, values.size()};
}

std::string_view Arena::copy(std::string_view text) {
    const std::span<uint8_t> room = allocate_bytes(text.size());
    std::copy_n(as_bytes(text).data(), text.size(), room.data());
    return as_text(room);
}

void Arena::keep(std::shared_ptr<const void> owner) {
    if (owner && (kept_.empty() || kept_.back() != owner)) kept_.push_back(std::move(owner));
}

Value Arena::map(std::initializer_list<std::pair<std::string_view, Value>> members) {
    const std::span<Value> room = allocate(members.size());
    std::ranges::transform(members, room.begin(), [](const auto& member) { return member.second.named(member.first); });
    return Value::of_map(room);
}

} // namespace unprefab
