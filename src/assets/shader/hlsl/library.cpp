#include "assets/shader/hlsl/library.hpp"

#include <algorithm>

namespace unprefab::embedded {
std::string_view shading_language_hlsl();
std::string_view shading_built_in_hlsl();
std::string_view shading_universal_hlsl();
std::string_view shading_nodes_hlsl();
} // namespace unprefab::embedded

namespace unprefab::hlsl {

UnityLibrary::UnityLibrary() : preprocessor_(nullptr, {}, nullptr) {
    files_.emplace_back("language.hlsl", std::string(embedded::shading_language_hlsl()));
    files_.emplace_back("built-in.hlsl", std::string(embedded::shading_built_in_hlsl()));
    files_.emplace_back("universal.hlsl", std::string(embedded::shading_universal_hlsl()));
    files_.emplace_back("nodes.hlsl", std::string(embedded::shading_nodes_hlsl()));
    for (const SourceFile& file : files_) preprocessor_.read(file);
    parse_program(preprocessor_.tokens, nullptr, program_);
}

const UnityLibrary& UnityLibrary::get() {
    static const UnityLibrary library;
    return library;
}

bool UnityLibrary::holds(const Place& place) const {
    return std::ranges::any_of(files_, [&](const SourceFile& file) { return &file == place.file; });
}

} // namespace unprefab::hlsl
