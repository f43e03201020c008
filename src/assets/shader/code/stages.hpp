#pragma once

#include "assets/shader/hlsl/interpreter.hpp"

namespace unprefab {

/// One variant of a pass, parsed.
struct PassSource {
    const Shader& shader;
    const hlsl::Preprocessor& preprocessor;
    const hlsl::Program& program;
    bool is_gamma_space;
    /// Where its program starts.
    hlsl::Place place;
};

// Both throw Error.
shading::Surface read_vertex_and_fragment(const PassSource& source);
shading::Surface read_surface_shader(const PassSource& source);

/// Plays the graphics card's part: calls the functions of a pass, and makes a surface of what they give.
class PassRunner : public hlsl::Interpreter {
public:
    /// Nothing for a variable that it has no value for.
    using ValueOf = std::function<std::optional<hlsl::Operand>(const hlsl::Variable&)>;

    explicit PassRunner(const PassSource& source);

    /// Throws Error if there is none.
    const hlsl::Function& entry_point(std::string_view name) const;
    /// A value for a parameter, or for each field in it.
    hlsl::Operand filled(const hlsl::Variable& parameter, const ValueOf& value_of);
    /// By the variable's semantic: what the mesh gives a vertex function, and what the card gives a fragment function.
    std::optional<hlsl::Operand> mesh_attribute(const hlsl::Variable& variable);
    std::optional<hlsl::Operand> fragment_attribute(const hlsl::Variable& variable);

    /// `color` is what the pass draws, with its alpha. If light went into it, the base colour and emission are
    /// recovered from it. The runner is then used up.
    shading::Surface finish(shading::NodeId color);

    /// What `finish` leaves as it is, but for the light.
    shading::Surface surface;

private:
    hlsl::Operand filled(const hlsl::Variable& variable, const hlsl::Operand& zero, const ValueOf& value_of);

    hlsl::Place start_;
};

/// In lower case, and without a last 0 or a first SV_.
std::string semantic_of(const hlsl::Variable& variable);

} // namespace unprefab
