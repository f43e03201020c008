#include "destinations/godot/layout/objects.hpp"

#include "base/text.hpp"
#include "destinations/godot/drawings/drawings.hpp"
#include "destinations/godot/nodes/skeletons.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

Mat4 scaling(float factor) {
    return Transform{.scale = Vec3(factor)}.matrix();
}

class ObjectAdder {
public:
    explicit ObjectAdder(Builder& builder)
        : builder_(builder), scene_(builder.scene), plan_(builder.plan), worlds_(world_matrices(scene_)) {}

    void add_all() {
        const bool has_one_top = builder_.root.kind != RootKind::scene &&
                                 std::ranges::count(scene_.nodes, no_node, &Node::parent) == 1 &&
                                 scene_.nodes.front().is_written;
        if (!has_one_top) {
            plan_[no_node].node = builder_.add(
                no_tree_node,
                {.role = Role::object, .type = scene_.is_flat ? "Node2D" : "Node3D", .wanted_name = scene_.name}, {});
            add_skeleton(builder_, no_node);
        }
        for (NodeIndex object = 0; object < scene_.nodes.size(); ++object) {
            if (scene_.nodes[object].is_helper || !scene_.nodes[object].is_written) continue;
            if (!plan_[object].bone) add_object(object);
            for (Part& part : plan_[object].parts)
                if (part.tree_node == no_tree_node) add_part(object, part);
            add_skeleton(builder_, object);
        }
        for (const Label& tag : scene_.tags) add_tag(tag);
        for (NodeIndex object = 0; object < scene_.nodes.size(); ++object)
            if (const PermanentId& id = scene_.nodes[object].id;
                id != PermanentId{} && plan_[object].outer != no_tree_node)
                builder_.tree.nodes[plan_[object].outer].permanent_id = text_of(id);
    }

private:
    /// Unity's Transform.rotation.
    Quat world_rotation(NodeIndex object) const {
        if (const Body* body = plan_[object].body) return body->world_rotation;
        Quat rotation(1, 0, 0, 0);
        for (; object != no_node; object = scene_.nodes[object].parent)
            rotation = scene_.nodes[object].local.rotation * rotation;
        return rotation;
    }

    /// The correction that leaves a node without a scale in the world.
    Mat4 unscaling(NodeIndex object) const {
        if (const std::optional<float> scale = uniform_scale_of(worlds_[object])) return scaling(rounded(1 / *scale));
        return inverse_or_identity(Mat3(worlds_[object])) * Transform{.rotation = world_rotation(object)}.matrix();
    }

    /// Unity can keep particles from the scale of their parents, or from all scale.
    Mat4 particle_correction(NodeIndex object, const ParticleSystem& system) const {
        enum Mode { hierarchy, local, shape };
        const auto mode = static_cast<int>(system.settings.root()["scalingMode"].number(shape));
        const NodeIndex parent = scene_.nodes[object].parent;
        if (mode == hierarchy || (mode == local && parent == no_node)) return Mat4(1);
        return mode == local ? scaling(rounded(1 / uniform_scale_of(worlds_[parent]).value_or(1))) : unscaling(object);
    }

    Frame frame_of(NodeIndex object, const Part& part) const {
        const ObjectPlan& plan = plan_[object];
        const Node& node = scene_.nodes[part.node];
        const Mat4 helper = part.node == object ? Mat4(1) : node.local.matrix();
        switch (part.kind) {
        case Part::Kind::body: return {object, plan.is_simulated() ? unscaling(object) : Mat4(1)};
        // Godot moves the vertices in the skeleton's space, and then by the mesh's own transform.
        case Part::Kind::mesh: return node.skin ? Frame{plan_.hosts[*node.skin]} : Frame{object, helper};
        case Part::Kind::particles: return {object, particle_correction(object, scene_.particle_systems[part.index])};
        case Part::Kind::probe: {
            const Mat4 offset = Transform{scene_.reflection_probes[part.index].offset}.matrix();
            return {object, inverse_or_identity(Mat3(worlds_[object])) * offset};
        }
        case Part::Kind::sprite:
        case Part::Kind::tilemap:
        case Part::Kind::text: return {object, drawing_correction(builder_, part)};
        case Part::Kind::light:
        case Part::Kind::camera:
        case Part::Kind::sound: {
            if (scene_.is_flat) return {object};
            // These classes drop their scale, for their children too.
            const bool has_children = part.is_main && (plan.has_children || plan.parts.size() > 1);
            return {object,
                    has_children || glm::determinant(worlds_[object]) < 0 ? unscaling(object) * helper : helper};
        }
        default: return {object};
        }
    }

    TreeIndex parent_of(NodeIndex object) {
        const ObjectPlan& plan = plan_[object];
        const NodeIndex parent = scene_.nodes[object].parent;
        const Part* main = plan.main_part();
        const std::optional<uint32_t> skin = main ? scene_.nodes[main->node].skin : std::nullopt;
        const bool joins_skeleton = skin && plan_.hosts[*skin] == parent && !plan.starts_instance;
        return joins_skeleton ? plan_.skeletons.at(parent).node : builder_.node_of(parent);
    }

    void add_object(NodeIndex object) {
        ObjectPlan& plan = plan_[object];
        const Node& node = scene_.nodes[object];
        TreeIndex parent = parent_of(object);
        if (plan.is_wrapped) {
            Part& body = plan.parts.front();
            parent = body.tree_node =
                builder_.add(parent, {body.object, Role::wrapper, body.type, node.name}, frame_of(object, body));
        }
        const bool is_screen = plan.element && plan.element->canvas && plan.element->canvas->is_on_screen;
        if (is_screen)
            parent = builder_.add(parent, {node.object, Role::wrapper, "CanvasLayer", node.name}, Frame{object});
        const auto main = std::ranges::find(plan.parts, true, &Part::is_main);
        const bool has_main = main != plan.parts.end();
        plan.node = builder_.add(parent,
                                 {node.object, Role::object, plan.type,
                                  plan.is_wrapped ? "Model"
                                  : is_screen     ? "Screen"
                                                  : node.name},
                                 has_main ? frame_of(object, *main) : Frame{object});
        if (has_main) main->tree_node = plan.node;
        plan.outer = plan.is_wrapped || is_screen ? parent : plan.node;
        builder_.bind_activity(object, plan.outer);
    }

    void add_part(NodeIndex object, Part& part) {
        TreeNode node{part.object, Role::part, part.type, std::string(part.type)};
        // Without its shapes it does nothing.
        if (part.kind >= Part::Kind::static_body) node.switched_off.emplace();
        if (part.kind == Part::Kind::image) node.switched_off = Properties().set("visible", false, true);
        if (part.kind == Part::Kind::sound) node.switched_off = Properties().set("autoplay", false);
        part.tree_node = builder_.add(builder_.node_of(object), std::move(node), frame_of(object, part));
    }

    void add_tag(const Label& tag) {
        constexpr int64_t first_custom_tag = 20000;
        if (!scene_.nodes[tag.node].is_written) return;
        const std::vector<std::string>& custom = builder_.game.custom_tags;
        const auto index = static_cast<size_t>(parse_integer(tag.text).value_or(0) - first_custom_tag);
        const std::string& name = builder_.root.key.asset->is_built && index < custom.size() ? custom[index] : tag.text;
        const TreeIndex node = builder_.node_of(tag.node);
        for (const TreeIndex member : {node, plan_[tag.node].outer}) builder_.tree.nodes[member].group = name;
    }

    Builder& builder_;
    const Scene& scene_;
    Plan& plan_;
    const std::vector<Mat4> worlds_;
};

} // namespace

void add_objects(Builder& builder) {
    ObjectAdder(builder).add_all();
}

} // namespace unprefab::godot
