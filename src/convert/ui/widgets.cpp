#include "convert/ui/widgets.hpp"

#include "convert/safe_numbers.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using WidgetKind = UiWidget::Kind;

constexpr float largest_slider_value = 1e9F;

NodeIndex node_at(const SceneBuilder& builder, const Component& script, Value reference) {
    const ObjectIndex object = builder.hierarchy.object_at(script, reference);
    return object != no_object && builder.is_converted(object) ? object : no_node;
}

void read_states(SceneBuilder& builder, SpriteCutter& cutter, const Component& script, UiWidget& widget) {
    enum Transition { none, tint, sprite_swap, animation };
    constexpr std::string_view names[] = {"m_Normal", "m_Highlighted", "m_Pressed", "m_Disabled"};
    const Value fields = script.fields;
    const int64_t transition = fields["m_Transition"].integer();
    widget.is_interactive = script.is_enabled() && fields["m_Interactable"].flag();
    widget.target = node_at(builder, script, fields["m_TargetGraphic"]);
    for (size_t state = 0; state < UiWidget::state_count; ++state) {
        if (transition == tint)
            widget.tints[state] = linear_tint(fields["m_Colors"][fmt::format("{}Color", names[state])]);
        if (const Value sprite = fields["m_SpriteState"][fmt::format("{}Sprite", names[state])];
            sprite && transition == sprite_swap)
            builder.attempt(script.owner, [&] { widget.sprites[state] = cutter.sprite_at(script, sprite); });
    }
    if (transition == animation)
        builder.warn(Code::approximated, script.owner, "a widget's states do not set the triggers of its Animator");
}

void read_bar(const SceneBuilder& builder, const Component& script, UiWidget& widget) {
    const Value fields = script.fields;
    // Left to right, right to left, bottom to top, top to bottom.
    const int64_t direction = fields["m_Direction"].integer();
    widget.kind = fields["m_FillRect"] ? WidgetKind::slider : WidgetKind::scrollbar;
    widget.content = node_at(builder, script, fields["m_FillRect"]);
    widget.handle = node_at(builder, script, fields["m_HandleRect"]);
    widget.range = {bounded(fields["m_MinValue"], 0, -largest_slider_value, largest_slider_value),
                    bounded(fields["m_MaxValue"], 1, -largest_slider_value, largest_slider_value)};
    widget.range.y = std::max(widget.range.x, widget.range.y);
    widget.value = bounded(fields["m_Value"], 0, widget.range.x, widget.range.y);
    widget.has_whole_numbers = fields["m_WholeNumbers"].flag();
    widget.handle_size = bounded(fields["m_Size"], 0, 0, 1);
    widget.axes = {direction < 2, direction >= 2};
    widget.is_reversed = direction % 2 == 1;
}

class PartDriver {
public:
    PartDriver(const SceneBuilder& builder, std::span<PendingElement> elements)
        : builder_(builder), elements_(elements) {}

    void drive(const PendingElement& owner, const UiWidget& widget) {
        const UiWidget::State state = widget.is_interactive ? UiWidget::normal : UiWidget::disabled;
        if (PendingElement* target = find(widget.target)) target->tint *= widget.tints[state];
        PendingElement* content = find(widget.content);
        PendingElement* handle = find(widget.handle);
        if (widget.kind == WidgetKind::toggle && content && widget.value == 0) content->tint.a = 0;
        if (widget.kind == WidgetKind::input && handle && !widget.text.empty()) handle->tint.a = 0;
        if (widget.kind == WidgetKind::slider || widget.kind == WidgetKind::scrollbar)
            drive_bar(widget, content, handle);
        if (widget.kind == WidgetKind::scroll_view) drive_scroll_view(owner, widget, content);
    }

private:
    PendingElement* find(NodeIndex node) const {
        const auto found = std::ranges::lower_bound(elements_, node, {},
                                                    [](const PendingElement& pending) { return pending.element.node; });
        return found != elements_.end() && found->element.node == node ? &*found : nullptr;
    }

    static void set_anchors(PendingElement& part, const UiWidget& widget, Vec2 span) {
        UiRect& rect = part.element.rect;
        const int axis = widget.axes.x ? 0 : 1;
        rect.anchor_min = Vec2(0);
        rect.anchor_max = Vec2(1);
        rect.anchor_min[axis] = widget.is_reversed ? 1 - span.y : span.x;
        rect.anchor_max[axis] = widget.is_reversed ? 1 - span.x : span.y;
    }

    static void drive_bar(const UiWidget& widget, PendingElement* fill, PendingElement* handle) {
        const float share =
            widget.range.y > widget.range.x ? (widget.value - widget.range.x) / (widget.range.y - widget.range.x) : 0;
        const float start = share * (1 - widget.handle_size);
        if (handle) set_anchors(*handle, widget, {start, start + widget.handle_size});
        if (!fill) return;
        std::optional<UiImage>& image = fill->element.image;
        const bool fills_itself = image && image->mode == UiImage::Mode::filled;
        if (fills_itself) image->fill_amount = share;
        set_anchors(*fill, widget, {0, fills_itself ? 1 : share});
    }

    void drive_scroll_view(const PendingElement& owner, const UiWidget& widget, const PendingElement* content) const {
        if (content && content->parent && &elements_[*content->parent] != &owner)
            if (UiRect& viewport = elements_[*content->parent].element.rect;
                viewport.anchor_max == Vec2(0) && viewport.size_delta == Vec2(0))
                viewport.anchor_max = Vec2(1);
        const auto script =
            std::ranges::find(builder_.hierarchy[owner.element.node].components, widget.object, &Component::entry);
        for (const std::string_view name : {"m_HorizontalScrollbar", "m_VerticalScrollbar"}) {
            PendingElement* bar = find(node_at(builder_, *script, script->fields[name]));
            if (!bar || !bar->element.widget) continue;
            bar->element.widget->group = owner.element.node;
            if (UiRect& rect = bar->element.rect; rect.anchor_min == rect.anchor_max)
                rect.anchor_max[bar->element.widget->axes.x ? 0 : 1] = 1;
        }
    }

    const SceneBuilder& builder_;
    std::span<PendingElement> elements_;
};

} // namespace

std::optional<UiWidget> read_widget(SceneBuilder& builder, SpriteCutter& cutter, const Component& script) {
    const Value fields = script.fields;
    const auto node = [&](std::string_view name) { return node_at(builder, script, fields[name]); };
    if (fields["m_MovementType"] && fields["m_Content"])
        return UiWidget{.kind = WidgetKind::scroll_view,
                        .object = script.entry,
                        .content = node("m_Content"),
                        .axes = {fields["m_Horizontal"].flag(), fields["m_Vertical"].flag()}};
    if (!fields["m_Interactable"] || !fields["m_Transition"]) return std::nullopt;
    UiWidget widget{.object = script.entry};
    read_states(builder, cutter, script, widget);
    if (fields["m_HandleRect"]) {
        read_bar(builder, script, widget);
    } else if (fields["m_IsOn"]) {
        widget.kind = WidgetKind::toggle;
        widget.content = node("graphic");
        widget.group = node("m_Group");
        widget.value = fields["m_IsOn"].flag() ? 1 : 0;
    } else if (fields["m_TextComponent"]) {
        constexpr int64_t password = 2;
        widget.kind = WidgetKind::input;
        widget.content = node("m_TextComponent");
        widget.handle = node("m_Placeholder");
        widget.text = fields["m_Text"].text();
        widget.is_secret = fields["m_InputType"].integer() == password;
    } else if (fields["m_Template"]) {
        builder.warn(Code::approximated, script.owner, "a dropdown is a button, with its options among its fields");
    }
    return widget;
}

void drive_widget_parts(const SceneBuilder& builder, std::span<PendingElement> elements) {
    PartDriver driver(builder, elements);
    for (const PendingElement& pending : elements)
        if (const std::optional<UiWidget>& widget = pending.element.widget) driver.drive(pending, *widget);
}

} // namespace unprefab
