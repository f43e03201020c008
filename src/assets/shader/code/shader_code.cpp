#include "assets/shader/code/shader_code.hpp"

#include "assets/shader/code/stages.hpp"
#include "base/error.hpp"

#include <algorithm>

namespace unprefab {

ShaderCode::ShaderCode(const std::string& path, std::string_view text, hlsl::FindInclude find_include)
    : shader_(parse_shader(text)), find_include_(std::move(find_include)) {
    const auto add = [&](const CodeBlock& block) {
        if (!blocks_.contains(block.offset))
            blocks_.try_emplace(block.offset, path, std::string(text.substr(block.offset, block.length)), block.line);
    };
    std::ranges::for_each(shader_.includes, add);
    for (const ShaderPass& pass : shader_.passes) {
        std::ranges::for_each(pass.includes, add);
        if (pass.program) add(*pass.program);
    }
}

shading::Surface ShaderCode::read(const ShaderPass& pass, const ShaderVariant& variant) const {
    std::vector<const hlsl::SourceFile*> files;
    for (const std::vector<CodeBlock>* includes : {&shader_.includes, &pass.includes})
        for (const CodeBlock& block : *includes)
            if (block.is_cg == pass.program->is_cg) files.push_back(&blocks_.at(block.offset));
    files.push_back(&blocks_.at(pass.program->offset));

    const hlsl::UnityLibrary& library = hlsl::UnityLibrary::get();
    hlsl::Preprocessor preprocessor(&library.macros(), variant.keywords, find_include_);
    if (variant.is_gamma_space) preprocessor.macros.define("UNITY_COLORSPACE_GAMMA");
    for (const hlsl::SourceFile* file : files) preprocessor.declare_keywords(*file);
    for (const hlsl::SourceFile* file : files) preprocessor.read(*file);
    hlsl::Program program;
    parse_program(preprocessor.tokens, &library.program(), program);

    const PassSource source{shader_, preprocessor, program, variant.is_gamma_space, {files.back(), pass.program->line}};
    return preprocessor.pragma("surface").empty() ? read_vertex_and_fragment(source) : read_surface_shader(source);
}

} // namespace unprefab
