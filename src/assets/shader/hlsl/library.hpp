#pragma once

#include "assets/shader/hlsl/preprocessor.hpp"
#include "assets/shader/hlsl/syntax.hpp"

namespace unprefab::hlsl {

/// What stands in for Unity's include files, and the rules of Shader Graph's nodes: the files of data/shading/.
class UnityLibrary {
public:
    static const UnityLibrary& get();

    const Macros& macros() const { return preprocessor_.macros; }
    const Program& program() const { return program_; }
    bool holds(const Place& place) const;

private:
    UnityLibrary();

    std::deque<SourceFile> files_;
    Preprocessor preprocessor_;
    Program program_;
};

} // namespace unprefab::hlsl
