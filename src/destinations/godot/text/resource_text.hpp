#pragma once

#include "destinations/godot/text/variant.hpp"

#include <unordered_map>

namespace unprefab::godot {

/// Gathers the resources that one .tscn or .tres uses, and gives them their ids.
class ResourceTable {
public:
    /// Paths are written relative to `file`, so that the folder works wherever it lies in a project.
    explicit ResourceTable(std::string_view file);

    /// `ExtResource("1")` or `SubResource("BoxShape3D_2")`.
    std::string reference_to(const Resource& resource);
    /// Appends the line `name = value`.
    void append_property(std::string& text, std::string_view name, const Variant& value);
    /// What must stand between the file's heading and those lines.
    std::string sections() const;

private:
    std::string folder_;
    std::unordered_map<uint64_t, std::string> references_;
    std::string externals_;
    std::string embedded_;
};

/// A .tres, but for its heading.
std::string resource_body(const Properties& properties, std::string_view file);
std::string resource_heading(std::string_view type, std::string_view uid);

/// As Godot spells the 63 lower bits.
std::string uid_text(uint64_t number);

} // namespace unprefab::godot
