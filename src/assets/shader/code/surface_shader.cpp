// `#pragma surface`: what Unity's generated code does around the author's functions.
#include "assets/shader/code/stages.hpp"
#include "base/error.hpp"

#include <algorithm>

namespace unprefab {
namespace {

class SurfaceShaderReader {
public:
    /// A shader that sets the normal gets its directions in tangent space.
    SurfaceShaderReader(const PassSource& source, bool sets_normal)
        : source_(source), runner_(source), algebra_(runner_.algebra), options_(source.preprocessor.pragma("surface")),
          sets_normal_(sets_normal) {}

    /// Nothing if it turns out to set the normal.
    std::optional<shading::Surface> read() {
        const hlsl::Function& function = runner_.entry_point(options_[0]);
        if (function.parameters.size() != 2 || options_.size() < 2)
            fail(Code::damaged, "{}: the surface function lacks its two parameters, or its lighting model",
                 source_.place.text());
        run_vertex_function();
        const Operand input =
            runner_.filled(function.parameters[0], [&](const hlsl::Variable& field) { return input_field(field); });
        const Operand flat = sets_normal_ ? Operand(algebra_.constant({0, 0, 1, 0}, 3)) : frame_[2];
        Operand output = algebra_.with_member(runner_.zero_of(function.parameters[1]), "Normal", flat);
        std::array arguments{input, algebra_.with_member(output, "Occlusion", Operand(algebra_.number(1)))};
        runner_.call(function, arguments);
        output = arguments[1];

        if (const Operand* normal = output.field("Normal"); normal && normal->node != flat.node) {
            if (!sets_normal_) return std::nullopt;
            runner_.surface.normal = algebra_.resized(algebra_.numbers_of(*normal), 3);
        }
        if (sets_normal_) output = algebra_.with_member(output, "Normal", frame_[2]);
        if (const std::string_view cutoff = option("alphatest"); !cutoff.empty())
            runner_.call("clip", {algebra_.binary("-", algebra_.member(output, "Alpha"), runner_.global(cutoff))});
        if (!option("tessellate").empty()) runner_.omit("tessellation is left out");
        return runner_.finish(final_color(input, output));
    }

private:
    using Operand = hlsl::Operand;

    /// The value of one such as `vertex:vert`.
    std::string_view option(std::string_view name) const {
        for (size_t i = 2; i + 2 < options_.size(); ++i)
            if (options_[i] == name && options_[i + 1] == ":") return options_[i + 2];
        return {};
    }

    /// As the vertex function has left it.
    Operand attribute(std::string_view semantic) {
        const hlsl::Variable wanted{.semantic = semantic};
        for (size_t i = 0; vertex_.fields && i < vertex_.size(); ++i)
            if (semantic_of((*vertex_.fields)[i]) == semantic) return vertex_[i];
        return *runner_.mesh_attribute(wanted);
    }

    void run_vertex_function() {
        if (const std::string_view name = option("vertex"); !name.empty()) {
            const hlsl::Function* function = runner_.find_function(name);
            if (function && !function->parameters.empty()) {
                std::vector<Operand> arguments;
                arguments.reserve(function->parameters.size());
                for (const hlsl::Variable& parameter : function->parameters)
                    arguments.push_back(runner_.filled(
                        parameter, [&](const hlsl::Variable& field) { return runner_.mesh_attribute(field); }));
                runner_.call(*function, arguments);
                vertex_ = arguments[0];
                if (arguments.size() > 1) custom_input_ = arguments[1];
            } else {
                runner_.omit(fmt::format("the function {} is not known", name));
            }
        }
        const auto moved = [&](std::string_view semantic, shading::Input input) {
            const shading::NodeId value = algebra_.resized(algebra_.numbers_of(attribute(semantic)), 3);
            return value == algebra_.input(input) ? 0 : value;
        };
        runner_.surface.position = moved("position", shading::Input::position);
        runner_.surface.vertex_normal = moved("normal", shading::Input::normal);
        frame_ = runner_.call("__tangent_frame", {attribute("normal"), attribute("tangent")});
        position_ = runner_.call("__world_point", {attribute("position")});
        view_ = runner_.call("GetWorldSpaceNormalizeViewDir", {position_});
    }

    /// Such as `uv2_MainTex`: the second UV set, with that texture's tiling.
    std::optional<Operand> uv_field(std::string_view name) {
        constexpr std::string_view semantics[] = {"texcoord", "texcoord1", "texcoord2", "texcoord3"};
        if (!name.starts_with("uv")) return std::nullopt;
        const int set = name.size() > 2 && name[2] >= '2' && name[2] <= '4' ? name[2] - '1' : 0;
        const auto texture = source_.shader.properties.find(name.substr(set == 0 ? 2 : 3));
        if (texture == source_.shader.properties.end())
            return custom_input_.field(name) && !name.starts_with("uv_") ? std::nullopt
                                                                         : std::optional(attribute(semantics[set]));
        const Operand tiled =
            runner_.call("__transformed_uv", {Operand::texture(texture->first), attribute(semantics[set])});
        return Operand(algebra_.compose({tiled.node, algebra_.constant({0, 1, 0, 0}, 2)}));
    }

    std::optional<Operand> input_field(const hlsl::Variable& field) {
        if (std::optional<Operand> uv = uv_field(field.name)) return uv;
        if (field.name == "worldPos") return position_;
        if (field.name == "worldNormal") return frame_[2];
        if (field.name == "worldRefl") {
            const Operand ray = algebra_.prefix("-", view_);
            return sets_normal_ ? ray : runner_.call("reflect", {ray, frame_[2]});
        }
        if (field.name == "viewDir") return sets_normal_ ? algebra_.product(frame_, view_) : view_;
        if (field.name == "screenPos") return runner_.global("__screen_point");
        if (semantic_of(field) == "color") return attribute("color");
        if (std::optional<Operand> own = runner_.fragment_attribute(field)) return own;
        const Operand* custom = custom_input_.field(field.name);
        return custom ? std::optional(*custom) : std::nullopt;
    }

    /// Lighting functions come in several forms, told by the types of their parameters.
    Operand call_lighting(const hlsl::Function& function, Operand& output) {
        const bool has_illumination = std::ranges::any_of(
            function.parameters, [](const hlsl::Variable& parameter) { return parameter.type.name == "UnityGI"; });
        std::vector<Operand> arguments{output};
        for (size_t i = 1; i < function.parameters.size(); ++i) {
            const hlsl::Type& type = function.parameters[i].type;
            arguments.push_back(type.name == "UnityGI"        ? runner_.global("__illumination")
                                : type.name == "UnityGIInput" ? runner_.call("__illumination_input", {position_, view_})
                                : type.columns == 1           ? runner_.global("__shadow")
                                : i == 1 && !has_illumination ? runner_.global("__light_direction")
                                                              : view_);
        }
        Operand result = runner_.call(function, arguments);
        output = arguments[0];
        return result;
    }

    const hlsl::Function* lighting_function(const std::string& name) const {
        for (const hlsl::Program* program : {&source_.program, &hlsl::UnityLibrary::get().program()})
            if (const auto found = program->functions.find(name); found != program->functions.end())
                return &found->second.front();
        return nullptr;
    }

    shading::NodeId final_color(const Operand& input, Operand output) {
        const std::string name = fmt::format("Lighting{}", options_[1]);
        const hlsl::Function* lighting = lighting_function(name);
        if (!lighting) runner_.omit(fmt::format("the function {} is not known", name));
        if (const hlsl::Function* preparation = runner_.find_function(name + "_GI"))
            call_lighting(*preparation, output);
        runner_.surface.has_highlights = options_[1] == "Standard" || options_[1] == "StandardSpecular";
        const Operand lit = lighting
                                ? call_lighting(*lighting, output)
                                : algebra_.binary("*", algebra_.member(output, "Albedo"), runner_.global("__light"));
        Operand color(algebra_.resized(algebra_.numbers_of(lit), 4));
        if (const Operand* emission = output.field("Emission"))
            color = algebra_.with_member(color, "rgb", algebra_.binary("+", algebra_.member(color, "rgb"), *emission));
        if (const hlsl::Function* modifier = runner_.find_function(option("finalcolor"))) {
            std::array arguments{input, output, color};
            runner_.call(*modifier, arguments);
            color = arguments[2];
        }
        constexpr std::string_view keeping_alpha[] = {"alpha", "keepalpha", "decal"};
        if (std::ranges::find_first_of(options_, keeping_alpha) == options_.end())
            color = algebra_.with_member(color, "a", Operand(algebra_.number(1)));
        return algebra_.numbers_of(color);
    }

    const PassSource& source_;
    PassRunner runner_;
    hlsl::Algebra& algebra_;
    std::vector<std::string_view> options_;
    bool sets_normal_;
    /// What the vertex function made of its two parameters.
    Operand vertex_;
    Operand custom_input_;
    // In the world. The frame's rows are the tangent, the bitangent and the normal.
    Operand frame_;
    Operand position_;
    Operand view_;
};

} // namespace

shading::Surface read_surface_shader(const PassSource& source) {
    std::optional<shading::Surface> surface = SurfaceShaderReader(source, false).read();
    return surface ? std::move(*surface) : *SurfaceShaderReader(source, true).read();
}

} // namespace unprefab
