#include "assets/model/assimp/assimp.hpp"
#include "base/text.hpp"

namespace unprefab {

bool is_collada(ByteSpan head, std::string_view file_name) {
    return extension_of(file_name) == ".dae" && as_text(head).find('<') != std::string_view::npos;
}

bool is_3ds(ByteSpan head, std::string_view file_name) {
    return extension_of(file_name) == ".3ds" && as_text(head).starts_with("MM");
}

bool is_dxf(ByteSpan head, std::string_view file_name) {
    return extension_of(file_name) == ".dxf" && as_text(head).find("SECTION") != std::string_view::npos;
}

#ifndef UNPREFAB_HAS_ASSIMP

std::string lack_of_assimp(const Library& /*library*/) {
    return "need the assimp library, which this build lacks; use the program for Linux";
}

ImportedScene read_with_assimp(const ModelRequest& request) {
    fail(Code::unsupported, "{}", why_model_is_unread(request.library, request.asset));
}

#endif

} // namespace unprefab
