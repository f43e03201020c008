#pragma once

#include "base/field_tree.hpp"
#include "recipes/recipe.hpp"

// The small languages of a recipe's fields.
namespace unprefab {

/// A pattern with a slash matches a whole path or its end; any other, the file's name.
bool matches_path(std::span<const std::string> patterns, std::string_view path);

/// A pattern matches a script's class with or without its namespace.
bool matches_class(std::string_view pattern, std::string_view full_name);

/// By the first rule that matches; unchanged if none does.
std::string rewritten(std::span<const Recipe::Rewrite> rules, std::string_view id);

/// What a path such as `objects.*.barcode` leads to. A number is an index into a list.
std::vector<FieldView> fields_at(FieldView top, std::string_view path);
/// The first of those; empty unless it is a text.
std::string_view text_at(FieldView top, std::string_view path);

/// A member for each row of `paths` that leads somewhere.
void copy_members(FieldTree& tree, FieldView top, const Recipe::Table& paths);

} // namespace unprefab
