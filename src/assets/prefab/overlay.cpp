#include "assets/prefab/overlay.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

constexpr int64_t largest_array = 1 << 20;
/// One short override can ask for the copy of a large array, so those of a file are counted together.
constexpr size_t most_uncounted_items = 1024;
constexpr size_t most_copied_items = 1 << 24;

/// The number in `name[12]`.
std::optional<int64_t> subscript(std::string_view step, std::string_view name) {
    if (!step.starts_with(name) || !step.ends_with(']')) return std::nullopt;
    return parse_integer(step.substr(name.size(), step.size() - name.size() - 1));
}

std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

} // namespace

void Overlay::count_copy(size_t size) {
    if (size <= most_uncounted_items) return;
    if (size > most_copied_items - copied_items_)
        fail(Code::limit_exceeded, "the arrays that its overrides change add up to more items than the limit of {}",
             most_copied_items);
    copied_items_ += size;
}

std::span<Value> Overlay::own(Value& container, size_t size) {
    const std::span<const Value> children = container.children();
    if (size == children.size() && copies_.contains(children.data()))
        return {const_cast<Value*>(children.data()), size};
    count_copy(size);
    const std::span<Value> copy = arena_.allocate(size);
    std::copy_n(children.begin(), std::min(size, children.size()), copy.begin());
    copies_.insert(copy.data());
    container =
        (container.kind() == Value::Kind::list ? Value::of_list(copy) : Value::of_map(copy)).named(container.key());
    return copy;
}

Value* Overlay::member(Value& map, std::string_view key) {
    if (map.kind() == Value::Kind::list) return nullptr;
    const std::span<const Value> members = map.children();
    const size_t position = std::ranges::find(members, key, &Value::key) - members.begin();
    Value& found = own(map, std::max(members.size(), position + 1))[position];
    found = found.named(key);
    return &found;
}

Value Overlay::as_list(Value array) {
    if (array.kind() == Value::Kind::list) return array;
    std::vector<Value> items;
    // YAML writes arrays of integers as hex digits.
    if (array.kind() == Value::Kind::plain)
        for (const int32_t number : array.numbers<int32_t>()) items.push_back(Value::of_integer(number, Scalar::i32));
    if (array.kind() == Value::Kind::packed)
        for (const Value number : array) items.push_back(number);
    count_copy(items.size());
    return arena_.list(items).named(array.key());
}

Value* Overlay::item(Value& list, int64_t index) {
    list = as_list(list);
    if (index < 0 || static_cast<size_t>(index) >= list.size()) return nullptr;
    return &own(list, list.size())[index];
}

void Overlay::resize(Value& list, int64_t size) {
    if (size < 0 || size > largest_array)
        fail(Code::limit_exceeded, "an override gives {} a size of {}, past the limit of {}", list.key(), size,
             largest_array);
    list = as_list(list);
    const size_t old_size = list.size();
    // Unity saves an override for each item that it adds, so no real file comes near this.
    if (const int64_t growth = size - static_cast<int64_t>(old_size); std::cmp_greater(growth, most_uncounted_items)) {
        if (std::cmp_greater(added_items_ + growth, largest_array))
            fail(Code::limit_exceeded, "its overrides add more items to arrays than the limit of {}", largest_array);
        added_items_ += growth;
    }
    const std::span<Value> items = own(list, size);
    if (old_size == 0 || items.size() <= old_size) return;
    // Unity repeats the last item. The repeats share its members, so none of them may be changed in place.
    std::ranges::fill(items.subspan(old_size), items[old_size - 1]);
    seal();
}

Value* Overlay::managed_reference(Value& fields, int64_t id) {
    const Value list = fields["references"]["RefIds"];
    if (list.kind() != Value::Kind::list) return nullptr;
    const std::span<const Value> known = list.children();
    const auto found = std::ranges::find(known, id, [](Value entry) { return entry["rid"].integer(); });
    if (found == known.end()) return nullptr;
    return member(*item(*member(*member(fields, "references"), "RefIds"), found - known.begin()), "data");
}

void Overlay::set(Value& fields, std::string_view path, std::string_view text, Value reference) {
    Value* field = &fields;
    if (path.empty() || std::ranges::count(path, '.') > limits::nesting) return;
    while (field && !path.empty()) {
        const std::string_view step = take_step(path);
        if (step == "Array" && path == "size") return resize(*field, parse_integer(text).value_or(0));
        if (step == "Array" && path.starts_with("data["))
            field = item(*field, subscript(take_step(path), "data[").value_or(-1));
        else if (const auto id = subscript(step, "managedReferences["))
            field = managed_reference(*field, *id);
        else
            field = member(*field, step);
    }
    if (!field) return;
    const bool is_reference = reference["fileID"].or_else(reference["m_PathID"]).integer() != 0 ||
                              (text.empty() && field->kind() == Value::Kind::map);
    const bool is_string = field->kind() == Value::Kind::string;
    *field = (is_reference ? reference
              : is_string  ? Value::of_string(text)
                           : Value::of_plain(text))
                 .named(field->key());
}

} // namespace unprefab
