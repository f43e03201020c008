#include "convert/avatar/outfits.hpp"

#include "base/text.hpp"
#include "convert/avatar/links.hpp"
#include "convert/avatar/springs.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

/// "Upper_Leg.L" and "UpperLeg_L" are the same bone.
std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_' || letter == '.'; });
    return plain;
}

class OutfitFitter {
public:
    explicit OutfitFitter(Figure& figure)
        : figure_(figure), nodes_(figure.scene.nodes), children_(children_of_nodes(figure.scene)) {
        for (const Spring& spring : figure.avatar.springs)
            for (const Spring::Joint& joint : spring.joints)
                if (spring.joints.size() > 1) swinging_.insert(joint.node);
    }

    /// Applies them, but for constraints, which wait for `finish`. True if any of them leads to an earlier part.
    bool apply_links(const Part& part) {
        bool has_links = false;
        for (const Component* component : part.components) {
            for (const Link& link : links_of(figure_, part, *component)) {
                has_links |= link.target != no_node && link.target < part.first;
                if (link.is_constraint)
                    constraints_.emplace_back(link, &part, component);
                else
                    apply_or_report(link, part, *component);
            }
        }
        return has_links;
    }

    /// For an outfit that was not set up.
    void merge_by_names(const Part& part) {
        if (!apply(first_shared_bone(part), part).empty())
            figure_.context.report.warn(Code::approximated, {part.source},
                                        "the outfit has no bone like the avatar's hips or head, so it does not follow "
                                        "the body; give it a Merge Armature or a Bone Proxy");
    }

    void finish() {
        // Unity evaluates them on the avatar as it was put together.
        for (const auto& [link, part, component] : constraints_) apply_or_report(link, *part, *component);
        for (const auto& [link, part, component] : constraints_)
            if (constrained_.contains(link.node) && !turns_as_in_unity(link))
                figure_.report(Level::warning, Code::approximated, *part, *component,
                               "a rotation constraint follows only its source's own turn, about its own axes; in Unity "
                               "it follows the source's rotation in the world, which VRM cannot say");
        trim_springs(figure_.avatar,
                     [&](NodeIndex node) { return figure_.is_human_bone(node) || linked_.contains(node); });
        // A skin takes the body's own bone where it can, so that the outfit's copy is not needed.
        for (Skin& skin : figure_.scene.skins) {
            for (size_t i = 0; i < skin.joints.size(); ++i) {
                const NodeIndex parent = nodes_[skin.joints[i]].parent;
                if (!merged_.contains(skin.joints[i]) || std::ranges::count(skin.joints, parent) != 0) continue;
                skin.inverse_bind_matrices[i] = nodes_[skin.joints[i]].local.matrix() * skin.inverse_bind_matrices[i];
                skin.joints[i] = parent;
            }
        }
        // Those that something still refers to come back when the figure is finished.
        for (const NodeIndex node : outfit_bones_)
            if (!nodes_[node].mesh && !nodes_[node].light && !nodes_[node].camera) nodes_[node].is_written = false;
    }

private:
    /// Its own Avatar's hips, or the first bone whose name holds that of the body's hips, or else of its head.
    Link first_shared_bone(const Part& part) const {
        if (part.bones[HumanBone::hips] != no_node)
            return {Link::Kind::merge, part.bones[HumanBone::hips], figure_.bones[HumanBone::hips]};
        for (const NodeIndex bone : {figure_.bones[HumanBone::hips], figure_.bones[HumanBone::head]}) {
            const std::string wanted = lower_case(nodes_[bone].name);
            for (ObjectIndex object = 1; object < part.hierarchy.objects().size(); ++object) {
                const std::string_view name = part.hierarchy[object].name;
                const size_t at = lower_case(name).find(wanted);
                if (at != std::string::npos && !nodes_[part.node_of(object)].mesh)
                    return {Link::Kind::merge, part.node_of(object), bone, std::string(name.substr(0, at)),
                            std::string(name.substr(at + wanted.size()))};
            }
        }
        return {};
    }

    void apply_or_report(const Link& link, const Part& part, const Component& component) {
        if (const std::string_view fault = apply(link, part); !fault.empty())
            figure_.report(Level::warning, Code::not_converted, part, component,
                           fmt::format("an object does not follow its target, since {}", fault));
    }

    /// Why it cannot be done, or else nothing.
    std::string_view apply(const Link& link, const Part& part) {
        if (link.target == no_node) return "the avatar does not have that";
        if (figure_.is_below(link.target, link.node)) return "that lies below it";
        if (std::ranges::any_of(figure_.bones.items, [&](NodeIndex bone) { return figure_.is_below(bone, link.node); }))
            return "it carries bones of the body";
        if (link.kind == Link::Kind::rotation && !moves_as_one(link)) return constrain(link);
        if (link.kind == Link::Kind::merge)
            merge(link, part);
        else
            hang(link, link.node, link.target);
        return {};
    }

    /// A bone that lies on its source and takes all its rotation is a part of it.
    bool moves_as_one(const Link& link) const {
        constexpr float same_position = 0.002F;
        return link.weight == 1 && std::ranges::count(link.axes, true) == 3 &&
               glm::distance(figure_.world(link.node)[3], figure_.world(link.target)[3]) < same_position;
    }

    std::string_view constrain(const Link& link) {
        // Together with the rule against a target below the node, this rules out cycles.
        for (const auto& [node, earlier] : figure_.avatar.constraints)
            if (node == link.node || (figure_.is_below(link.target, node) && is_below_source(link.node)))
                return "that would depend on it in turn, or it has a constraint already";
        RotationConstraint constraint{link.target, link.weight};
        if (std::ranges::count(link.axes, true) == 1)
            constraint.roll_axis = std::ranges::find(link.axes, true) - link.axes.begin();
        figure_.avatar.constraints.emplace_back(link.node, constraint);
        linked_.insert(link.node);
        constrained_.emplace(link.node, link.target);
        return {};
    }

    /// The nearest node above it that moves by itself.
    NodeIndex carrier_of(NodeIndex node) const {
        do {
            node = nodes_[node].parent;
        } while (node != no_node && !figure_.is_human_bone(node) && !swinging_.contains(node) &&
                 !constrained_.contains(node));
        return node;
    }

    /// VRM copies a local turn. That is the turn in the world only if the two nodes are carried alike and lie alike.
    bool turns_as_in_unity(const Link& link) const {
        constexpr float same_rotation = 0.9999F;
        const NodeIndex carrier = carrier_of(link.node);
        const auto followed = constrained_.find(carrier);
        if ((followed == constrained_.end() ? carrier : followed->second) != carrier_of(link.target)) return false;
        const auto rotation_of = [&](NodeIndex node) { return Transform::of(figure_.world(node)).rotation; };
        return std::ranges::count(link.axes, true) == 1 ||
               std::abs(glm::dot(rotation_of(link.node), rotation_of(link.target))) > same_rotation;
    }

    /// Whether the source of a constraint moves with the node.
    bool is_below_source(NodeIndex node) const {
        return std::ranges::any_of(figure_.avatar.constraints,
                                   [&](const auto& entry) { return figure_.is_below(entry.second.source, node); });
    }

    void hang(const Link& link, NodeIndex node, NodeIndex target) {
        figure_.move_under(node, target);
        if (link.takes_position) nodes_[node].local.position = Vec3(0);
        if (link.takes_rotation) nodes_[node].local.rotation = Transform().rotation;
        if (link.offset) {
            const Vec3 scale = Transform::of(figure_.world(target)).scale;
            if (is_finite(link.offset->position / scale)) nodes_[node].local.position = link.offset->position / scale;
            nodes_[node].local.rotation = link.offset->rotation;
        }
        // The start of a chain can move without breaking it.
        for (const Spring& spring : figure_.avatar.springs)
            if (spring.joints.front().node != node &&
                std::ranges::count(spring.joints, node, &Spring::Joint::node) != 0)
                linked_.insert(node);
    }

    /// The body's bone for one of the outfit's. `above` is that of its parent, or no_node.
    NodeIndex match(const Link& link, const Part& part, NodeIndex node, NodeIndex above) const {
        std::string_view name = nodes_[node].name;
        if (name.starts_with(link.prefix)) name.remove_prefix(link.prefix.size());
        if (name.ends_with(link.suffix)) name.remove_suffix(link.suffix.size());
        const std::string plain = plain_name(name);
        if (above != no_node)
            for (const NodeIndex child : children_[above])
                if (child != node && plain_name(nodes_[child].name) == plain) return child;
        // One of the two may have a bone that the other lacks, such as an upper chest.
        for (const HumanBone bone : human_bones()) {
            const NodeIndex own = figure_.bones[bone];
            if (own != no_node && (part.bones[bone] == node || plain_name(nodes_[own].name) == plain)) return own;
        }
        return no_node;
    }

    void merge(const Link& link, const Part& part) {
        for (std::vector<std::pair<NodeIndex, NodeIndex>> pending{{link.node, link.target}}; !pending.empty();) {
            const auto [node, target] = pending.back();
            pending.pop_back();
            outfit_bones_.push_back(node);
            if (target != no_node && !figure_.is_below(target, node)) {
                hang(link, node, target);
                merged_.insert(node);
                linked_.insert(node);
            }
            for (const NodeIndex child : children_[node]) {
                if (nodes_[child].parent != node) continue;
                const NodeIndex twin = match(link, part, child, target);
                // A chain that swings by itself stays whole, though the body has bones of the same names.
                const bool stays = twin != no_node && swinging_.contains(child) && !figure_.is_human_bone(twin);
                pending.emplace_back(child, stays ? no_node : twin);
            }
        }
    }

    Figure& figure_;
    std::vector<Node>& nodes_;
    /// As they were before any node moved.
    std::vector<std::vector<NodeIndex>> children_;
    std::vector<std::tuple<Link, const Part*, const Component*>> constraints_;
    std::vector<NodeIndex> outfit_bones_;
    std::set<NodeIndex> swinging_;
    /// Those that no spring may move, and among them those that stand for a bone of the body.
    std::set<NodeIndex> linked_;
    std::set<NodeIndex> merged_;
    /// The source of each node that one of Unity's constraints turns.
    std::map<NodeIndex, NodeIndex> constrained_;
};

} // namespace

void put_on_outfits(Figure& figure, std::span<const Part> parts) {
    OutfitFitter fitter(figure);
    for (const Part& part : parts)
        if (!fitter.apply_links(part) && part.first != 0) fitter.merge_by_names(part);
    fitter.finish();
}

} // namespace unprefab
