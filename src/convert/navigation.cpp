#include "convert/navigation.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

constexpr float farthest_walk = 1e6F;

/// In the space of the link's object: that of another object, or else a point.
Vec3 link_end(const SceneBuilder& builder, const Component& link, Value object, Value point) {
    const ObjectIndex other = builder.hierarchy.object_at(link, object);
    return builder.mirror(finite_or_zero(
        other == no_object ? vec3_of(point) : Vec3(glm::inverse(builder.world(link.owner)) * builder.world(other)[3])));
}

} // namespace

void convert_navigation_aid(SceneBuilder& builder, const Component& component) {
    const Value fields = component.fields;
    if (component.class_id == ClassId::mono_behaviour && !(fields["m_StartPoint"] && fields["m_AgentTypeID"])) return;
    const auto length = [&](std::string_view name) { return bounded(fields[name], 0, 0, farthest_walk); };
    NavigationAid aid{.node = builder.add_helper(component, "navigation"),
                      .is_enabled = component.is_enabled() && fields["m_Activated"].flag(true),
                      .size = {2 * length("m_Radius"), length("m_Height"), 2 * length("m_Radius")}};
    if (component.class_id == ClassId::nav_mesh_agent) {
        aid.speed = length("m_Speed");
        aid.stopping_distance = length("m_StoppingDistance");
    } else if (component.class_id == ClassId::nav_mesh_obstacle) {
        aid.kind = NavigationAid::Kind::obstacle;
        aid.size = glm::abs(finite_or_zero(2.0F * vec3_of(fields["m_Extents"], aid.size / 2.0F)));
        aid.is_box = fields["m_Shape"].flag();
        aid.carves = fields["m_Carve"].flag();
        builder.scene.nodes[aid.node].local.position =
            builder.mirror(finite_or_zero(vec3_of(fields["m_Center"])) - Vec3(0, aid.size.y / 2, 0));
    } else {
        aid.kind = NavigationAid::Kind::link;
        aid.start =
            link_end(builder, component, fields["m_Start"].or_else(fields["m_StartTransform"]), fields["m_StartPoint"]);
        aid.end = link_end(builder, component, fields["m_End"].or_else(fields["m_EndTransform"]), fields["m_EndPoint"]);
        aid.is_two_way = fields["m_BiDirectional"].or_else(fields["m_Bidirectional"]).flag();
    }
    builder.scene.navigation_aids.push_back(aid);
}

} // namespace unprefab
