#include "destinations/godot/ui/placement.hpp"

namespace unprefab::godot {
namespace {

constexpr int ignores_mouse = 2;

/// Both are left, top, right and bottom.
void set_edges(Properties& properties, Vec4 anchors, Vec4 offsets) {
    constexpr std::string_view sides[] = {"left", "top", "right", "bottom"};
    for (int side = 0; side < 4; ++side) properties.set(fmt::format("anchor_{}", sides[side]), anchors[side], 0.0F);
    for (int side = 0; side < 4; ++side)
        properties.set(fmt::format("offset_{}", sides[side]), std::round(offsets[side] * 1000) / 1000, 0.0F);
}

/// Control's size flags that give it Unity's place along one axis of its group.
int size_flags(const UiGroup& group, int axis) {
    enum Flags { fills = 1, expands = 2 };
    constexpr int alignments[] = {0, 4, 8};
    if (group.kind == UiGroup::Kind::grid) return fills;
    const bool takes_spare = group.expands_children[axis];
    return (takes_spare && static_cast<int>(group.kind) == axis ? expands : 0) |
           (takes_spare && group.sizes_children[axis] ? fills : alignments[group.alignment[axis]]);
}

} // namespace

void fill_parent(Properties& properties, float scale, Vec4 margins) {
    const Vec2 start(margins.x, margins.w);
    set_edges(properties, {0, 0, 1 / scale, 1 / scale}, {start, start - (start + Vec2(margins.z, margins.y)) / scale});
    properties.set("scale", Vec2(scale), Vec2(1)).set("mouse_filter", ignores_mouse);
}

void place_in_plane(Builder& builder, TreeIndex control, NodeIndex object, Rectangle place, float unit, Vec2 signs) {
    const Mirror& mirror = builder.context.settings.mirror;
    const Transform top_left{Vec3(signs * (place.corner + Vec2(0, place.size.y)), 0), Quat(1, 0, 0, 0),
                             Vec3(signs * unit * pixels_per_metre, 1)};
    const FlatTransform flat = FlatTransform::of(
        builder.to_space_of(builder.tree.nodes[control].parent, object) * mirror(top_left).matrix(), mirror);
    Properties& properties = builder.properties(control);
    set_edges(properties, Vec4(0), {flat.position, flat.position + place.size / unit});
    FlatTransform{Vec2(0), flat.rotation, flat.scale}.set(properties);
    properties.replace("mouse_filter", ignores_mouse);
}

void place_control(Builder& builder, NodeIndex object) {
    const ObjectPlan& plan = builder.plan[object];
    const ObjectPlan& parent = builder.plan[builder.scene.nodes[object].parent];
    const UiElement& element = *plan.element;
    const UiRect& rect = element.rect;
    Properties& properties = builder.properties(plan.node);
    if (element.canvas && element.canvas->is_on_screen) {
        set_edges(properties, Vec4(0), {Vec2(0), rect.size});
        properties.set("scale", Vec2(element.canvas->scale), Vec2(1));
        return;
    }
    if (!parent.element && plan.node != 0 && builder.scene.is_flat)
        return place_in_plane(builder, plan.node, object, rect.rectangle(), 1);
    if (parent.type.ends_with("Container")) {

        properties.set("custom_minimum_size", glm::max(rect.size, 0.0F), Vec2(0));
        if (const std::optional<UiGroup>& group = parent.element->group; group && parent.type != "ScrollContainer")
            properties.set("size_flags_horizontal", size_flags(*group, 0), 1)
                .set("size_flags_vertical", size_flags(*group, 1), 1);
        return;
    }
    const Vec2 low = rect.position - rect.pivot * rect.size_delta;
    const Vec2 high = low + rect.size_delta;
    set_edges(properties, {rect.anchor_min.x, 1 - rect.anchor_max.y, rect.anchor_max.x, 1 - rect.anchor_min.y},
              {low.x, -high.y, high.x, -low.y});
    FlatTransform flat = FlatTransform::of(builder.scene.nodes[object].local.matrix(), builder.context.settings.mirror);
    flat.position = Vec2(0);
    flat.set(properties);
    if (flat.rotation != 0 || flat.scale != Vec2(1) || plan.is_moved)
        properties.set("pivot_offset", rect.size * Vec2(rect.pivot.x, 1 - rect.pivot.y), Vec2(0));
}

} // namespace unprefab::godot
