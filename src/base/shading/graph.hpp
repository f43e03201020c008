#pragma once

#include "base/math.hpp"
#include "base/shading/operation.hpp"

#include <array>
#include <map>
#include <string>
#include <vector>

/// The material graph: what a shader computes, as expressions of its parameters. It is in Unity's terms: left-handed,
/// with V upwards.
namespace unprefab::shading {

/// An index into Graph::nodes. A node comes after its arguments, and 0 stands for none.
using NodeId = uint32_t;

enum class Input : uint8_t {
    uv0,
    uv1,
    uv2,
    uv3,
    vertex_color,
    // In the object's space, before the shader moves the vertex.
    position,
    normal,
    tangent,
    time,
    camera_position,
    /// From 0 to 1.
    screen_position,
    screen_size,
    /// Of the surface, along the view.
    eye_depth,
    is_front_face,
    // Only while a pass that does its own lighting is read.
    light,
    light_direction,
    ambient,
    shadow,
};

/// A transform's argument has four channels. Its result has three, but for view_to_clip.
enum class Space : uint8_t {
    object_to_world,
    world_to_object,
    world_to_view,
    view_to_world,
    view_to_clip,
    normal_to_world,
};

/// The bits of Node::dependencies.
namespace depends {
enum : uint32_t {
    on_uv = 1 << 0,
    on_second_uv = 1 << 1,
    on_vertex_color = 1 << 2,
    on_position = 1 << 3,
    /// The mesh's normal or tangent.
    on_normal = 1 << 4,
    on_placement = 1 << 5,
    on_time = 1 << 6,
    on_view = 1 << 7,
    on_screen = 1 << 8,
    on_scene_color = 1 << 9,
    on_texture = 1 << 10,
    on_normal_map = 1 << 11,
    on_derivative = 1 << 12,
    on_light = 1 << 13,
    on_ambient = 1 << 14,
    on_shadow = 1 << 15,
    on_unknown = 1 << 16,
    // The node is itself a direction that follows the camera, or the light. A dot product or a length is not.
    as_view_vector = 1 << 17,
    as_light_vector = 1 << 18,

    on_lighting = on_light | on_ambient | on_shadow | as_light_vector,
};
} // namespace depends

struct Node {
    Op op = Op::constant;
    /// From 1 to 4. An argument of an operation on each channel has that many channels, or one for all.
    uint8_t width = 1;
    /// Of the longest way down its arguments.
    uint16_t depth = 0;
    /// None for what follows from the parameters alone.
    uint32_t dependencies = 0;
    /// Its parameter, Input, Space or note. For a swizzle, two bits for each channel.
    uint32_t index = 0;
    std::array<NodeId, 4> arguments{};
    /// Of a constant. A single number fills all four.
    Vec4 value{0};

    int swizzled(int channel) const { return static_cast<int>(index >> (2 * channel)) & 3; }
};

struct Parameter {
    enum class Kind : uint8_t {
        number,
        vector,
        color,
        texture,
        // Of the texture of that name: its scale and offset, and 1 / width, 1 / height, width and height.
        tiling,
        texel_size,
    };

    std::string name;
    Kind kind = Kind::number;
    /// It is no property of the material: a script is to set it.
    bool is_global = false;
};

/// Something that the graph leaves out.
struct Note {
    std::string what;
    /// A file and a line, if it has one.
    std::string place;

    std::string text() const { return place.empty() ? what : what + " (" + place + ")"; }
};

struct Graph {
    std::vector<Node> nodes{Node()};
    std::vector<Parameter> parameters;
    std::vector<Note> notes;
    /// What the shader's author called some of the nodes.
    std::map<NodeId, std::string> names;

    const Node& operator[](NodeId id) const { return nodes[id]; }
};

/// What one pass draws, for one set of keywords. An output that it does not set is 0.
struct Surface {
    Graph graph;
    /// The base colour, or all that an unlit surface shows.
    NodeId color = 0;
    NodeId alpha = 0;
    /// The fragment is discarded where this is negative.
    NodeId clip = 0;
    NodeId emission = 0;
    NodeId metallic = 0;
    /// A colour, in place of `metallic`.
    NodeId specular = 0;
    NodeId smoothness = 0;
    NodeId occlusion = 0;
    /// In tangent space.
    NodeId normal = 0;
    /// Where the vertex is moved to, in the object's space, and its new normal.
    NodeId position = 0;
    NodeId vertex_normal = 0;
    /// In place of `position`, where the shader moves the vertex on the screen.
    NodeId clip_position = 0;

    bool is_lit = false;
    bool has_highlights = false;
    /// What is left out whatever the parameters are.
    std::vector<Note> omissions;

    std::array<NodeId, 12> outputs() const {
        return {color,      alpha,     clip,   emission, metallic,      specular,
                smoothness, occlusion, normal, position, vertex_normal, clip_position};
    }
    /// Those of all its outputs.
    uint32_t dependencies() const;
    /// For each node, whether an output needs it.
    std::vector<bool> used_nodes() const;
};

} // namespace unprefab::shading
