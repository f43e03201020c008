#include "destinations/godot/ui/widgets.hpp"

#include "destinations/godot/drawings/drawings.hpp"
#include "destinations/godot/drawings/labels.hpp"
#include "destinations/godot/resources/helpers.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

class WidgetSetter {
public:
    WidgetSetter(Builder& builder, const UiWidget& widget, TreeIndex node)
        : builder_(builder), widget_(widget), node_(node), properties_(builder.properties(node)) {}

    void set() {
        using enum UiWidget::Kind;
        const bool is_bar = widget_.kind == slider || widget_.kind == scrollbar;
        if (is_bar)
            set_range();
        else if (widget_.kind == input)
            set_line_edit();
        else
            set_button();
        properties_.set("script", helper_file(builder_.project, Helper::widget));
        set_states();
        if (widget_.kind == toggle) set_check_mark();
        if (is_bar) set_bar_parts();
    }

private:
    /// Null if the object has none.
    const Part* graphic_of(NodeIndex object) const {
        const ObjectPlan& plan = builder_.plan[object];
        const Part* image = plan.find(Part::Kind::image);
        return !plan.element ? nullptr : image ? image : plan.find(Part::Kind::text);
    }

    void set_path(const char* property, TreeIndex other) {
        if (other != no_tree_node)
            properties_.set(property, Variant::node_path(builder_.tree.path(node_, other)), Variant::node_path(""));
    }

    TreeIndex control_of(NodeIndex object) const {
        return builder_.plan[object].element ? builder_.plan[object].node : no_tree_node;
    }

    void set_button() {
        const bool is_toggle = widget_.kind == UiWidget::Kind::toggle;
        properties_.set("theme_override_styles/focus", embedded_resource("StyleBoxEmpty", {}))
            .set("disabled", !widget_.is_interactive, false)
            .set("toggle_mode", is_toggle, false)
            .set("button_pressed", is_toggle && widget_.value != 0, false)
            .set("flat", true);
        // A Button is at least as high as a line of its font.
        properties_.set("theme_override_font_sizes/font_size", 1)
            .set("theme_override_styles/normal", embedded_resource("StyleBoxEmpty", {}));
        if (widget_.group != no_node)
            properties_.set(
                "button_group",
                embedded_resource(
                    "ButtonGroup",
                    Properties().set("resource_name", Variant::string(builder_.scene.nodes[widget_.group].name))));
    }

    void set_check_mark() {
        const Part* mark = graphic_of(widget_.content);
        if (!mark) return;
        set_path("content", mark->tree_node);
        builder_.properties(mark->tree_node)
            .replace("modulate", Variant::color(Vec3(1), widget_.value), Variant::color(Vec3(1)));
    }

    /// Godot's sliders grow only to the right and upwards.
    void set_range() {
        const Vec2 range = widget_.range;
        properties_.set("self_modulate", Variant::color(Vec3(1), 0))
            .set("min_value", range.x, 0.0F)
            .set("max_value", std::max(range.y, range.x + 1e-3F))
            .set("step", widget_.has_whole_numbers ? 1.0F : 0.0F, 1.0F)
            .set("value", widget_.is_reversed ? range.x + range.y - widget_.value : widget_.value, 0.0F)
            .set("editable", widget_.is_interactive, true);
    }

    void set_bar_parts() {
        const Part* fill = graphic_of(widget_.content);
        set_path("content", fill && fill->type == "TextureProgressBar" ? fill->tree_node : control_of(widget_.content));
        set_path("handle", control_of(widget_.handle));
        properties_.set("handle_size", widget_.handle_size, 0.0F).set("reversed", widget_.is_reversed, false);
        if (widget_.is_reversed && widget_.group == no_node)
            builder_.warn(Code::approximated, builder_.frame_of(node_).anchor,
                          "a slider that grows to the left or downwards counts from its other end");
        const UiElement* view = builder_.plan[widget_.group].element;
        const NodeIndex content = view && view->widget ? view->widget->content : no_node;
        if (const ObjectPlan& viewport =
                builder_.plan[content == no_node ? no_node : builder_.scene.nodes[content].parent];
            viewport.type == "ScrollContainer")
            set_path("scroll_view", viewport.node);
    }

    /// It draws the text and the placeholder in place of Unity's two objects.
    void set_line_edit() {
        constexpr float usual_margin = 10;
        const ResourcePtr margins = embedded_resource(
            "StyleBoxEmpty",
            Properties().set("content_margin_left", usual_margin).set("content_margin_right", usual_margin));
        for (const std::string_view style : {"focus", "normal", "read_only"})
            properties_.set(fmt::format("theme_override_styles/{}", style), margins);
        properties_.set("text", Variant::string(widget_.text), Variant::string(""))
            .set("editable", widget_.is_interactive, true)
            .set("secret", widget_.is_secret, false);
        for (const NodeIndex object : {widget_.content, widget_.handle}) {
            const Part* part = graphic_of(object);
            if (!part || part->kind != Part::Kind::text) continue;
            const Text& text = builder_.scene.texts[part->index];
            const Variant color = Variant::color(text.color, text.color.a);
            builder_.properties(part->tree_node).replace("visible", false, true);
            if (object == widget_.handle)
                properties_.set("placeholder_text", Variant::string(text.content))
                    .set("theme_override_colors/font_placeholder_color", color);
            else
                properties_.set("theme_override_colors/font_color", color)
                    .set("theme_override_colors/caret_color", color)
                    .set("theme_override_fonts/font", font_resource(builder_.project, text))
                    .set("theme_override_font_sizes/font_size", std::max(std::lround(text.size), 1L))
                    .set("alignment", text.alignment.x, 0);
        }
        if (const Part* ground = builder_.plan[builder_.frame_of(node_).anchor].find(Part::Kind::image);
            ground && !ground->is_main)
            builder_.properties(ground->tree_node).set("show_behind_parent", true, false);
    }

    void set_states() {
        const Part* graphic = graphic_of(widget_.target);
        if (!graphic) return;
        const UiImage image = builder_.plan[widget_.target].element->image.value_or(UiImage());
        const bool is_text = graphic->kind == Part::Kind::text;
        const Vec4 own = is_text ? builder_.scene.texts[graphic->index].color
                                 : image.color * Vec4(1, 1, 1, image.is_enabled ? 1 : 0);
        std::vector<Variant> colors;
        std::vector<Variant> textures;
        for (size_t state = 0; state < UiWidget::state_count; ++state) {
            const Vec4 color = own * widget_.tints[state];
            colors.push_back(Variant::color(color, color.a));
            textures.emplace_back(
                sprite_texture(builder_.project, widget_.sprites[state] ? widget_.sprites[state] : image.sprite));
        }
        set_path("target", graphic->tree_node);
        properties_.set("colors", Variant::array(colors), Variant::array({}));
        if (std::ranges::count(widget_.sprites, nullptr) != UiWidget::state_count)
            properties_.set("textures", Variant::array(textures), Variant::array({}));
        builder_.properties(graphic->tree_node)
            .replace("self_modulate", colors[widget_.is_interactive ? UiWidget::normal : UiWidget::disabled],
                     Variant::color(Vec3(1)));
    }

    Builder& builder_;
    const UiWidget& widget_;
    TreeIndex node_;
    Properties& properties_;
};

} // namespace

void set_widgets(Builder& builder) {
    builder.for_each_part(Part::Kind::widget, [&](NodeIndex object, const Part& part) {
        if (const std::optional<UiWidget>& widget = builder.plan[object].element->widget)
            WidgetSetter(builder, *widget, part.tree_node).set();
    });
}

} // namespace unprefab::godot
