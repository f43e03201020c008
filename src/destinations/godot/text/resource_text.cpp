#include "destinations/godot/text/resource_text.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace unprefab::godot {
namespace {

std::string path_from(std::string_view folder, std::string_view path) {
    std::string up;
    for (; !folder.empty() && !(path.starts_with(folder) && path.substr(folder.size()).starts_with('/'));
         folder = folder_of(folder))
        up += "../";
    // Without its start, a name such as "uid:" could pass for a scheme.
    return (up.empty() ? "./" : up) + std::string(path.substr(folder.empty() ? 0 : folder.size() + 1));
}

bool needs_quotes(std::string_view property) {
    return std::ranges::any_of(property, [](uint8_t c) {
        return c <= ' ' || c > '~' || std::string_view("=\";[]\\").find(c) != std::string_view::npos;
    });
}

} // namespace

ResourceTable::ResourceTable(std::string_view file) : folder_(folder_of(file)) {}

std::string ResourceTable::reference_to(const Resource& resource) {
    if (const auto known = references_.find(resource.hash); known != references_.end()) return known->second;
    if (!resource.path.empty()) {
        const size_t id = references_.size() + 1;
        externals_ += fmt::format("[ext_resource type=\"{}\"{} path={} id=\"{}\"]\n", resource.type,
                                  resource.uid.empty() ? "" : " uid=" + in_quotes(resource.uid),
                                  in_quotes(path_from(folder_, resource.path)), id);
        return references_[resource.hash] = fmt::format("ExtResource(\"{}\")", id);
    }
    // First, since those that it uses must stand before it.
    std::string lines;
    for (const Property& property : resource.properties) append_property(lines, property.name, property.value);
    const std::string id = fmt::format("{}_{}", resource.type, references_.size() + 1);
    embedded_.append(fmt::format("[sub_resource type=\"{}\" id=\"{}\"]\n", resource.type, id)).append(lines) += '\n';
    return references_[resource.hash] = fmt::format("SubResource(\"{}\")", id);
}

void ResourceTable::append_property(std::string& text, std::string_view name, const Variant& value) {
    text.append(needs_quotes(name) ? in_quotes(name) : name).append(" = ");
    std::string_view rest = value.text();
    for (const ResourcePtr& resource : value.resources()) {
        const size_t mark = rest.find(Variant::resource_mark);
        text.append(rest.substr(0, mark)).append(reference_to(*resource));
        rest.remove_prefix(mark + 1);
    }
    text.append(rest) += '\n';
}

std::string ResourceTable::sections() const {
    return externals_ + (externals_.empty() ? "" : "\n") + embedded_;
}

std::string resource_body(const Properties& properties, std::string_view file) {
    ResourceTable table(file);
    std::string lines = "[resource]\n";
    for (const Property& property : properties) table.append_property(lines, property.name, property.value);
    return std::move(lines.insert(0, table.sections()));
}

std::string resource_heading(std::string_view type, std::string_view uid) {
    return fmt::format("[gd_resource type=\"{}\" format=4 uid=\"{}\"]\n\n", type, uid);
}

std::string uid_text(uint64_t number) {
    constexpr std::string_view digits = "abcdefghijklmnopqrstuvwxy012345678";
    std::string text;
    for (number &= INT64_MAX; number != 0 || text.empty(); number /= digits.size())
        text.insert(0, 1, digits[number % digits.size()]);
    return "uid://" + text;
}

} // namespace unprefab::godot
