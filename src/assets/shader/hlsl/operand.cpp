// Conversions, members and elements.
#include "assets/shader/hlsl/operand.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace unprefab::hlsl {
namespace {

/// Empty unless the name is a swizzle.
std::vector<int> swizzle_channels(std::string_view name) {
    std::vector<int> channels;
    for (const char letter : name) {
        const size_t at = std::string_view("xyzwrgba").find(letter);
        if (at == std::string_view::npos || name.size() > 4) return {};
        channels.push_back(static_cast<int>(at % 4));
    }
    return channels;
}

/// The rows and columns that a name such as `_m03_m13` or `_14` lists; empty for any other.
std::vector<std::pair<size_t, int>> matrix_cells(std::string_view name, size_t rows) {
    std::vector<std::pair<size_t, int>> cells;
    while (!name.empty()) {
        const size_t start = name.starts_with("_m") ? 2 : 1;
        if (name.size() < start + 2 || cells.size() == 4) return {};
        const char first = start == 2 ? '0' : '1';
        const auto row = static_cast<size_t>(name[start] - first);
        const int column = name[start + 1] - first;
        if (row >= rows || column < 0 || column > 3) return {};
        cells.emplace_back(row, column);
        name.remove_prefix(start + 2);
    }
    return cells;
}

} // namespace

Operand::Operand(Kind own_kind, std::vector<Operand> own_parts)
    : kind(own_kind), parts(std::make_shared<const std::vector<Operand>>(std::move(own_parts))) {
    constexpr int deepest = 16;
    for (const Operand& part : *parts) depth = std::max<uint8_t>(depth, part.depth + 1);
    if (depth > deepest) fail(Code::limit_exceeded, "its structs and arrays nest deeper than {} levels", deepest);
}

Operand Operand::texture(std::string_view name) {
    Operand operand;
    operand.kind = Kind::texture;
    operand.name = name;
    return operand;
}

const Operand* Operand::field(std::string_view field_name) const {
    for (size_t i = 0; fields && i < size(); ++i)
        if ((*fields)[i].name == field_name) return &(*this)[i];
    return nullptr;
}

Operand Operand::with_parts(std::vector<Operand> others) const {
    Operand result(kind, std::move(others));
    result.name = name;
    result.fields = fields;
    return result;
}

void Algebra::spend(size_t steps) {
    steps_ += steps;
    if (steps_ > most_steps) fail(Code::limit_exceeded, "its code takes more than {} steps", most_steps);
}

NodeId Algebra::numbers_of(const Operand& operand) {
    if (operand.kind == Operand::Kind::numbers) return operand.node != 0 ? operand.node : number(0);
    if (operand.kind != Operand::Kind::texture && operand.size() > 0) return numbers_of(operand[0]);
    return not_understood("a texture or an empty struct is used as a number").node;
}

NodeId Algebra::truth(const Operand& operand) {
    return apply(Op::negation, apply(Op::negation, numbers_of(operand)));
}

Operand Algebra::like(const Operand& value, const Operand& model) {
    spend(1);
    if (model.kind == Operand::Kind::texture) return value;
    if (model.kind == Operand::Kind::numbers) {
        if (model.node == 0) return value;
        Operand result(resized(numbers_of(value), width(model.node)), value.scalar);
        if (model.scalar == Scalar::boolean && value.scalar != Scalar::boolean) result.node = truth(result);
        if (model.scalar == Scalar::integer && value.scalar == Scalar::real)
            result.node = apply(Op::truncate, result.node);
        result.scalar = model.scalar;
        return result;
    }
    if (value.kind == Operand::Kind::record && value.fields == model.fields) return value;
    const bool is_alike = value.kind == model.kind && value.size() > 0;
    if (!is_alike && (value.kind != Operand::Kind::numbers || (width(value.node) > 1 && !is_unknown(value.node))))
        return filled(model, std::span(&value, 1));
    std::vector<Operand> parts;
    parts.reserve(model.size());
    for (size_t i = 0; i < model.size(); ++i)
        parts.push_back(!is_alike ? like(value, model[i]) : i < value.size() ? like(value[i], model[i]) : model[i]);
    Operand result = model.with_parts(std::move(parts));
    if (model.kind == Operand::Kind::matrix && model.size() <= value.size()) result.spaces = value.spaces;
    return result;
}

void Algebra::flatten(const Operand& value, std::vector<Channel>& channels) {
    spend(1);
    if (value.kind == Operand::Kind::texture) return;
    for (size_t i = 0; i < value.size(); ++i) flatten(value[i], channels);
    if (value.kind == Operand::Kind::numbers)
        for (int i = 0; i < width(value.node); ++i) channels.push_back({numbers_of(value), i});
}

Operand Algebra::refilled(const Operand& model, std::span<const Channel>& rest) {
    spend(1);
    if (model.kind == Operand::Kind::texture) return model;
    if (model.kind == Operand::Kind::numbers) {
        const std::span<const Channel> taken = rest.first(std::min<size_t>(width(model.node), rest.size()));
        rest = rest.subspan(taken.size());
        return like(Operand(gather(taken)), model);
    }
    std::vector<Operand> parts;
    parts.reserve(model.size());
    for (size_t i = 0; i < model.size(); ++i) parts.push_back(refilled(model[i], rest));
    return model.with_parts(std::move(parts));
}

Operand Algebra::filled(const Operand& model, std::span<const Operand> values) {
    std::vector<Channel> channels;
    std::vector<Channel> wanted;
    for (const Operand& value : values) flatten(value, channels);
    flatten(model, wanted);
    // An unknown value has no width of its own, and takes the room that the others leave.
    const auto open = std::ranges::find_if(channels, [&](const Channel& part) { return is_unknown(part.node); });
    if (open != channels.end() && channels.size() < wanted.size())
        channels.insert(open, wanted.size() - channels.size(), Channel(*open));
    std::span<const Channel> rest = channels;
    return refilled(model, rest);
}

Operand Algebra::chosen(NodeId condition, const Operand& if_true, const Operand& if_false) {
    spend(1);
    if (const std::optional<float> known = number_of(condition)) return *known != 0 ? if_true : if_false;
    if (if_true.kind != if_false.kind) return if_false.kind == Operand::Kind::numbers ? if_true : if_false;
    if (if_true.parts == if_false.parts && if_true.node == if_false.node && if_true.name == if_false.name)
        return if_true;
    if (if_true.kind == Operand::Kind::numbers) {
        if (if_true.node == 0 || if_false.node == 0) return if_true.node == 0 ? if_false : if_true;
        const NodeId result = apply(Op::select, condition, if_true.node, if_false.node);
        return Operand(result, std::max(if_true.scalar, if_false.scalar));
    }
    if (if_true.kind == Operand::Kind::texture) {
        if (if_true.parts || if_false.parts) return not_understood("a texture is chosen among more than two");
        Operand either(Operand::Kind::texture, {if_true, if_false});
        either.node = resized(condition, 1);
        return either;
    }
    if (if_true.size() != if_false.size()) return if_false;
    std::vector<Operand> parts;
    parts.reserve(if_true.size());
    for (size_t i = 0; i < if_true.size(); ++i) parts.push_back(chosen(condition, if_true[i], if_false[i]));
    return if_true.with_parts(std::move(parts));
}

Operand Algebra::member(const Operand& whole, std::string_view name) {
    if (const Operand* found = whole.field(name)) return *found;
    if (whole.kind == Operand::Kind::texture && (name == "tex" || name == "samplerstate")) return whole;
    if (whole.kind == Operand::Kind::numbers) {
        const std::vector<int> channels = swizzle_channels(name);
        if (!channels.empty()) return Operand(swizzle(numbers_of(whole), channels), whole.scalar);
        if (is_unknown(whole.node)) return Operand(resized(whole.node, 1));
    }
    std::vector<Channel> cells;
    if (whole.kind == Operand::Kind::matrix)
        for (const auto& [row, column] : matrix_cells(name, whole.size()))
            cells.push_back({numbers_of(whole[row]), column});
    return cells.empty() ? not_understood(fmt::format("the field {} is not known", name)) : Operand(gather(cells));
}

Operand Algebra::with_member(const Operand& whole, std::string_view name, const Operand& value) {
    const auto cell = [&](size_t index) {
        return Operand(channel(numbers_of(value), static_cast<int>(index)), value.scalar);
    };
    if (whole.kind == Operand::Kind::texture) return whole;
    std::vector<Operand> items = items_of(whole);
    if (const Operand* found = whole.field(name)) {
        items[found - &whole[0]] = like(value, *found);
    } else if (whole.kind == Operand::Kind::matrix) {
        size_t next = 0;
        for (const auto& [row, column] : matrix_cells(name, whole.size()))
            items[row] = with_element(items[row], number(static_cast<float>(column)), cell(next++));
    } else if (whole.kind == Operand::Kind::numbers) {
        size_t next = 0;
        for (const size_t index : swizzle_channels(name))
            if (const Operand part = cell(next++); index < items.size()) items[index] = like(part, items[index]);
    }
    return of_items(whole, std::move(items));
}

std::vector<Operand> Algebra::items_of(const Operand& whole) {
    spend(whole.size());
    if (whole.kind != Operand::Kind::numbers) return whole.parts ? *whole.parts : std::vector<Operand>();
    std::vector<Operand> items;
    items.reserve(4);
    for (int i = 0; i < width(whole.node); ++i) items.emplace_back(channel(numbers_of(whole), i), whole.scalar);
    return items;
}

Operand Algebra::of_items(const Operand& whole, std::vector<Operand> items) {
    if (whole.kind != Operand::Kind::numbers) return whole.with_parts(std::move(items));
    std::vector<NodeId> nodes(items.size());
    std::ranges::transform(items, nodes.begin(), &Operand::node);
    return Operand(compose(nodes), whole.scalar);
}

Operand Algebra::element(const Operand& whole, NodeId index) {
    const std::vector<Operand> items = items_of(whole);
    if (items.empty() || whole.kind == Operand::Kind::texture)
        return not_understood("a texel or a buffer is read by its index");
    index = apply(Op::truncate, resized(index, 1));
    if (const std::optional<float> known = number_of(index))
        return items[static_cast<size_t>(std::clamp(*known, 0.0F, static_cast<float>(items.size() - 1)))];
    Operand result = items.front();
    for (size_t i = 1; i < items.size(); ++i)
        result = chosen(apply(Op::equal, index, number(static_cast<float>(i))), items[i], result);
    return result;
}

Operand Algebra::with_element(const Operand& whole, NodeId index, const Operand& value) {
    if (whole.kind == Operand::Kind::texture) return whole;
    std::vector<Operand> items = items_of(whole);
    index = apply(Op::truncate, resized(index, 1));
    for (size_t i = 0; i < items.size(); ++i)
        if (const std::optional<float> known = number_of(index); !known || *known == static_cast<float>(i))
            items[i] = chosen(apply(Op::equal, index, number(static_cast<float>(i))), like(value, items[i]), items[i]);
    return of_items(whole, std::move(items));
}

} // namespace unprefab::hlsl
