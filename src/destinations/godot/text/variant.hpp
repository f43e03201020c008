#pragma once

#include "base/bytes.hpp"
#include "base/math.hpp"

#include <concepts>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace unprefab::godot {

struct Resource;
using ResourcePtr = std::shared_ptr<const Resource>;

/// A value, as Godot's text formats spell it.
class Variant {
public:
    /// Stands in the text for each of the resources, whose ids only the file knows. A string's own is escaped.
    static constexpr char resource_mark = '\1';

    Variant() = default;
    Variant(std::same_as<bool> auto flag) : text_(flag ? "true" : "false") {}
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    Variant(Integer number) : text_(std::to_string(number)) {}
    Variant(float number);
    Variant(Vec2 vector);
    Variant(Vec3 vector);
    Variant(Quat rotation);
    Variant(const Mat4& transform);
    Variant(ResourcePtr resource);

    /// Text that is in Godot's syntax already, and so must not come from the user.
    static Variant literal(std::string text);
    static Variant string(std::string_view text);
    static Variant name(std::string_view text);
    static Variant node_path(std::string_view path);
    /// From linear values to the sRGB in which Godot keeps its colours.
    static Variant color(Vec3 linear, float alpha = 1);
    /// Such as `AABB(0, 0, 0, 1, 1, 1)`, or a packed array of floats or vectors.
    static Variant numbers(std::string_view type, std::span<const float> numbers);
    static Variant numbers(std::string_view type, std::initializer_list<float> some) {
        return numbers(type, std::span(some.begin(), some.size()));
    }
    static Variant box(Vec3 low, Vec3 high);
    static Variant bytes(ByteSpan bytes);
    static Variant array(const std::vector<Variant>& items);
    static Variant dictionary(const std::vector<std::pair<std::string, Variant>>& members);

    const std::string& text() const { return text_; }
    std::span<const ResourcePtr> resources() const { return resources_; }
    uint64_t hash() const;
    bool operator==(const Variant& other) const;

private:
    void append(const Variant& part);

    std::string text_ = "null";
    std::vector<ResourcePtr> resources_;
};

struct Property {
    std::string name;
    Variant value;
    /// Godot's default, which an instance needs to take back a value of its prefab.
    Variant usual;
};

/// In the order in which Godot is to set them.
class Properties {
public:
    /// Leaves out a value that is the usual one.
    Properties& set(std::string name, Variant value, Variant usual = {});
    /// Also takes out an earlier value.
    Properties& replace(const std::string& name, Variant value, Variant usual = {});

    /// Null if it is not set.
    const Variant* find(std::string_view name) const;

    auto begin() const { return all_.begin(); }
    auto end() const { return all_.end(); }
    bool empty() const { return all_.empty(); }

private:
    std::vector<Property> all_;
};

/// A file, or else a resource that is written into each file that uses it.
struct Resource {
    std::string type;
    /// Below the output folder.
    std::string path;
    std::string uid;
    Properties properties;
    /// Equal resources have the same.
    uint64_t hash = 0;
};

ResourcePtr embedded_resource(std::string type, Properties properties);
ResourcePtr external_resource(std::string type, std::string path, std::string uid);

/// With quotes and escapes.
std::string in_quotes(std::string_view text);

/// To five digits, so that a size which was worked out from a place in the world is the same in every instance.
float rounded(float number);
inline Vec3 rounded(Vec3 vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

} // namespace unprefab::godot
