#pragma once

#include "assets/shader/hlsl/syntax.hpp"
#include "base/shading/builder.hpp"

#include <fmt/format.h>
#include <memory>

namespace unprefab::hlsl {

using shading::NodeId;
using shading::Op;

/// A value of HLSL, whose numbers are nodes of a graph. It is cheap to copy.
struct Operand {
    enum class Kind : uint8_t { numbers, matrix, record, array, texture };

    Kind kind = Kind::numbers;
    Scalar scalar = Scalar::real;
    /// How deeply its parts nest.
    uint8_t depth = 0;
    /// A scalar or a vector. For a texture that is one of two `parts`, the condition for the first.
    NodeId node = 0;
    /// Of a texture or a sampler, or of a record's type.
    std::string_view name;
    const std::vector<Variable>* fields = nullptr;
    /// Rows, fields or elements.
    std::shared_ptr<const std::vector<Operand>> parts;
    /// For a product of Unity's own matrices: each shading::Space plus one in four bits, the first to apply lowest.
    uint32_t spaces = 0;

    Operand() = default;
    explicit Operand(NodeId node, Scalar scalar = Scalar::real) : scalar(scalar), node(node) {}
    /// Throws Error if the parts nest too deeply.
    Operand(Kind kind, std::vector<Operand> parts);
    static Operand texture(std::string_view name);

    size_t size() const { return parts ? parts->size() : 0; }
    const Operand& operator[](size_t index) const { return (*parts)[index]; }
    /// Null unless it is a record with that field.
    const Operand* field(std::string_view field_name) const;
    /// The same kind of thing, with other parts.
    Operand with_parts(std::vector<Operand> others) const;
};

/// HLSL's conversions and operators. What makes no sense gives an unknown value. All may throw Error, past the limits.
class Algebra : public shading::Builder {
public:
    static constexpr size_t most_steps = 1'000'000;

    /// The line of the user's code that is being run, for notes.
    Place place;

    /// Counts work against the limit.
    void spend(size_t steps);
    shading::Note note(std::string what) const { return {std::move(what), place.text()}; }
    Operand not_understood(std::string what) { return Operand(unknown(note(std::move(what)))); }
    /// A scalar or vector as it is, and of anything else its first.
    NodeId numbers_of(const Operand& operand);
    /// 0 or 1 for each channel.
    NodeId truth(const Operand& operand);

    /// The value with the type of `model`. A scalar fills all of it.
    Operand like(const Operand& value, const Operand& model);
    /// As a constructor or a list does, from all the numbers of `values`.
    Operand filled(const Operand& model, std::span<const Operand> values);
    Operand chosen(NodeId condition, const Operand& if_true, const Operand& if_false);

    Operand member(const Operand& whole, std::string_view name);
    Operand with_member(const Operand& whole, std::string_view name, const Operand& value);
    Operand element(const Operand& whole, NodeId index);
    Operand with_element(const Operand& whole, NodeId index, const Operand& value);

    Operand prefix(std::string_view sign, const Operand& operand);
    Operand binary(std::string_view sign, const Operand& left, const Operand& right);
    /// HLSL's `mul`.
    Operand product(const Operand& left, const Operand& right);
    Operand transposed(const Operand& matrix);
    /// As Operand::spaces describes it.
    Operand unity_matrix(uint32_t spaces);

private:
    void flatten(const Operand& value, std::vector<Channel>& channels);
    Operand refilled(const Operand& model, std::span<const Channel>& rest);
    std::vector<Operand> items_of(const Operand& whole);
    Operand of_items(const Operand& whole, std::vector<Operand> items);
    NodeId comparison(std::string_view sign, NodeId a, NodeId b);
    Operand bitwise(std::string_view sign, const Operand& left, const Operand& right);
    NodeId through(uint32_t spaces, NodeId vector);

    size_t steps_ = 0;
};

} // namespace unprefab::hlsl
