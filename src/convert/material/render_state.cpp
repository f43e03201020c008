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

} // namespace unprefab
