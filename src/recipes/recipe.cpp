#include "recipes/recipe.hpp"

#include "base/report.hpp"
#include "base/text.hpp"
#include "convert/material/shader_table.hpp"
#include "formats/json_reader.hpp"
#include "scene/permanent_id.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>

namespace unprefab {
namespace embedded {
std::string_view recipes_bonelab_json();
std::string_view recipes_placid_plastic_duck_simulator_json();
std::string_view recipes_ultrakill_json();
std::string_view recipes_vrchat_avatar_json();
} // namespace embedded

namespace {

constexpr int64_t newest_format = 1;

/// A value with its place in the recipe, such as `entities[2].type`.
struct Field {
    Value value;
    std::string place;

    Field operator[](std::string_view key) const {
        return {value[key], fmt::format("{}{}{}", place, place.empty() ? "" : ".", key)};
    }

    void require(bool condition, std::string_view complaint) const {
        if (!condition)
            fail(Code::damaged, "{}: {}", place.empty() ? "the recipe" : place,
                 value ? complaint : "the field is missing");
    }

    /// An object with any members, or absent.
    Value object() const {
        require(!value || value.kind() == Value::Kind::map, "expected an object");
        return value;
    }

    const Field& with_only(std::initializer_list<std::string_view> keys) const {
        std::string known;
        for (const std::string_view key : keys) known.append(known.empty() ? "" : ", ").append(key);
        for (const Value member : object())
            if (std::ranges::count(keys, member.key()) == 0)
                fail(Code::damaged, "{}: there is no such field; there are {}", (*this)[member.key()].place, known);
        return *this;
    }

    std::string text() const {
        require(value.kind() == Value::Kind::string && !value.text().empty(), "expected a string that is not empty");
        return std::string(value.text());
    }

    std::string text_or(std::string_view fallback) const { return value ? text() : std::string(fallback); }

    std::string path() const {
        require(!relative_path(text()).led_outside, "a path may not be absolute or hold `..`");
        return relative_path(text()).text;
    }

    std::vector<Field> items() const {
        require(!value || value.kind() == Value::Kind::list, "expected a list");
        std::vector<Field> all;
        for (const Value item : value) all.push_back({item, fmt::format("{}[{}]", place, all.size())});
        return all;
    }

    Recipe::Texts texts(std::string (Field::*read)() const = &Field::text) const {
        Recipe::Texts all;
        for (const Field& item : items()) all.push_back((item.*read)());
        return all;
    }

    Recipe::Table table() const {
        Recipe::Table all;
        for (const Value member : object()) all[std::string(member.key())] = (*this)[member.key()].text();
        return all;
    }
};

void check_format(const Field& format) {
    format.require(format.value.kind() == Value::Kind::number && format.value.scalar() == Scalar::i64 &&
                       format.value.integer() >= 1,
                   "expected a whole number, such as 1");
    format.require(format.value.integer() <= newest_format, "this recipe needs a newer release of unprefab");
}

std::string name_of(const Field& field) {
    std::string name = field.text();
    field.require(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos &&
                      name != no_recipe,
                  "expected lower-case letters, digits and dashes, other than `none`");
    return name;
}

Recipe::Package package_of(const Field& field) {
    field.with_only({"file", "sha256"});
    const std::string hash = lower_case(field["sha256"].text());
    std::array<uint8_t, 32> digest{};
    field["sha256"].require(parse_hex(hash, digest), "expected 64 hexadecimal digits");
    return {field["file"].path(), hash};
}

Recipe::Rewrite rewrite_of(const Field& field) {
    field.with_only({"from", "to"});
    Recipe::Rewrite rule{field["from"].text(), field["to"].path()};
    for (size_t at = rule.to.find('$'); at != std::string::npos; at = rule.to.find('$', at + 1)) {
        const int64_t star = parse_integer(std::string_view(rule.to).substr(at + 1, 1)).value_or(0);
        field["to"].require(star >= 1 && star <= std::ranges::count(rule.from, '*'),
                            "each `$` needs the number of a `*` in `from`");
    }
    return rule;
}

Recipe::Index index_of(const Field& field) {
    field.with_only({"files", "pack", "rows", "key", "id", "metadata"});
    field["files"].require(!field["files"].items().empty(), "expected at least one pattern");
    return {field["files"].texts(&Field::path),
            field["pack"].text_or(""),
            field["rows"].text(),
            field["key"].text(),
            field["id"].text(),
            field["metadata"].table()};
}

void read_input_fields(const Field& top, Recipe& recipe) {
    const Field detect = top["detect"].with_only({"products", "files", "scripts"});
    recipe.detect = {detect["products"].texts(), detect["files"].texts(&Field::path), detect["scripts"].texts()};
    if (top["package"].value) recipe.package = package_of(top["package"]);
    recipe.content = top["content"].texts(&Field::path);
    for (const Field& rule : top["rewrite_ids"].items()) recipe.rewrite_ids.push_back(rewrite_of(rule));
    if (top["index"].value) recipe.index = index_of(top["index"]);
    const Field roots = top["roots"].with_only({"select", "scripts"});
    recipe.roots = {roots["select"].texts(), roots["scripts"].texts()};
}

void read_output_fields(const Field& top, Recipe& recipe) {
    const std::string names = top["names"].text_or("source");
    top["names"].require(names == "source" || names == "address", R"(expected "source" or "address")");
    recipe.names_by_address = names == "address";
    for (const Value member : top["outputs"].object()) {
        const Field output = top["outputs"][member.key()].with_only({"file", "metadata"});
        recipe.outputs[lower_case(member.key())] = {output["file"].value ? output["file"].path() : "",
                                                    output["metadata"].object()};
    }
    recipe.metadata = top["metadata"].object();
    for (const Field& entity : top["entities"].items()) {
        entity.with_only({"script", "type", "data", "places"});
        recipe.entities.push_back(
            {entity["script"].text(), entity["type"].text(), entity["data"].table(), entity["places"].text_or("")});
    }
    recipe.named_ids = top["named_ids"].table();
    for (const auto& [path, name] : recipe.named_ids)
        top["named_ids"][path].require(named_id(name) && name.find('=') == std::string::npos,
                                       "expected at most 15 bytes, and no `=`");
}

std::shared_ptr<const ShaderTable> shaders_of(const Field& field) {
    if (field.items().empty()) return nullptr;
    auto table = std::make_shared<ShaderTable>(ShaderTable::built_in());
    try {
        table->add(field.value);
    } catch (const Error& error) {
        field.require(false, error.what());
    }
    return table;
}

Recipe parse_recipe(std::string_view json) {
    const auto arena = std::make_shared<Arena>();
    const Field top{read_json(json, *arena), ""};
    top.object();
    // First, since a newer format has fields that are not known here.
    check_format(top["format"]);
    top.with_only({"$schema", "format", "name", "title", "shared_id", "detect", "package", "content", "rewrite_ids",
                   "index", "roots", "names", "outputs", "metadata", "shaders", "entities", "named_ids"});
    Recipe recipe{.name = name_of(top["name"]), .arena = arena};
    recipe.title = top["title"].text_or(recipe.name);
    recipe.shared_id = top["shared_id"].text_or(recipe.name);
    read_input_fields(top, recipe);
    read_output_fields(top, recipe);
    recipe.shaders = shaders_of(top["shaders"]);
    return recipe;
}

} // namespace

Recipe read_recipe(const std::string& path) {
    Recipe recipe = in_file(file_name_of(path), [&] { return parse_recipe(File::open(path)->read_all().text()); });
    recipe.origin = path;
    return recipe;
}

std::vector<Recipe> known_recipes(const std::string& folder, Report& report) {
    std::vector<Recipe> recipes;
    const auto is_taken = [&](const Recipe& recipe) {
        return std::ranges::count(recipes, recipe.name, &Recipe::name) != 0;
    };
    if (!folder.empty() && status_of(folder).kind == FileStatus::Kind::folder) {
        for (const FolderEntry& entry : list_folder(folder)) {
            if (entry.status.kind != FileStatus::Kind::file || extension_of(entry.name) != ".json") continue;
            report.attempt(Level::warning, {entry.name}, [&] {
                Recipe recipe = read_recipe(folder + '/' + entry.name);
                if (is_taken(recipe)) fail(Code::damaged, "name: another recipe is named {} too", recipe.name);
                recipes.push_back(std::move(recipe));
            });
        }
    }
    for (const std::string_view json :
         {embedded::recipes_bonelab_json(), embedded::recipes_placid_plastic_duck_simulator_json(),
          embedded::recipes_ultrakill_json(), embedded::recipes_vrchat_avatar_json()})
        if (Recipe recipe = parse_recipe(json); !is_taken(recipe)) recipes.push_back(std::move(recipe));
    return recipes;
}

} // namespace unprefab
