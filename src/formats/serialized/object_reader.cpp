#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "formats/serialized/layout_program.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {

/// Runs a layout's program over one object. The plain, little-endian case is compiled without the others' checks.
template <bool Plain>
class ObjectReader {
public:
    ObjectReader(const ObjectBytes& object, Arena& arena, const ManagedLayouts& managed, bool strict = false)
        : start_(object.bytes.data()), at_(start_), end_(start_ + object.bytes.size()), origin_(object.origin),
          swapped_(object.order != std::endian::little), strict_(strict),
          values_left_(spare_values + values_per_byte * object.bytes.size()), arena_(arena), managed_(managed) {}

    Value read_whole(const Layout& layout) {
        const Value value = read_one(layout);
        if (at_ != end_)
            fail(Code::damaged, "offset {}: the fields end {} bytes before the object does", offset(), end_ - at_);
        return value;
    }

private:
    using Program = Layout::Program;
    using Action = Program::Action;

    // Empty structures take no bytes, so the remaining size alone does not bound a list's Values.
    static constexpr uint64_t spare_values = 1 << 18;
    static constexpr uint64_t values_per_byte = 4;

    Value read_one(const Layout& layout) { return *read_records(*layout.program_, layout.program_->records[0], 1); }

    /// Returns the records' own Values, which their members follow.
    const Value* read_records(const Program& program, const Program::Record& record, size_t count) {
        const uint64_t values = uint64_t{count} * (record.slots + 1);
        if (values > values_left_)
            fail(Code::limit_exceeded, "offset {}: {} items are more than the object's size allows", offset(), count);
        values_left_ -= values;
        auto* items = reinterpret_cast<Value*>(arena_.allocate_bytes(values * sizeof(Value)).data());
        Value* members = items + count;
        const Program::Step* first = record.steps.data();
        const Program::Step* last = first + record.steps.size();
        for (size_t i = 0; i < count; ++i, members += record.slots) {
            for (const Program::Step* step = first; step != last; ++step) {
                Value* target = step == first ? items + i : members + step->slot;
                new (target) Value(read_step(program, *step, members).named(step->key));
                if (step->aligned) align();
            }
        }
        return items;
    }

    [[gnu::always_inline]] Value read_step(const Program& program, const Program::Step& step, const Value* members) {
        switch (step.action) {
        case Action::boolean: return Value::of_integer(read_boolean(), Scalar::boolean);
        case Action::i8: return Value::of_integer(read<int8_t>(), Scalar::i8);
        case Action::u8: return Value::of_integer(read<uint8_t>(), Scalar::u8);
        case Action::i16: return Value::of_integer(read<int16_t>(), Scalar::i16);
        case Action::u16: return Value::of_integer(read<uint16_t>(), Scalar::u16);
        case Action::i32: return Value::of_integer(read<int32_t>(), Scalar::i32);
        case Action::u32: return Value::of_integer(read<uint32_t>(), Scalar::u32);
        case Action::i64: return Value::of_integer(read<int64_t>(), Scalar::i64);
        case Action::u64: return Value::of_integer(read<int64_t>(), Scalar::u64);
        case Action::f32: return Value::of_real(read<float>(), Scalar::f32);
        case Action::f64: return Value::of_real(read<double>(), Scalar::f64);
        case Action::string: return Value::of_string(read_text());
        case Action::structure: return Value::of_map({members + step.first, step.count});
        case Action::packed: return read_packed(step.scalar);
        case Action::list: {
            const Program::Record& item = program.records[step.first];
            const size_t count = read_count(item.least_size);
            return Value::of_list({count ? read_records(program, item, count) : nullptr, count});
        }
        case Action::referenced_data: return read_referenced(members[step.slot - 1]);
        case Action::first_registry: return read_first_registry();
        case Action::unread: return Value::of_packed(Scalar::u8, take_unread());
        }
        return {};
    }

    Value read_packed(Scalar scalar) {
        const size_t item_size = size_of(scalar);
        const ByteSpan stored = take_array(item_size);
        if (Plain || !swapped_ || item_size == 1) return Value::of_packed(scalar, stored);
        const std::span<uint8_t> copy = arena_.allocate_bytes(stored.size());
        for (size_t i = 0; i < stored.size(); i += item_size)
            std::ranges::reverse_copy(stored.subspan(i, item_size), copy.data() + i);
        return Value::of_packed(scalar, copy);
    }

    Value read_referenced(Value type) {
        const ManagedType name{type["class"].text(), type["ns"].text(), type["asm"].text()};
        if (name.name.empty()) return Value::of_map({}); // a null reference
        const Layout* layout = managed_ && !in_referenced_ ? managed_(name) : nullptr;
        if (!layout)
            fail(Code::unsupported, "offset {}: no layout is known for the referenced type {}", offset(), name.name);
        in_referenced_ = true;
        const Value data = read_one(*layout);
        in_referenced_ = false;
        return data;
    }

    /// The objects are keyed by their number, as in YAML.
    Value read_first_registry() {
        std::vector<Value> members{Value::of_integer(read<int32_t>(), Scalar::i32).named("version")};
        while (true) {
            const Value type = arena_.map({{"class", read_padded()}, {"ns", read_padded()}, {"asm", read_padded()}});
            if (type["class"].text() == "Terminus" && type["asm"].text() == "FAKE_ASM") break;
            const std::string_view key = arena_.copy(fmt::format("{:08X}", members.size() - 1));
            members.push_back(arena_.map({{"type", type}, {"data", read_referenced(type)}}).named(key));
        }
        return Value::of_map(arena_.copy(members));
    }

    Value read_padded() {
        const Value text = Value::of_string(read_text());
        align();
        return text;
    }

    /// Leading fields would fit almost anything, so a guess gains nothing from this.
    ByteSpan take_unread() { return strict_ ? ByteSpan() : ByteSpan(std::exchange(at_, end_), end_); }

    std::string_view read_text() { return as_text(take_array(1)); }

    ByteSpan take_array(size_t item_size) {
        const size_t size = read_count(item_size) * item_size;
        return {std::exchange(at_, at_ + size), size};
    }

    size_t read_count(size_t item_size) {
        const auto count = read<uint32_t>();
        if (uint64_t{count} * item_size > remaining()) fail_count(count);
        return count;
    }

    uint8_t read_boolean() {
        const auto stored = read<uint8_t>();
        if (!Plain && strict_ && stored > 1) fail(Code::damaged, "offset {}: a flag is not 0 or 1", offset() - 1);
        return stored;
    }

    template <class T>
    T read() {
        if (remaining() < sizeof(T)) fail_short();
        const uint8_t* at = std::exchange(at_, at_ + sizeof(T));
        return Plain || !swapped_ ? load<T>(at) : load_big_endian<T>(at);
    }

    void align() {
        const size_t padding = std::min(static_cast<size_t>(start_ - at_) % 4, remaining());
        if (!Plain && strict_ && std::any_of(at_, at_ + padding, [](uint8_t byte) { return byte != 0; }))
            fail(Code::damaged, "offset {}: padding is not zero", offset());
        at_ += padding;
    }

    size_t remaining() const { return end_ - at_; }
    uint64_t offset() const { return origin_ + (at_ - start_); }

    [[noreturn, gnu::noinline]] void fail_short() const {
        fail(Code::damaged, "offset {}: the object ends before its fields do", offset());
    }

    [[noreturn, gnu::noinline]] void fail_count(uint32_t count) const {
        fail(Code::damaged, "offset {}: a count of {} is more than the object's remaining {} bytes can hold",
             offset() - sizeof count, count, remaining());
    }

    const uint8_t* start_;
    const uint8_t* at_;
    const uint8_t* end_;
    uint64_t origin_;
    bool swapped_;
    bool strict_;
    bool in_referenced_ = false;
    uint64_t values_left_;
    Arena& arena_;
    const ManagedLayouts& managed_;
};

Value Layout::read(const ObjectBytes& object, Arena& arena, const ManagedLayouts& managed) const {
    if (object.order == std::endian::little) return ObjectReader<true>(object, arena, managed).read_whole(*this);
    return ObjectReader<false>(object, arena, managed).read_whole(*this);
}

bool Layout::fits(const ObjectBytes& object) const {
    try {
        Arena arena;
        ObjectReader<false>(object, arena, {}, true).read_whole(*this);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace unprefab
