#include "assets/animation/optimized_rigs.hpp"

#include "assets/animation/clip.hpp"
#include "assets/fields.hpp"
#include "assets/model/model.hpp"
#include "assets/model/object_list.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace unprefab {
namespace {

struct Bone {
    std::string name;
    uint32_t path_hash = 0;
    size_t parent = 0;
    Transform local;
};

/// The animated object comes first, and a parent before its children.
using Skeleton = std::vector<Bone>;

Skeleton model_skeleton(const Model& model) {
    Skeleton bones;
    for (const ModelNode& node : model.hierarchy().nodes)
        bones.push_back({node.name, name_hash(node.relative_path()), node.parent, node.local});
    return bones;
}

Skeleton avatar_skeleton(Value avatar) {
    std::map<int64_t, std::string_view> paths;
    for (const auto& [hash, path] : avatar["m_TOS"].entries())
        paths.emplace(parse_integer(hash.text()).value_or(hash.integer()), path.text());
    const Value tables = avatar["m_Avatar"];
    const Value nodes = tables["m_AvatarSkeleton"]["data"]["m_Node"];
    const std::vector<uint32_t> hashes = tables["m_AvatarSkeleton"]["data"]["m_ID"].numbers<uint32_t>();
    const Value poses = tables["m_DefaultPose"].or_else(tables["m_AvatarSkeletonPose"])["data"]["m_X"];
    Skeleton bones;
    for (size_t i = 0; i < hashes.size(); ++i) {
        const auto parent = static_cast<size_t>(nodes.at(i)["m_ParentId"].integer(-1));
        if (i > 0 && parent >= i) fail(Code::damaged, "bone {} of the Avatar does not come after its parent", i);
        // A name may hold a slash.
        std::string_view name = paths[hashes[i]];
        if (i > 0 && parent > 0) name.remove_prefix(std::min(name.size(), paths[hashes[parent]].size() + 1));
        bones.push_back({std::string(name), hashes[i], parent, xform_of(poses.at(i))});
    }
    return bones;
}

class RigRestorer {
public:
    RigRestorer(const Library& library, ParsedFile& parsed) : library_(library), parsed_(parsed), arena_(made_->arena) {
        parsed.arena.keep(made_);
        for (size_t i = 0; i < parsed.items.size(); ++i)
            if (!parsed.items[i].info.stripped) item_indices_.emplace(parsed.items[i].info.id, i);
    }

    void restore(const ParsedFile::Item& animator) {
        const ParsedFile::Item* owner = find(animator.fields["m_GameObject"]);
        ParsedFile::Item* top = owner ? component(*owner, ClassId::transform) : nullptr;
        const std::optional<ObjectKey> avatar = library_.resolve(*parsed_.asset, animator.fields["m_Avatar"]);
        if (!top || !avatar) return;
        const Skeleton& bones = skeleton(*avatar);
        if (bones.empty()) return;

        std::vector<int64_t> transforms(bones.size());
        transforms[0] = top->info.id;
        const std::vector<int64_t> others = claim_children(*top, bones, transforms);
        for (size_t i = 1; i < bones.size(); ++i)
            if (transforms[i] == 0) transforms[i] = add_object(animator.info.id, i, bones[i], owner->fields["m_Layer"]);
        std::vector<std::vector<int64_t>> children(bones.size());
        for (size_t i = 1; i < bones.size(); ++i) children[bones[i].parent].push_back(transforms[i]);
        children[0].insert(children[0].end(), others.begin(), others.end());

        for (const Value child : top->fields["m_Children"]) bind_skin(child, bones, transforms);
        set(*top, arena_.map({{"m_Children", made_->references(children[0])}}));
        for (size_t i = 1; i < bones.size(); ++i)
            set_transform(*find(transforms[i]), bones[i].local, transforms[bones[i].parent], children[i]);
    }

    void finish() { parsed_.items.insert(parsed_.items.end(), added_.begin(), added_.end()); }

private:
    ParsedFile::Item* find(int64_t id) {
        const auto found = item_indices_.find(id);
        if (found == item_indices_.end()) return nullptr;
        const size_t own = parsed_.items.size();
        return found->second < own ? &parsed_.items[found->second] : &added_[found->second - own];
    }

    ParsedFile::Item* find(Value field) {
        const Reference reference = Reference::of(field);
        return reference.is_local() ? find(reference.id) : nullptr;
    }

    ParsedFile::Item* component(const ParsedFile::Item& game_object, ClassId class_id) {
        for (const Value item : game_object.fields["m_Component"])
            if (ParsedFile::Item* found = find(component_reference(item)); found && found->info.class_id == class_id)
                return found;
        return nullptr;
    }

    const ParsedFile::Item* game_object_of(Value transform_reference) {
        const ParsedFile::Item* transform = find(transform_reference);
        return transform ? find(transform->fields["m_GameObject"]) : nullptr;
    }

    const Skeleton& skeleton(ObjectKey avatar) {
        const auto [known, is_new] = skeletons_.try_emplace(avatar);
        if (!is_new) return known->second;
        const Model* model = library_.model(*avatar.asset);
        return known->second = model ? model_skeleton(*model) : avatar_skeleton(library_.read(avatar).fields);
    }

    /// Unity ties a child to the bone of its name. The result is the children that stand for none.
    std::vector<int64_t> claim_children(const ParsedFile::Item& top, const Skeleton& bones,
                                        std::vector<int64_t>& transforms) {
        std::multimap<std::string_view, size_t> free;
        for (size_t i = 1; i < bones.size(); ++i) free.emplace(bones[i].name, i);
        std::vector<int64_t> others;
        for (const Value child : top.fields["m_Children"]) {
            const ParsedFile::Item* object = game_object_of(child);
            const auto [first, last] = free.equal_range(object ? object->fields["m_Name"].text() : "/");
            (first == last || !object ? others.emplace_back() : transforms[first->second]) = Reference::of(child).id;
            if (first != last) free.erase(first);
        }
        return others;
    }

    int64_t add_item(int64_t id, ClassId class_id, Value fields) {
        item_indices_[id] = parsed_.items.size() + added_.size();
        added_.push_back({{id, class_id}, fields});
        return id;
    }

    /// The result is the id of its Transform.
    int64_t add_object(int64_t animator, size_t number, const Bone& bone, Value layer) {
        const std::string seed = fmt::format("{} {}", animator, number);
        const auto id = static_cast<int64_t>(hash64(as_bytes(seed)) >> 2);
        add_item(id, ClassId::game_object, arena_.map({{"m_Name", arena_.string(bone.name)}, {"m_Layer", layer}}));
        return add_item(id + 1, ClassId::transform, arena_.map({{"m_GameObject", made_->reference(id)}}));
    }

    void set(ParsedFile::Item& item, Value changes) {
        std::vector<Value> members(changes.children().begin(), changes.children().end());
        for (const Value member : item.fields.children())
            if (!changes[member.key()]) members.push_back(member);
        item.fields = Value::of_map(arena_.copy(members));
    }

    void set_transform(ParsedFile::Item& transform, const Transform& local, int64_t parent,
                       std::vector<int64_t> children) {
        for (const Value own : transform.fields["m_Children"]) children.push_back(Reference::of(own).id);
        set(transform, arena_.map({{"m_LocalPosition", made_->vector(local.position)},
                                   {"m_LocalRotation", made_->rotation(local.rotation)},
                                   {"m_LocalScale", made_->vector(local.scale)},
                                   {"m_Father", made_->reference(parent)},
                                   {"m_Children", made_->references(children)}}));
    }

    /// A model's mesh has no hashes, and finds its bones by name when it is converted.
    void bind_skin(Value child, const Skeleton& bones, std::span<const int64_t> transforms) {
        const ParsedFile::Item* object = game_object_of(child);
        ParsedFile::Item* renderer = object ? component(*object, ClassId::skinned_mesh_renderer) : nullptr;
        if (!renderer || renderer->fields["m_Bones"].size() != 0) return;
        std::unordered_map<uint32_t, int64_t> by_hash;
        for (size_t i = 0; i < bones.size(); ++i) by_hash.emplace(bones[i].path_hash, transforms[i]);
        std::vector<int64_t> joints;
        // A mesh that cannot be read is reported when it is drawn.
        Report().attempt(Level::info, {}, [&] {
            if (const std::optional<ObjectKey> mesh = library_.resolve(*parsed_.asset, renderer->fields["m_Mesh"]))
                for (const uint32_t hash : library_.read(*mesh).fields["m_BoneNameHashes"].numbers<uint32_t>())
                    joints.push_back(by_hash[hash]);
        });
        set(*renderer, arena_.map({{"m_Bones", made_->references(joints)}}));
    }

    const Library& library_;
    ParsedFile& parsed_;
    std::shared_ptr<ObjectList> made_ = std::make_shared<ObjectList>();
    Arena& arena_;
    /// Each item's index by its id. The indices in `added_` continue those of the file.
    std::unordered_map<int64_t, size_t> item_indices_;
    std::deque<ParsedFile::Item> added_;
    std::map<ObjectKey, Skeleton> skeletons_;
};

} // namespace

void restore_optimized_rigs(const Library& library, ParsedFile& parsed) {
    const auto is_optimized = [](const ParsedFile::Item& item) {
        return item.info.class_id == ClassId::animator && !item.fields["m_HasTransformHierarchy"].flag(true);
    };
    if (std::ranges::none_of(parsed.items, is_optimized)) return;
    RigRestorer restorer(library, parsed);
    for (const ParsedFile::Item& item : parsed.items)
        if (is_optimized(item))
            library.report().attempt(Level::warning, {parsed.asset->source, "Optimize Game Objects"},
                                     [&] { restorer.restore(item); });
    restorer.finish();
}

} // namespace unprefab
