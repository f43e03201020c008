#include "convert/material/term.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace unprefab {
namespace {

using Op = PixelOperation;

uint64_t hash_of(std::initializer_list<uint64_t> parts) {
    return hash64({reinterpret_cast<const uint8_t*>(parts.begin()), parts.size() * sizeof(uint64_t)});
}

bool is_zero(const Term& term) {
    return term.factor == 0 && !term.is_unknown;
}

uint64_t placed_hash_of(const Term& term) {
    return hash_of({std::bit_cast<uint32_t>(term.factor), term.function ? term.function->placed_hash : 0});
}

uint64_t texel_hash_of(const Sample& sample) {
    const ObjectKey key = sample.source->key;
    return hash_of(
        {key.asset->index, static_cast<uint64_t>(key.id), static_cast<uint64_t>(sample.channel), sample.is_color});
}

bool is_within_unit(const Term& term) {
    return term.range().x >= 0 && term.range().y <= 1;
}

Vec2 range_of(Op operation, Vec2 a, Vec2 b) {
    constexpr Vec2 unit(0, 1);
    constexpr float unbounded = PixelFunction::unbounded;
    const std::array products{a.x * b.x, a.x * b.y, a.y * b.x, a.y * b.y};
    const float largest = std::max(-a.x, a.y);
    switch (operation) {
    case Op::add: return a + b;
    case Op::multiply: return {std::ranges::min(products), std::ranges::max(products)};
    case Op::minimum: return glm::min(a, b);
    case Op::maximum: return glm::max(a, b);
    case Op::saturate: return glm::clamp(a, 0.0F, 1.0F);
    case Op::fraction:
    case Op::step: return unit;
    case Op::sine:
    case Op::cosine:
    case Op::sign: return {-1, 1};
    case Op::absolute: return {0, largest};
    case Op::square_root: return {0, std::max(largest, 1.0F)};
    case Op::power: return largest <= 1 && b.x >= 0 ? unit : Vec2(0, unbounded);
    case Op::srgb_to_linear: return {std::min(a.x, 0.0F), a.y <= 1 ? 1 : unbounded};
    default: return shading::is_logical(operation) ? unit : Vec2(-unbounded, unbounded);
    }
}

/// The term, whose function is known to lie in that range.
Term with_range(Term term, Vec2 range) {
    if (term.is_constant()) return term;
    PixelFunction function = *term.function;
    function.range = {std::max(function.range.x, range.x), std::min(function.range.y, range.y)};
    term.function = std::make_shared<PixelFunction>(std::move(function));
    return term;
}

Term inexact(Term term) {
    term.is_inexact = true;
    return term;
}

/// A new function of two terms, of which one at least is no constant.
Term function_of(PixelOperation operation, const Term& left, const Term& right) {
    const PixelFunction& first = left.function ? *left.function : *right.function;
    const PixelFunction& second = right.function ? *right.function : *left.function;
    PixelFunction function{PixelFunction::Kind::operation, operation, left, right,
                           first.sample.source ? first.sample : second.sample};
    function.is_aligned = first.is_aligned && second.is_aligned && first.sample.placement == second.sample.placement;
    function.reads_one_sample = function.is_aligned && first.reads_one_sample && second.reads_one_sample &&
                                texel_hash_of(first.sample) == texel_hash_of(second.sample);
    function.range = range_of(operation, left.range(), right.range());
    function.uv_sets = first.uv_sets | second.uv_sets;
    function.attributes = first.attributes | second.attributes;
    function.placed_hash = hash_of({static_cast<uint64_t>(operation), placed_hash_of(left), placed_hash_of(right)});
    function.hash = function.is_aligned ? hash_of({static_cast<uint64_t>(operation), left.hash(), right.hash()})
                                        : function.placed_hash;
    Term result;
    result.function = std::make_shared<PixelFunction>(std::move(function));
    return result;
}

Term product(const Term& left, const Term& right) {
    Term result = left.function && right.function ? function_of(Op::multiply, left.pattern(), right.pattern())
                                                  : (left.function ? left : right).pattern();
    result.factor = left.factor * right.factor;
    result.by_vertex_color = left.by_vertex_color || right.by_vertex_color;
    return result;
}

Term sum(const Term& left, const Term& right) {
    if (is_zero(left)) return right;
    if (is_zero(right)) return left;
    if (!left.pattern().is_same_as(right.pattern())) {
        // The constants of a sum are gathered, so that they can cancel.
        const AffineTerm form = affine_form(left.is_constant() ? right : left);
        if ((left.function && right.function) || form.offset == 0) return function_of(Op::add, left, right);
        return sum(product(form.base, form.scale), form.offset + (left.is_constant() ? left : right).factor);
    }
    Term result = left.pattern();
    result.factor = left.factor + right.factor;
    result.by_vertex_color = left.by_vertex_color && right.by_vertex_color;
    return result;
}

/// Clamping what lies between 0 and 1 to that range changes nothing.
bool is_needless_bound(PixelOperation operation, const Term& term, const Term& bound) {
    if (!bound.is_constant() || term.is_constant()) return false;
    return (operation == Op::minimum && bound.factor >= term.range().y) ||
           (operation == Op::maximum && bound.factor <= term.range().x);
}

Term folded(PixelOperation operation, const Term& left, const Term& right) {
    if (operation == Op::multiply) return product(left, right);
    if (operation == Op::add) return sum(left, right);
    if (operation == Op::divide && right.is_constant())
        return product(left, shading::apply(Op::divide, 1, right.factor));
    if (is_needless_bound(operation, left, right)) return left;
    if (operation == Op::power && right.is_constant() && right.factor == 1) return left;
    if (operation == Op::power && is_zero(right)) return 1;
    if (left.is_constant() && right.is_constant()) return shading::apply(operation, left.factor, right.factor);
    if (operation == Op::power && right.is_constant() && right.factor == 2) return product(left, left);
    if (operation == Op::saturate && is_within_unit(left)) return left;
    if (operation == Op::absolute && left.function->range.x >= 0) return product(left.pattern(), std::abs(left.factor));
    return function_of(operation, left, right);
}

} // namespace

Term::Term(const Sample& sample) {
    const auto& [scale, offset, uv_set] = sample.placement;
    const uint64_t hash = texel_hash_of(sample);
    function = std::make_shared<PixelFunction>(
        PixelFunction{.sample = sample,
                      .is_aligned = true,
                      .reads_one_sample = true,
                      .range = {0, 1},
                      .uv_sets = static_cast<uint8_t>(1 << uv_set),
                      .hash = hash,
                      .placed_hash = hash_of({hash, std::bit_cast<uint32_t>(scale.x), std::bit_cast<uint32_t>(scale.y),
                                              std::bit_cast<uint32_t>(offset.x), std::bit_cast<uint32_t>(offset.y),
                                              static_cast<uint64_t>(uv_set)})});
}

Term::Term(MeshAttribute attribute) {
    const uint64_t hash =
        hash_of({static_cast<uint64_t>(attribute.kind), static_cast<uint64_t>(attribute.channel), 0, 0, 0});
    function = std::make_shared<PixelFunction>(PixelFunction{
        .kind = PixelFunction::Kind::attribute,
        .attribute = attribute,
        .range = attribute.kind == MeshAttribute::Kind::color ? Vec2(0, 1) : PixelFunction().range,
        .uv_sets = static_cast<uint8_t>(attribute.kind == MeshAttribute::Kind::uv ? 1 << (attribute.channel / 2) : 0),
        .attributes = MeshAttribute::bit(attribute.kind),
        .hash = hash,
        .placed_hash = hash});
}

Term::Term(const Sample& sample, const Term& u, const Term& v) {
    PixelFunction lookup = *function_of(Op::sample, u, v).function;
    lookup.kind = PixelFunction::Kind::lookup;
    lookup.sample = sample;
    lookup.is_aligned = lookup.reads_one_sample = false;
    lookup.range = {0, 1};
    lookup.hash = lookup.placed_hash = hash_of({lookup.placed_hash, texel_hash_of(sample)});
    function = std::make_shared<PixelFunction>(std::move(lookup));
}

Term Term::unknown() {
    Term term;
    term.is_inexact = term.is_unknown = true;
    return term;
}

Term Term::pattern() const {
    Term term;
    term.function = function;
    return term;
}

const Sample* Term::as_sample() const {
    return function && function->kind == PixelFunction::Kind::sample ? &function->sample : nullptr;
}

uint64_t Term::hash() const {
    return hash_of({std::bit_cast<uint32_t>(factor), function ? function->hash : 0});
}

bool Term::is_same_as(const Term& other) const {
    return factor == other.factor && is_unknown == other.is_unknown &&
           (function ? function->placed_hash : 0) == (other.function ? other.function->placed_hash : 0);
}

Vec2 Term::range() const {
    const Vec2 ends = glm::clamp((function ? function->range : Vec2(1)) * factor, -PixelFunction::unbounded,
                                 PixelFunction::unbounded);
    return factor < 0 ? Vec2(ends.y, ends.x) : ends;
}

Term Term::with_unit_pattern() const {
    return with_range(*this, {0, 1});
}

bool Term::reads(uint8_t attributes) const {
    return function && (function->attributes & attributes) != 0;
}

AffineTerm affine_form(const Term& term) {
    AffineTerm form{term.pattern(), term.factor};
    while (const PixelFunction* sum = form.base.function.get()) {
        if (sum->kind != PixelFunction::Kind::operation || sum->operation != Op::add ||
            (sum->left.function && sum->right.function))
            break;
        const Term varying = sum->left.function ? sum->left : sum->right;
        form.offset += form.scale * (sum->left.function ? sum->right : sum->left).factor;
        form.scale *= varying.factor;
        form.base = varying.pattern();
    }
    return form;
}

void for_each_function(std::span<const Term> terms, const std::function<void(const PixelFunction&)>& visit) {
    std::set<uint64_t> seen;
    const auto walk = [&](const auto& self, const Term& term) -> void {
        if (term.is_constant() || !seen.insert(term.function->placed_hash).second) return;
        self(self, term.function->left);
        self(self, term.function->right);
        visit(*term.function);
    };
    for (const Term& term : terms) walk(walk, term);
}

Term combine(PixelOperation operation, const Term& left, const Term& right) {
    if (operation == Op::multiply && (is_zero(left) || is_zero(right))) return is_zero(left) ? left : right;
    if (left.is_unknown || right.is_unknown) {
        const Term& other = left.is_unknown ? right : left;
        const bool can_stand_alone =
            operation == Op::multiply || other.function || (operation == Op::add && other.factor > 0);
        return can_stand_alone ? inexact(other) : Term::unknown();
    }
    Term result = folded(operation, left, right);
    if (result.factor == 0) result = 0;
    const bool lost_vertex_color = (left.by_vertex_color || right.by_vertex_color) && !result.by_vertex_color;
    result.is_inexact = left.is_inexact || right.is_inexact || lost_vertex_color;
    return result;
}

Term operator+(const Term& left, const Term& right) {
    return combine(Op::add, left, right);
}

Term operator-(const Term& left, const Term& right) {
    if (right.is_unknown) return left.is_constant() ? right : inexact(left);
    return left + right * -1.0F;
}

Term operator*(const Term& left, const Term& right) {
    return combine(Op::multiply, left, right);
}

Term operator/(const Term& left, const Term& right) {
    return combine(Op::divide, left, right);
}

Term minimum(const Term& left, const Term& right) {
    return combine(Op::minimum, left, right);
}

Term maximum(const Term& left, const Term& right) {
    return combine(Op::maximum, left, right);
}

Term saturated(const Term& term) {
    return combine(Op::saturate, term, 0);
}

Term fitted(const Term& term, float most) {
    // A factor this little too high is cut off rather than baked into an image.
    constexpr float slack = 1.02F;
    if (term.is_constant() || (term.factor >= 0 && term.factor <= most * slack && term.function->range.y <= slack))
        return term;
    const float peak = std::clamp(term.range().y, 1.0F, most);
    const Term share = term / peak;
    Term result = share.factor == 1 ? share.with_unit_pattern() : function_of(Op::saturate, share, 0);
    result.factor = peak;
    result.is_inexact = term.is_inexact;
    return result;
}

Term brightest(const Terms& color) {
    return maximum(maximum(color[0], color[1]), color[2]);
}

Term mix(const Term& from, const Term& to, const Term& share) {
    const bool is_even = share.is_constant() && !share.is_unknown && !share.by_vertex_color;
    if (is_even && (share.factor == 0 || share.factor == 1)) {
        const Term& chosen = share.factor == 0 ? from : to;
        return share.is_inexact ? inexact(chosen) : chosen;
    }
    if (from.is_same_as(to)) return from;
    if (share.is_unknown || share.by_vertex_color || from.is_unknown || to.is_unknown)
        return inexact(from.is_unknown || (from.is_constant() && to.function) ? to : from);
    Term result = from + (to - from) * share;
    if (!is_within_unit(share) || result.factor != 1) return result;
    return with_range(result, {std::min(from.range().x, to.range().x), std::max(from.range().y, to.range().y)});
}

} // namespace unprefab
