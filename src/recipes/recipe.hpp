#pragma once

#include "formats/arena.hpp"

#include <map>
#include <optional>

namespace unprefab {

class Report;
class ShaderTable;

/// What is particular to one game or package. docs/recipes.md gives the meaning of each field.
struct Recipe {
    using Texts = std::vector<std::string>;
    using Table = std::map<std::string, std::string>;

    struct Detect {
        Texts products;
        Texts files;
        Texts scripts;
    };
    struct Package {
        std::string file;
        std::string sha256;
    };
    struct Rewrite {
        std::string from;
        std::string to;
    };
    /// JSON files of the game's own that list its content. All but `files` are paths of fields.
    struct Index {
        Texts files;
        std::string pack;
        std::string rows;
        std::string key;
        std::string id;
        Table metadata;
    };
    struct Roots {
        Texts select;
        Texts scripts;
    };
    struct Output {
        std::string file;
        Value metadata;
    };
    struct Entity {
        std::string script;
        std::string type;
        Table data;
        std::string places;
    };

    /// The file that it was read from; empty for a built-in one.
    std::string origin;
    std::string name;
    std::string title;
    std::string shared_id;
    Detect detect;
    std::optional<Package> package;
    Texts content;
    std::vector<Rewrite> rewrite_ids;
    Index index;
    Roots roots;
    bool names_by_address = false;
    /// By lower-case source.
    std::map<std::string, Output> outputs;
    Value metadata;
    std::vector<Entity> entities;
    Table named_ids;
    /// The built-in table with the recipe's families; null if it has none.
    std::shared_ptr<const ShaderTable> shaders;
    std::shared_ptr<const Arena> arena;
};

/// What `--recipe` takes to turn detection off.
constexpr std::string_view no_recipe = "none";

/// Throws Error that names the file and the field.
Recipe read_recipe(const std::string& path);

/// Those of the user's `folder`, which need not exist, and then the built-in ones that they do not replace. A wrong one
/// is a warning in the report.
std::vector<Recipe> known_recipes(const std::string& folder, Report& report);

} // namespace unprefab
