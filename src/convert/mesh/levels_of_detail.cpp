#include "convert/mesh/levels_of_detail.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"
#include "scene/lod_group.hpp"

#include <algorithm>

namespace unprefab {
namespace {

std::vector<const Component*> enabled_groups(const Hierarchy& hierarchy) {
    std::vector<const Component*> groups;
    for (const GameObject& object : hierarchy.objects())
        if (const Component* group = object.find(ClassId::lod_group); group && group->is_enabled())
            groups.push_back(group);
    return groups;
}

std::vector<const Component*> renderers_of(const Hierarchy& hierarchy, const Component& group, Value level) {
    std::vector<const Component*> renderers;
    for (const Value entry : level["renderers"]) renderers.push_back(hierarchy.component_at(group, entry["renderer"]));
    return renderers;
}

} // namespace

std::set<const Component*> far_renderers(const Hierarchy& hierarchy) {
    std::set<const Component*> far;
    for (const Component* group : enabled_groups(hierarchy)) {
        const Value levels = group->fields["m_LODs"];
        for (const Value level : levels)
            for (const Component* renderer : renderers_of(hierarchy, *group, level)) far.insert(renderer);
        for (const Component* renderer : renderers_of(hierarchy, *group, levels.at(0))) far.erase(renderer);
    }
    return far;
}

void convert_lod_groups(SceneBuilder& builder, const std::map<const Component*, PlacedMesh>& converted) {
    for (const Component* component : enabled_groups(builder.hierarchy)) {
        if (!builder.is_converted(component->owner)) continue;
        const Value fields = component->fields;
        const Vec3 center = vec3_of(fields["m_LocalReferencePoint"]);
        LodGroup group{.node = component->owner,
                       .center = is_finite(center) ? builder.mirror(center) : Vec3(0),
                       .size = bounded(fields["m_Size"], 1, 0, 1e12F),
                       .fade = static_cast<LodGroup::Fade>(std::clamp<int64_t>(fields["m_FadeMode"].integer(), 0, 2)),
                       .animates_fade = fields["m_AnimateCrossFading"].flag()};
        for (const Value saved : fields["m_LODs"]) {
            LodGroup::Level level{bounded(saved["screenRelativeHeight"], 0, 0, 1),
                                  bounded(saved["fadeTransitionWidth"], 0, 0, 1)};
            for (const Component* renderer : renderers_of(builder.hierarchy, *component, saved))
                if (const auto found = converted.find(renderer); found != converted.end())
                    level.renderers.push_back(found->second);
            group.levels.push_back(std::move(level));
        }
        if (!group.levels.empty()) builder.scene.lod_groups.push_back(std::move(group));
    }
}

} // namespace unprefab
