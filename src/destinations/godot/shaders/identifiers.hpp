#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace unprefab::godot {

/// The name as Godot's shading language takes it: itself, unless it is reserved or holds other signs.
std::string shader_identifier(std::string_view name);

/// Gives out names that differ.
class Identifiers {
public:
    std::string add(std::string_view wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

} // namespace unprefab::godot
