// The Algebra's operators and matrices.
#include "assets/shader/hlsl/operand.hpp"

namespace unprefab::hlsl {

Operand Algebra::prefix(std::string_view sign, const Operand& operand) {
    if (sign == "+") return operand;
    if (sign == "!") return Operand(apply(Op::negation, numbers_of(operand)), Scalar::boolean);
    if (operand.kind == Operand::Kind::matrix) return binary("*", operand, Operand(number(-1)));
    const Operand negative(apply(Op::negate, numbers_of(operand)), std::max(operand.scalar, Scalar::integer));
    return sign == "~" ? binary("-", negative, Operand(number(1), Scalar::integer)) : negative;
}

/// 0 for any other sign.
NodeId Algebra::comparison(std::string_view sign, NodeId a, NodeId b) {
    if (sign == "<") return apply(Op::less, a, b);
    if (sign == ">") return apply(Op::less, b, a);
    if (sign == "<=") return apply(Op::negation, apply(Op::less, b, a));
    if (sign == ">=") return apply(Op::negation, apply(Op::less, a, b));
    if (sign == "==") return apply(Op::equal, a, b);
    if (sign == "!=") return apply(Op::negation, apply(Op::equal, a, b));
    if (sign == "&&") return apply(Op::both, a, b);
    return sign == "||" ? apply(Op::either, a, b) : 0;
}

/// A graph has no integers, so only what arithmetic can say is followed.
Operand Algebra::bitwise(std::string_view sign, const Operand& left, const Operand& right) {
    if (left.scalar == Scalar::boolean && right.scalar == Scalar::boolean && sign.size() == 1)
        return binary(sign == "&" ? "&&" : sign == "|" ? "||" : "!=", left, right);
    const std::optional<float> a = number_of(numbers_of(left));
    const std::optional<float> b = number_of(numbers_of(right));
    const auto whole = [&](double value) { return Operand(number(static_cast<float>(value)), Scalar::integer); };
    if (a && b) return whole(integer_operation(sign, *a, *b));
    if (b && sign.size() == 2) return binary(sign == "<<" ? "*" : "/", left, whole(integer_operation("<<", 1, *b)));
    if (b && sign == "&" && integer_operation("&", *b, *b + 1) == 0) return binary("%", left, whole(*b + 1));
    return not_understood("arithmetic on bits is not followed");
}

Operand Algebra::binary(std::string_view sign, const Operand& left, const Operand& right) {
    if (sign == ",") return right;
    const bool is_matrix[] = {left.kind == Operand::Kind::matrix, right.kind == Operand::Kind::matrix};
    if (is_matrix[0] || is_matrix[1]) {
        std::vector<Operand> rows(std::min(is_matrix[0] ? left.size() : 4, is_matrix[1] ? right.size() : 4));
        for (size_t i = 0; i < rows.size(); ++i)
            rows[i] = binary(sign, is_matrix[0] ? left[i] : left, is_matrix[1] ? right[i] : right);
        return {Operand::Kind::matrix, std::move(rows)};
    }
    const NodeId a = numbers_of(left);
    const NodeId b = numbers_of(right);
    if (const NodeId compared = comparison(sign, a, b)) return Operand(compared, Scalar::boolean);
    const size_t arithmetic = std::string_view("+-*/%").find(sign);
    if (arithmetic == std::string_view::npos) return bitwise(sign, left, right);
    constexpr Op operations[] = {Op::add, Op::subtract, Op::multiply, Op::divide, Op::remainder};
    const Scalar scalar = std::max({left.scalar, right.scalar, Scalar::integer});
    const NodeId result = apply(operations[arithmetic], a, b);
    return Operand(sign == "/" && scalar == Scalar::integer ? apply(Op::truncate, result) : result, scalar);
}

NodeId Algebra::through(uint32_t spaces, NodeId vector) {
    for (; spaces != 0; spaces >>= 4) vector = transform(static_cast<shading::Space>((spaces & 15) - 1), vector);
    return vector;
}

Operand Algebra::unity_matrix(uint32_t spaces) {
    std::vector<Operand> columns;
    columns.reserve(4);
    for (int i = 0; i < 4; ++i) columns.emplace_back(through(spaces, constant(Mat4(1)[i], 4)));
    Operand matrix = transposed({Operand::Kind::matrix, std::move(columns)});
    matrix.spaces = spaces;
    return matrix;
}

Operand Algebra::transposed(const Operand& matrix) {
    if (matrix.kind != Operand::Kind::matrix) return matrix;
    std::vector<Operand> rows(width(matrix[0].node));
    for (size_t row = 0; row < rows.size(); ++row) {
        std::vector<Channel> cells;
        for (const Operand& old_row : *matrix.parts) cells.push_back({numbers_of(old_row), static_cast<int>(row)});
        rows[row] = Operand(gather(cells));
    }
    return {Operand::Kind::matrix, std::move(rows)};
}

Operand Algebra::product(const Operand& left, const Operand& right) {
    constexpr uint32_t world_to_object = static_cast<uint32_t>(shading::Space::world_to_object) + 1;
    constexpr uint32_t normal_to_world = static_cast<uint32_t>(shading::Space::normal_to_world) + 1;
    constexpr uint32_t longest_chain = 0xFFFF;
    const bool is_matrix[] = {left.kind == Operand::Kind::matrix, right.kind == Operand::Kind::matrix};
    if (is_matrix[0] && is_matrix[1]) {
        if (left.spaces != 0 && right.spaces != 0 && (left.spaces | right.spaces) <= longest_chain) {
            int shift = 0;
            while (right.spaces >> shift != 0) shift += 4;
            return like(unity_matrix(right.spaces | left.spaces << shift), left);
        }
        std::vector<Operand> rows;
        for (const Operand& row : *left.parts) rows.push_back(product(row, right));
        return {Operand::Kind::matrix, std::move(rows)};
    }
    const Operand& matrix = is_matrix[0] ? left : right;
    const NodeId vector = numbers_of(is_matrix[0] ? right : left);
    if (matrix.kind != Operand::Kind::matrix) {
        // One of them may be a matrix that is not known.
        const NodeId other = numbers_of(right);
        const bool is_dot = width(vector) > 1 && width(other) > 1 && !is_unknown(vector) && !is_unknown(other);
        return Operand(apply(is_dot ? Op::dot : Op::multiply, vector, other));
    }
    if (width(vector) == 1 && !is_unknown(vector)) return binary("*", left, right);
    const int columns = width(matrix[0].node);
    // Only the angle between the light and a normal counts, which is the same in any space.
    if (depends_on(vector, shading::depends::as_light_vector))
        return Operand(resized(vector, is_matrix[0] ? static_cast<int>(matrix.size()) : columns));
    if (is_matrix[1] && matrix.spaces == world_to_object)
        return Operand(resized(through(normal_to_world, resized(vector, 3)), columns));
    if (is_matrix[0] && matrix.spaces != 0)
        return Operand(resized(through(matrix.spaces, resized(vector, columns)), static_cast<int>(matrix.size())));

    if (is_matrix[1]) {
        NodeId sum = number(0);
        for (int i = 0; i < std::min(width(vector), static_cast<int>(matrix.size())); ++i)
            sum = apply(Op::add, sum, apply(Op::multiply, channel(vector, i), numbers_of(matrix[i])));
        return Operand(resized(sum, columns));
    }
    std::vector<NodeId> cells;
    for (const Operand& row : *matrix.parts) cells.push_back(apply(Op::dot, numbers_of(row), vector));
    return Operand(compose(cells));
}

} // namespace unprefab::hlsl
