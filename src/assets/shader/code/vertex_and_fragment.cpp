#include "assets/shader/code/stages.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using hlsl::Operand;
using hlsl::Variable;

/// What one stage hands to the next.
class Varyings {
public:
    void add(const Variable& variable, const Operand& value) {
        if (!value.fields) all_.push_back({variable.name, semantic_of(variable), value});
        for (size_t i = 0; value.fields && i < value.size(); ++i) add((*value.fields)[i], value[i]);
    }

    /// By its semantic, since the next stage may have a struct of its own.
    std::optional<Operand> find(const Variable& variable) const {
        const std::string semantic = semantic_of(variable);
        for (const Entry& entry : all_)
            if (entry.name == variable.name && entry.semantic == semantic) return entry.value;
        return semantic.empty() ? std::nullopt : find(semantic);
    }

    std::optional<Operand> find(std::string_view semantic) const {
        const auto found = std::ranges::find(all_, semantic, &Entry::semantic);
        return found == all_.end() ? std::nullopt : std::optional(found->value);
    }

private:
    struct Entry {
        std::string_view name;
        std::string semantic;
        Operand value;
    };

    std::vector<Entry> all_;
};

Varyings run_stage(PassRunner& runner, const hlsl::Function& function, const PassRunner::ValueOf& value_of) {
    std::vector<Operand> arguments;
    arguments.reserve(function.parameters.size());
    for (const Variable& parameter : function.parameters) arguments.push_back(runner.filled(parameter, value_of));
    Varyings results;
    results.add(function.signature, runner.call(function, arguments));
    for (size_t i = 0; i < arguments.size(); ++i)
        if (function.parameters[i].is_out) results.add(function.parameters[i], arguments[i]);
    return results;
}

/// Undoes the projection, to find where in the object's space the vertex goes.
void read_placement(PassRunner& runner, const Operand& clip_position) {
    using shading::Space;
    hlsl::Algebra& algebra = runner.algebra;
    const shading::NodeId placed = algebra.resized(algebra.numbers_of(clip_position), 4);
    const shading::Node node = algebra[placed];
    if (node.op == shading::Op::transform) {
        const shading::NodeId world = algebra.transform(Space::view_to_world, node.arguments[0]);
        const shading::NodeId position = algebra.resized(algebra.transform(Space::world_to_object, world), 3);
        if (position != algebra.input(shading::Input::position)) runner.surface.position = position;
    } else if (algebra.depends_on(placed, shading::depends::on_view) &&
               !algebra.depends_on(placed, shading::depends::on_unknown)) {
        runner.surface.clip_position = placed;
    } else {
        runner.omit("where it puts its vertices is not followed");
    }
}

} // namespace

shading::Surface read_vertex_and_fragment(const PassSource& source) {
    PassRunner runner(source);
    const auto function_of = [&](std::string_view stage) {
        const std::vector<std::string_view> words = source.preprocessor.pragma(stage);
        return words.empty() ? std::string_view() : words[0];
    };
    const hlsl::Function& fragment = runner.entry_point(function_of("fragment"));
    Varyings varyings = run_stage(runner, runner.entry_point(function_of("vertex")),
                                  [&](const Variable& variable) { return runner.mesh_attribute(variable); });
    const auto passed_on = [&](const Variable& variable) { return varyings.find(variable); };

    // These stages get the one vertex for each of their corners.
    if (const hlsl::Function* domain = runner.find_function(function_of("domain"))) {
        varyings = run_stage(runner, *domain, [&](const Variable& variable) {
            return semantic_of(variable) == "domainlocation" ? Operand(runner.algebra.constant({1, 0, 0, 0}, 3))
                                                             : passed_on(variable);
        });
        runner.omit("tessellation is left out");
    }
    if (const hlsl::Function* geometry = runner.find_function(function_of("geometry"))) {
        run_stage(runner, *geometry, passed_on);
        if (runner.emitted_vertex) (varyings = {}).add({}, *runner.emitted_vertex);
        runner.omit("the shapes that its geometry stage makes are left out");
    } else if (const std::optional<Operand> position = varyings.find("position")) {
        read_placement(runner, *position);
    }

    const Varyings results = run_stage(runner, fragment, [&](const Variable& variable) {
        const std::optional<Operand> own = runner.fragment_attribute(variable);
        return own ? own : passed_on(variable);
    });
    std::optional<Operand> color = results.find("target");
    if (!color) color = results.find("color");
    if (!color) color = runner.algebra.not_understood("its fragment function gives no colour");
    if (results.find("depth")) runner.omit("the depth that it writes is left out");
    return runner.finish(runner.algebra.numbers_of(*color));
}

} // namespace unprefab
