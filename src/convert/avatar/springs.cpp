#include "convert/avatar/springs.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include "convert/avatar/script_curve.hpp"
#include "convert/avatar/spring_colliders.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

/// PhysBones and DynamicBones give their forces for one step of this rate.
constexpr float steps_per_second = 60;
/// VRM has no limits on angles, so a bone with no pull at all would never come back.
constexpr float least_pull = 0.05F;

/// A number, and the curve that scales it along the chain.
struct Varying {
    std::string_view number;
    std::string_view curve;
};

/// What one script calls the things that all have.
struct SpringFields {
    std::string_view root, roots, excluded, colliders, end;
    Varying pull, radius;
};

constexpr SpringFields phys_bone{
    "rootTransform",          "", "ignoreTransforms", "colliders", "endpointPosition", {"pull", "pullCurve"},
    {"radius", "radiusCurve"}};
constexpr SpringFields dynamic_bone{"m_Root",
                                    "m_Roots",
                                    "m_Exclusions",
                                    "m_Colliders",
                                    "m_EndOffset",
                                    {"m_Elasticity", "m_ElasticityDistrib"},
                                    {"m_Radius", "m_RadiusDistrib"}};

/// UniVRM's, of VRM 0.
constexpr SpringFields vrm_bone{"", "RootBones", "", "ColliderGroups", "", {"m_stiffnessForce"}, {"m_hitRadius"}};

/// By their fields, which forks and stand-ins of the scripts share too.
const SpringFields* spring_fields_of(const Component& component) {
    if (component.class_id != ClassId::mono_behaviour) return nullptr;
    for (const SpringFields* names : {&phys_bone, &dynamic_bone, &vrm_bone})
        if (component.fields[names->root].or_else(component.fields[names->roots]) &&
            component.fields[names->pull.number])
            return names;
    return nullptr;
}

float value_along(Value fields, Varying varying, float along) {
    const Curve curve = curve_of_script(fields[varying.curve]);
    return finite_or_zero(fields[varying.number].real() * curve.evaluate(along, 1));
}

class SpringReader {
public:
    SpringReader(Figure& figure, const Part& part)
        : figure_(figure), part_(part), mirror_(figure.context.settings.mirror) {}

    void read() {
        for (const Component* script : part_.components) {
            const SpringFields* names = spring_fields_of(*script);
            if (!names) continue;
            for (const ObjectIndex root : roots_of(*script, *names)) apart_.insert(root);
            if (part_.hierarchy[script->owner].subtree_end == script->owner + 1) apart_.insert(script->owner);
        }
        std::set<ObjectIndex> done;
        for (const Component* script : part_.components) {
            for (const Value spring : script->fields["SpringBone"]["Springs"]) read_listed_spring(*script, spring);
            names_ = spring_fields_of(*script);
            if (!names_) continue;
            script_ = script;
            for (const ObjectIndex root : roots_of(*script, *names_)) {
                if (done.insert(root).second)
                    read_tree(root);
                else
                    report(Level::info, Code::not_converted, "a second script on the same bones is left out");
            }
            if (names_ != &vrm_bone)
                report(Level::info, Code::approximated,
                       "a spring bone swings only roughly as in Unity: VRM has no angle limits and no stretch");
        }
    }

private:
    std::vector<ObjectIndex> objects_at(const Component& script, Value references) const {
        std::vector<ObjectIndex> objects;
        for (const Value reference : references) objects.push_back(part_.hierarchy.object_at(script, reference));
        std::erase(objects, no_object);
        return objects;
    }

    std::vector<ObjectIndex> roots_of(const Component& script, const SpringFields& names) const {
        std::vector<ObjectIndex> roots = objects_at(script, script.fields[names.roots]);
        const ObjectIndex root = part_.hierarchy.object_at(script, script.fields[names.root]);
        if (root != no_object || &names == &phys_bone) roots.push_back(root == no_object ? script.owner : root);
        return roots;
    }

    /// Those that this script swings.
    std::vector<ObjectIndex> children_of(ObjectIndex object, std::span<const ObjectIndex> excluded) const {
        const Hierarchy& hierarchy = part_.hierarchy;
        std::vector<ObjectIndex> children;
        for (ObjectIndex child = object + 1; child < hierarchy[object].subtree_end;
             child = hierarchy[child].subtree_end)
            if (!apart_.contains(child) && std::ranges::count(excluded, child) == 0) children.push_back(child);
        return children;
    }

    /// A VRM spring cannot fork, so a tree becomes several.
    void read_tree(ObjectIndex root) {
        struct Chain {
            size_t depth = 0;
            std::vector<NodeIndex> nodes;
        };
        const std::vector<ObjectIndex> excluded = objects_at(*script_, script_->fields[names_->excluded]);
        const bool forks_swing = names_ == &vrm_bone || script_->fields["multiChildType"].integer() != 0;
        std::vector<Chain> chains{{0, {part_.node_of(root)}}};
        size_t deepest = 1;
        for (size_t i = 0; i < chains.size(); ++i) {
            for (bool goes_on = true; goes_on;) {
                const std::vector<ObjectIndex> children = children_of(chains[i].nodes.back() - part_.first, excluded);
                const size_t depth = chains[i].depth + chains[i].nodes.size();
                goes_on = children.size() == 1 || (forks_swing && !children.empty());
                if (children.empty()) add_tip(chains[i].nodes);
                if (goes_on) chains[i].nodes.push_back(part_.node_of(children.front()));
                for (const ObjectIndex child : std::span(children).subspan(goes_on ? 1 : 0))
                    chains.push_back({depth, {part_.node_of(child)}});
            }
            deepest = std::max(deepest, chains[i].depth + chains[i].nodes.size() - 1);
        }
        const std::vector<uint32_t> colliders = read_colliders(*script_, script_->fields[names_->colliders]);
        const float immobility = script_->fields["immobile"].or_else(script_->fields["m_Inert"]).real();
        const NodeIndex center =
            immobility >= 0.5F ? figure_.root : part_.node_at(*script_, script_->fields["m_center"]);
        for (const auto& [depth, nodes] : chains) {
            Spring& spring = figure_.avatar.springs.emplace_back(Spring{
                .colliders = colliders, .center = center, .name = std::string(script_->fields["m_comment"].text())});
            for (size_t i = 0; i < nodes.size(); ++i)
                spring.joints.push_back(joint_of(nodes[i], nodes[std::min(i + 1, nodes.size() - 1)],
                                                 static_cast<float>(depth + i) / deepest));
        }
    }

    void add_tip(std::vector<NodeIndex>& chain) {
        const NodeIndex last = chain.back();
        const Mat4 to_last = glm::inverse(figure_.world(last));
        Vec3 offset = mirror_(vec3_of(script_->fields[names_->end]));
        if (names_ == &dynamic_bone) {
            const float length = script_->fields["m_EndLength"].real();
            offset = length > 0 ? -length * (to_last * figure_.world(figure_.scene.nodes[last].parent)[3])
                                : to_last * figure_.world(part_.node_of(script_->owner)) * Vec4(offset, 0);
        }
        if (names_ == &vrm_bone) {
            constexpr float tip_length = 0.07F;
            const Vec4 along = figure_.world(last)[3] - figure_.world(figure_.scene.nodes[last].parent)[3];
            offset = to_last * glm::normalize(along) * tip_length;
        }
        if (finite_or_zero(offset) != Vec3(0))
            chain.push_back(add_helper(figure_.scene, last, figure_.scene.nodes[last].name + "_end", {offset}));
    }

    /// A script pulls a bone a share of the way back in each step; VRM pushes its tip at a speed.
    Spring::Joint joint_of(NodeIndex node, NodeIndex next, float along) const {
        const Value fields = script_->fields;
        const Mat4 world = figure_.world(node);
        const float length = glm::distance(world[3], figure_.world(next)[3]);
        const float pull = std::clamp(value_along(fields, names_->pull, along), least_pull, 1.F);
        Spring::Joint joint{.node = node, .stiffness = pull * length * steps_per_second};
        const float scale = figure_.scale_of(names_ == &phys_bone ? node : part_.node_of(script_->owner));
        joint.radius = std::abs(value_along(fields, names_->radius, along)) * scale;
        if (names_ == &vrm_bone) {
            read_vrm_forces(fields, joint);
        } else if (names_ == &phys_bone) {
            // The falloff is the share of gravity that the rest pose has in it already.
            const float gravity = value_along(fields, {"gravity", "gravityCurve"}, along) *
                                  (1 - value_along(fields, {"gravityFalloff", "gravityFalloffCurve"}, along));
            joint.gravity.y = -gravity * joint.stiffness;
            joint.drag = 1 - value_along(fields, {"spring", "springCurve"}, along);
        } else {
            joint.gravity = mirror_(finite_or_zero(vec3_of(fields["m_Force"]))) * scale * steps_per_second;
            joint.drag = value_along(fields, {"m_Damping", "m_DampingDistrib"}, along);
        }
        joint.drag = std::clamp(joint.drag, 0.F, 1.F);
        return joint;
    }

    void read_vrm_forces(Value fields, Spring::Joint& joint) const {
        joint.stiffness = std::abs(finite_or_zero(fields["m_stiffnessForce"].real()));
        joint.gravity = mirror_(finite_or_zero(vec3_of(fields["m_gravityDir"]) * fields["m_gravityPower"].real()));
        joint.drag = bounded(fields["m_dragForce"], 0, 0, 1);
    }

    /// UniVRM 1 has a component for each joint, and lists them on the avatar's root.
    void read_listed_spring(const Component& instance, Value fields) {
        Spring spring{.colliders = read_colliders(instance, fields["ColliderGroups"]),
                      .center = part_.node_at(instance, fields["Center"]),
                      .name = std::string(fields["Name"].text())};
        for (const Value reference : fields["Joints"]) {
            const Component* script = part_.hierarchy.component_at(instance, reference);
            if (!script) continue;
            const NodeIndex node = part_.node_of(script->owner);
            if (!listed_.insert(node).second ||
                (!spring.joints.empty() && !figure_.is_below(node, spring.joints.back().node))) {
                figure_.report(
                    Level::warning, Code::not_converted, part_, *script,
                    "a spring's joint is left out, since it is in another spring or not below the one before");
                continue;
            }
            const float radius = std::abs(finite_or_zero(script->fields["m_jointRadius"].real()));
            read_vrm_forces(script->fields, spring.joints.emplace_back(Spring::Joint{node, radius}));
            if (script->fields["m_anglelimitType"].flag())
                figure_.report(Level::warning, Code::not_converted, part_, *script,
                               "a spring's angle limit is left out, since VRM 1.0 has none");
        }
        if (!spring.joints.empty()) figure_.avatar.springs.push_back(std::move(spring));
    }

    std::vector<uint32_t> read_colliders(const Component& script, Value references) {
        std::set<uint32_t> indices;
        for (const Value reference : references) {
            const Component* collider = part_.hierarchy.component_at(script, reference);
            if (!collider || !collider->is_enabled()) continue;
            const auto [found, is_new] = colliders_.try_emplace(collider);
            if (is_new) found->second = add_colliders(figure_, part_, *collider);
            indices.insert(found->second.begin(), found->second.end());
        }
        return {indices.begin(), indices.end()};
    }

    void report(Level level, Code code, std::string message) const {
        figure_.report(level, code, part_, *script_, std::move(message));
    }

    Figure& figure_;
    const Part& part_;
    const Mirror& mirror_;
    /// No chain from above goes on into these: the roots of others, and objects that only hold a script.
    std::set<ObjectIndex> apart_;
    /// The joints of UniVRM 1's springs.
    std::set<NodeIndex> listed_;
    std::map<const Component*, std::vector<uint32_t>> colliders_;
    // Of the script being read.
    const Component* script_ = nullptr;
    const SpringFields* names_ = nullptr;
};

} // namespace

void read_springs(Figure& figure, const Part& part) {
    SpringReader(figure, part).read();
}

void trim_springs(Avatar& avatar, const std::function<bool(NodeIndex)>& is_fixed) {
    for (Spring& spring : avatar.springs) {
        const auto last_fixed =
            std::ranges::find_if(spring.joints.rbegin(), spring.joints.rend(), is_fixed, &Spring::Joint::node);
        spring.joints.erase(spring.joints.begin(), last_fixed.base());
    }
    std::erase_if(avatar.springs, [](const Spring& spring) { return spring.joints.size() < 2; });
}

} // namespace unprefab
