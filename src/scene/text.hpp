#pragma once

#include "scene/sprites.hpp"

namespace unprefab {

struct Font {
    std::string name;
    /// A TrueType or OpenType file, or a .fnt of AngelCode's text format. Null if its texts are all meshes.
    AttachmentPtr file;
    /// From one line to the next, as a multiple of the size.
    float line_height = 1;
};

/// A TextMesh, a UI Text, or a text of TextMesh Pro.
struct Text {
    NodeIndex node = no_node;
    /// Without its rich-text tags.
    std::string content;
    Font font;
    /// The height of an em, in the node's units.
    float size = 1;
    Vec4 color{1};
    /// What it is aligned in.
    Rectangle box;
    /// 0 for left or top, 1 for the middle, and 2 for right or bottom.
    glm::ivec2 alignment{0};
    bool wraps = false;
    /// As a multiple of the font's own.
    float line_spacing = 1;
    bool is_bold = false;
    bool is_italic = false;
};

} // namespace unprefab
