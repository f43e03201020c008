#include "convert/material/render_state.hpp"

#include "base/text.hpp"

namespace unprefab {
namespace {

/// From a tag such as "transparent+1".
int queue_of(std::string_view tag) {
    constexpr std::array<std::pair<std::string_view, int>, 4> queues{{{"background", 1000},
                                                                      {"alphatest", RenderState::cutout_queue},
                                                                      {"transparent", RenderState::transparent_queue},
                                                                      {"overlay", 4000}}};
    constexpr int64_t last_queue = 5000;
    const size_t sign = std::min(tag.find_first_of("+-"), tag.size());
    const int64_t offset =
        std::min(parse_integer(trim(tag.substr(std::min(sign + 1, tag.size())))).value_or(0), last_queue);
    int queue = RenderState::geometry_queue;
    for (const auto& [name, number] : queues)
        if (tag.starts_with(name)) queue = number;
    return queue + static_cast<int>(std::max<int64_t>(offset, 0) * (tag.substr(sign).starts_with('-') ? -1 : 1));
}

BlendMode blend_mode_of(Evaluator& evaluator) {
    if (evaluator.holds(Slot::subtractive)) return BlendMode::subtractive;
    if (evaluator.holds(Slot::additive)) return BlendMode::additive;
    if (evaluator.holds(Slot::multiply)) return BlendMode::multiply;
    if (!evaluator.holds(Slot::transparent)) return BlendMode::opaque;
    return evaluator.holds(Slot::premultiplied) ? BlendMode::premultiplied : BlendMode::alpha;
}

DepthTest depth_test_of(float comparison) {
    constexpr float disabled = 0, greater = 5, greater_or_equal = 7, always = 8;
    if (comparison == disabled || comparison == always) return DepthTest::always;
    return comparison == greater || comparison == greater_or_equal ? DepthTest::farther : DepthTest::nearer;
}

/// False for a pair of factors that is not known.
bool read_blend_factors(int source, int destination, ShadingPass& pass) {
    enum Factor { zero, one, scene, color, inverse_scene, opacity, inverse_color, inverse_opacity = 10 };
    struct Row {
        Factor source;
        Factor destination;
        BlendMode mode;
        bool uses_alpha;
        float gain = 1;
    };
    constexpr Row rows[] = {{one, zero, BlendMode::opaque, false},
                            {zero, one, BlendMode::opaque, false},
                            {opacity, inverse_opacity, BlendMode::alpha, true},
                            {one, inverse_opacity, BlendMode::premultiplied, true},
                            {opacity, one, BlendMode::additive, true},
                            {one, one, BlendMode::additive, false},
                            {scene, zero, BlendMode::multiply, false},
                            {zero, color, BlendMode::multiply, false},
                            {scene, color, BlendMode::multiply, false, 2},
                            {scene, inverse_opacity, BlendMode::multiply, true}};
    for (const Row& row : rows) {
        if (row.source != source || row.destination != destination) continue;
        pass.state.blend = row.mode;
        pass.uses_alpha = row.uses_alpha;
        pass.gain = row.gain;
        return true;
    }
    const bool adds = destination == one || destination == inverse_color;
    pass.state.blend = adds ? BlendMode::additive : destination == zero ? BlendMode::opaque : BlendMode::alpha;
    pass.uses_alpha = !adds || source == opacity;
    return false;
}

} // namespace

std::optional<int> stated_queue(const Properties& properties) {
    if (const int queue = properties.material().render_queue; queue >= 0) return queue;
    if (!properties.shader()) return std::nullopt;
    const auto tag = properties.shader()->tags.find("queue");
    return queue_of(tag == properties.shader()->tags.end() ? "" : tag->second);
}

RenderState render_state_of(Evaluator& evaluator) {
    const Properties& properties = evaluator.properties();
    RenderState state{.blend = blend_mode_of(evaluator)};
    const bool blends = state.blend != BlendMode::opaque;
    const bool culls_front = evaluator.number(Slot::cull, 0) == Shader::cull_front;
    if (evaluator.holds(Slot::double_sided)) state.cull = culls_front ? CullMode::front : CullMode::off;
    state.writes_depth = !blends || evaluator.holds(Slot::depth_write);
    state.clips = evaluator.holds(Slot::cutout);
    state.draws_color = !evaluator.holds(Slot::invisible);
    const int usual_queue = blends        ? RenderState::transparent_queue
                            : state.clips ? RenderState::cutout_queue
                                          : RenderState::geometry_queue;
    state.queue = stated_queue(properties).value_or(usual_queue);
    if (const Shader* shader = properties.shader(); shader && shader->has_pass) {
        state.writes_depth = properties.state(shader->depth_write).value_or(state.writes_depth) != 0;
        // HDRP's opaque passes test for equality, and leave the writing to a pass before them.
        state.writes_depth |= !blends && !shader->depth_write.property.empty();
        state.depth_test = depth_test_of(properties.state(shader->depth_test).value_or(Shader::less_or_equal));
        // Bit 0 is alpha.
        const float mask = properties.state(shader->color_mask).value_or(Shader::all_channels);
        const bool keeps_all = properties.state(shader->source_blend) == Shader::blend_zero &&
                               properties.state(shader->destination_blend) == Shader::blend_one;
        state.draws_color &= mask >= 2 && !keeps_all;
    }
    return state;
}

ShadingPass pass_with_state(const PassState& pass, const Properties& properties, std::set<std::string>& notes) {
    const auto number = [&](const StateValue& value, float usual) {
        constexpr float largest = 255;
        const float set = properties.state(value).value_or(usual);
        return static_cast<int>(set >= 0 && set <= largest ? set : usual);
    };
    ShadingPass result;
    RenderState& state = result.state;
    const int source = number(pass.source_blend, Shader::blend_one);
    const int destination = number(pass.destination_blend, Shader::blend_zero);
    const bool is_known = read_blend_factors(source, destination, result);
    const int operation = number(pass.blend_operation, Shader::blend_add);
    const bool subtracts =
        operation == static_cast<int>(Shader::blend_reverse_subtract) && state.blend == BlendMode::additive;
    if (subtracts) state.blend = BlendMode::subtractive;
    if (!is_known || (operation != 0 && !subtracts)) notes.insert("its blending is replaced by the nearest usual one");
    if (pass.uses_stencil) notes.insert("its use of the stencil buffer is left out");

    state.cull =
        static_cast<CullMode>(std::min(number(pass.cull, Shader::cull_back), static_cast<int>(CullMode::back)));
    state.depth_test = depth_test_of(static_cast<float>(number(pass.depth_test, Shader::less_or_equal)));
    state.writes_depth = number(pass.depth_write, 1) != 0;
    // Bit 0 is alpha.
    state.draws_color = number(pass.color_mask, Shader::all_channels) >= 2 && (source != 0 || destination != 1);
    const auto tag = pass.tags.find("queue");
    const int own_queue = properties.material().render_queue;
    state.queue = own_queue >= 0 ? own_queue : queue_of(tag == pass.tags.end() ? "" : tag->second);
    return result;
}

} // namespace unprefab
