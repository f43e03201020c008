// Converts each input, and lists the fields that nothing read, that hold more than a zero, and that
// data/unused-fields.tsv does not explain; and the fields which that table reports as lost though they are read.
// The exit status is 1 if there are any.

#include "api/conversion/conversion.hpp"
#include "assets/field_table.hpp"
#include "assets/field_watcher.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"
#include "formats/arena.hpp"

#include "convert/project_settings.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <mutex>
#include <set>

namespace unprefab {
namespace {

class FieldAudit : public FieldWatcher {
public:
    Value watched(std::string_view owner, Value fields, Arena& arena) override {
        const std::scoped_lock lock(mutex_);
        Field& top = owners_[std::string(owner)];
        const bool is_placed_later =
            owner == "GameObject" || std::ranges::count(fields.children(), "m_GameObject", &Value::key) != 0;
        if (!is_placed_later) count(top, fields);
        return copy(top, fields, arena).named(fields.key());
    }

    void count_placed(std::string_view owner, Value fields) override {
        const std::scoped_lock lock(mutex_);
        // A script's fields are all written, whatever they are.
        if (owner != "MonoBehaviour") count(owners_[std::string(owner)], fields);
    }

    /// Returns how many it printed. A class of which nothing was read is reported as a whole by `convert`.
    size_t print_unexplained() const {
        size_t printed = 0;
        for (const auto& [owner, top] : owners_)
            if (is_converted(owner, top))
                for (const auto& [name, field] : top.members) printed += print(owner, name, field);
        return printed;
    }

    std::set<std::string> settings_classes;

private:
    struct Field {
        WatchedKey key;
        std::map<std::string, Field, std::less<>> members;
        /// How often it held each value but zero.
        std::map<std::string, size_t> values;
    };

    static Field& member_of(Field& parent, std::string_view key) {
        const auto found = parent.members.find(key);
        if (found != parent.members.end()) return found->second;
        Field& field = parent.members[std::string(key)];
        key.copy(field.key.text.data(), field.key.text.size() - 1);
        return field;
    }

    static bool is_leaf(Value value) {
        const std::span<const Value> members = value.children();
        if (members.empty()) return true;
        if (value.kind() == Value::Kind::list) return is_leaf(members.front());
        const std::string_view first = members.front().key();
        return is_small_struct(value) || first == "fileID" || first == "m_FileID";
    }

    static Value copy(Field& field, Value value, Arena& arena) {
        if (is_leaf(value)) return value;
        const bool is_map = value.kind() == Value::Kind::map;
        const std::span<Value> copies = arena.allocate(value.size());
        std::ranges::transform(value.children(), copies.begin(), [&](const Value& child) {
            if (!is_map) return copy(field, child, arena);
            Field& member = member_of(field, child.key());
            return copy(member, child, arena).watched(member.key);
        });
        return is_map ? Value::of_map(copies) : Value::of_list(copies);
    }

    static void count(Field& field, Value value) {
        // The settings of a module that is switched off do nothing.
        if (!peek(value, "enabled").flag(true)) return;
        if (!is_leaf(value)) {
            for (const Value& child : value.children())
                count(value.kind() == Value::Kind::map ? member_of(field, child.key()) : field, child);
        } else if (const std::string summary = summary_of(value); summary != "0") {
            ++field.values[summary];
        }
    }

    bool is_converted(const std::string& owner, const Field& top) const {
        constexpr std::string_view read_of_any[] = {
            "m_GameObject",        "m_Enabled",        "m_Name",
            "m_PrefabInstance",    "m_PrefabInternal", "m_CorrespondingSourceObject",
            "m_PrefabParentObject"};
        return settings_classes.contains(owner) || owner == "AudioImporter" ||
               std::ranges::any_of(top.members, [&](const auto& member) {
                   return member.second.key.is_read && std::ranges::count(read_of_any, member.first) == 0;
               });
    }

    size_t print(const std::string& owner, const std::string& path, const Field& field) const {
        if (std::ranges::count(reported_fields(owner), path, &UnusedField::path) != 0) {
            if (field.key.is_read) fmt::print("{}\t{}\tis read now: remove it from the table\n", owner, path);
            return field.key.is_read ? 1 : 0;
        }
        const auto explains = [&](const UnusedField& row) {
            return matches_glob(row.owner, owner) && matches_glob(row.path, path);
        };
        if (std::ranges::any_of(harmless_, explains)) return 0;
        size_t printed = 0;
        for (const auto& [name, member] : field.members)
            printed += print(owner, fmt::format("{}.{}", path, name), member);
        if (field.key.is_read || field.values.empty()) return printed;
        constexpr size_t most_values = 4;
        std::vector<std::pair<size_t, std::string>> counts;
        counts.reserve(field.values.size());
        for (const auto& [value, times] : field.values) counts.emplace_back(times, value);
        std::ranges::sort(counts, std::greater());
        fmt::print("{}\t{}", owner, path);
        for (const auto& [times, value] : std::span(counts).first(std::min(counts.size(), most_values)))
            fmt::print("\t{} x{}", value, times);
        std::puts("");
        return printed + 1;
    }

    std::vector<UnusedField> harmless_ = harmless_fields();
    std::mutex mutex_;
    std::map<std::string, Field> owners_;
};

/// No converter need open a settings file for its fields to count. Only some destinations ask for the game's settings.
void read_project_settings(Context& context, FieldAudit& audit) {
    const Library& library = context.library;
    for (const Asset* asset : library.assets())
        if (const std::optional<Object> settings = asset->source.ends_with(".asset")
                                                       ? library.project_settings(*asset, file_name_of(asset->source))
                                                       : std::nullopt) {
            audit.settings_classes.insert(class_name(settings->class_id));
            project_settings(context, *asset);
            game_settings(context, *asset);
        }
}

void audit_input(const std::string& path, FieldAudit& audit) {
    constexpr int small_images = 16;
    const Inputs inputs{.paths = {path}};
    const ConvertOptions options{
        .keep_inactive = true, .lod = ConvertOptions::Lod::all, .instancing = true, .max_texture_size = small_images};
    Report report;
    TaskPool pool(0);
    RecipeRun recipe(inputs, true, report);
    LibrarySettings settings{.inputs = inputs.paths, .field_watcher = &audit};
    recipe.prepare(settings);
    const Library library(settings, report, pool);
    recipe.finish(library);
    Conversion conversion(library, recipe, inputs, options, [](std::string_view, ByteSpan) {});
    read_project_settings(conversion.context(), audit);
    pool.for_each(conversion.outputs().size(),
                  [&](size_t output) { report.attempt(Level::error, {}, [&] { conversion.scene(output); }); });
}

} // namespace
} // namespace unprefab

int main(int count, char** arguments) {
    unprefab::FieldAudit audit;
    for (const char* path : std::span(arguments, count).subspan(1)) unprefab::audit_input(path, audit);
    return audit.print_unexplained() == 0 ? 0 : 1;
}
