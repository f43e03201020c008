#include "recipes/recipe_run.hpp"

#include "assets/addressables/addressables.hpp"
#include "assets/prefab/prefabs.hpp"
#include "assets/script.hpp"
#include "base/glob.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "formats/json_copy.hpp"
#include "recipes/patterns.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool is_matched(const Root& root, std::string_view pattern) {
    const auto matches = [&](std::string_view text) {
        return equal_ignoring_case(pattern, text) || matches_glob(pattern, text);
    };
    return matches(root.source) || matches(root.name) || matches(file_name_of(root.source)) ||
           std::ranges::any_of(root.keys, matches);
}

bool has_script(const Library& library, const Hierarchy& hierarchy, std::span<const std::string> patterns) {
    for (const GameObject& object : hierarchy.objects()) {
        for (const Component& component : object.components) {
            if (component.class_id != ClassId::mono_behaviour || !component.fields) continue;
            const std::string name = library.scripts().class_of(hierarchy, component).full_name();
            if (std::ranges::any_of(patterns, [&](const std::string& one) { return matches_class(one, name); }))
                return true;
        }
    }
    return false;
}

const Recipe::Output* output_of(const Recipe& recipe, const Root& root) {
    const auto found = recipe.outputs.find(lower_case(root.source));
    return found == recipe.outputs.end() ? nullptr : &found->second;
}

} // namespace

std::vector<Root> RecipeRun::named_roots(const Library& library) {
    std::vector<Root> roots = find_roots(library);
    if (!recipe_) return roots;
    for (Root& root : roots) {
        // An address loses its extension, and the dots of these names start none.
        const auto rename = [&](const std::string& stem) { root.address = addresses_.emplace_back(stem + ".prefab"); };
        if (recipe_->names_by_address)
            root.address = library.addressables().address_of(*root.key.asset, root.source).primary_key;
        if (const ContentIndex::Row* row = index_.row_of(root)) {
            keys_.emplace_back(root.keys.begin(), root.keys.end()).push_back(row->id);
            root.keys = keys_.back();
            rename(portable_name(row->id));
        }
        if (const Recipe::Output* output = output_of(*recipe_, root); output && !output->file.empty())
            rename(output->file);
    }
    return roots;
}

bool RecipeRun::is_root(const Library& library, Prefabs& prefabs, const Root& root) const {
    const auto& [select, scripts] = recipe_->roots;
    if (index_.row_of(root) || std::ranges::any_of(select, [&](const auto& one) { return is_matched(root, one); }))
        return true;
    if (scripts.empty() || root.kind != RootKind::prefab) return false;
    // One that cannot be read stays, so that its conversion tells why.
    bool is_wanted = true;
    Report().attempt(Level::info, {}, [&] { is_wanted = has_script(library, prefabs.load_prefab(root.key), scripts); });
    return is_wanted;
}

std::vector<size_t> RecipeRun::default_roots(const Library& library, Prefabs& prefabs,
                                             std::span<const Root> roots) const {
    std::vector<uint8_t> chosen(roots.size());
    const bool has_rules =
        recipe_ && !(index_.rows().empty() && recipe_->roots.select.empty() && recipe_->roots.scripts.empty());
    if (has_rules)
        library.pool().for_each(roots.size(), [&](size_t i) { chosen[i] = is_root(library, prefabs, roots[i]); });
    else
        for (const size_t i : without_used_models(library, roots)) chosen[i] = 1;
    for (const ContentIndex::Row& row : index_.rows())
        if (row.source.empty())
            report_.warn(Code::missing_asset, {row.file},
                         fmt::format("no catalog has {}, the key of {}", row.key, row.id));

    std::vector<size_t> indices;
    for (size_t i = 0; i < roots.size(); ++i) {
        const Root& root = roots[i];
        const auto& hook = inputs_.hooks.choose_root;
        if (hook ? hook({name_of(root.kind), root.source, root.name, chosen[i] != 0}) : chosen[i] != 0)
            indices.push_back(i);
        else if (chosen[i] != 0)
            report_.inform(Code::not_converted, {root.source}, "the program that called unprefab left it out");
        else if (has_rules)
            report_.inform(Code::not_converted, {root.source},
                           fmt::format("it is no root of the recipe {}; --select converts it", recipe_->name));
    }
    if (has_rules && indices.empty() && !roots.empty())
        report_.add(Level::error, Code::no_match, {},
                    fmt::format("the inputs hold no root of the recipe {}; try --recipe none", recipe_->name));
    return indices;
}

std::string RecipeRun::metadata_of(const Root& root) const {
    const Recipe::Output* output = recipe_ ? output_of(*recipe_, root) : nullptr;
    const ContentIndex::Row* row = index_.row_of(root);
    JsonWriter json;
    if (output && output->metadata)
        copy_json(json, output->metadata);
    else if (row && !row->metadata.empty())
        json.begin_object().raw(row->metadata).end_object();
    return json.take();
}

} // namespace unprefab
