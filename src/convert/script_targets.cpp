#include "convert/script_targets.hpp"

#include "base/json_writer.hpp"
#include "base/text.hpp"

namespace unprefab {
namespace {

/// The fileID of the ScriptableObject that a project's file is about.
constexpr int64_t main_script_object = 11'400'000;

bool is_worth_opening(ObjectKey key) {
    const std::string extension = extension_of(key.asset->source);
    return key.asset->is_built || key.id == main_script_object || extension == ".asset" || extension == ".playable" ||
           extension == ".unity";
}

} // namespace

const ScriptTarget& ScriptTargets::of(Context& context, ObjectKey key) {
    return targets_.get(key, [&] { return describe(context, key); });
}

ScriptTarget ScriptTargets::describe(Context& context, ObjectKey key) {
    const Library& library = context.library;
    const Asset& asset = *key.asset;
    const bool is_built = asset.is_built || asset.built_in != BuiltIn::no;
    ScriptTarget target;
    FieldTree& members = target.members.begin_reference();
    if (is_built) {
        const ContainerNames& names = context.container_names();
        if (const auto named = names.find(key); named != names.end()) members.member("source", named->second);
        members.member("serialized_file", asset.source).member("path_id", std::to_string(key.id));
    } else {
        members.member("source", asset.source).member("file_id", std::to_string(key.id));
    }

    std::string name(is_built ? "" : stem_of(asset.source));
    // The reference stands even if what it leads to cannot be read.
    library.report().attempt(Level::info, {asset.source}, [&] {
        const std::optional<ClassId> class_id = is_worth_opening(key) ? library.class_of(key) : std::nullopt;
        if (!class_id) return;
        members.member("type", class_name(*class_id));
        const ObjectFile& file = library.objects(asset);
        name = file.name(*file.find(key.id));
        target.is_scriptable_object =
            class_id == ClassId::mono_behaviour && Reference::of(library.read(key).fields["m_GameObject"]).is_null();
    });
    if (!name.empty()) members.member("name", name);
    members.end_object();
    return target;
}

} // namespace unprefab
