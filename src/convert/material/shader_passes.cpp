#include "convert/material/shader_passes.hpp"

#include "assets/shader/graph/shader_graph.hpp"
#include "assets/shader/includes.hpp"
#include "base/text.hpp"
#include "convert/material/render_state.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using SurfacePtr = std::shared_ptr<const shading::Surface>;

struct PassCache {
    OnceMap<const Asset*, ShaderCode> code;
    /// By the file, and the pass's place among its passes.
    OnceMap<std::tuple<const Asset*, size_t, ShaderVariant>, SurfacePtr> surfaces;
};

/// Whether the forward renderer draws a pass with this LightMode tag into the picture.
bool is_forward_pass(const ShaderPass& pass) {
    const auto tag = pass.tags.find("lightmode");
    if (tag == pass.tags.end()) return true;
    constexpr std::string_view others[] = {"deferred",      "gbuffer",  "universalgbuffer", "universal2d",
                                           "lightweight2d", "vertexlm", "vertexlmrgbm",     "normalsrendering"};
    return !is_side_pass(tag->second) && std::ranges::count(others, tag->second) == 0;
}

/// Higher for a pass that is more likely the surface itself.
int rank_of(const ShadingPass& pass) {
    const shading::Surface& surface = *pass.surface;
    const bool is_textured = (surface.graph[surface.color].dependencies & shading::depends::on_texture) != 0;
    int rank = 0;
    for (const bool merit :
         {pass.state.draws_color, pass.state.depth_test != DepthTest::farther, pass.state.cull != CullMode::front,
          surface.is_lit || is_textured, pass.state.blend == BlendMode::opaque, surface.is_lit})
        rank = 2 * rank + merit;
    return rank;
}

class PassFinder {
public:
    PassFinder(Context& context, const FoundShader& shader, Properties& properties)
        : context_(context), cache_(context.cache<PassCache>()), shader_(shader), properties_(properties) {
        variant_.is_gamma_space = properties.is_gamma_space();
        const Shader& declared = *shader.declaration;
        // The keywords of another shader's passes are not among its own.
        const bool borrows =
            declared.passes.empty() ||
            std::ranges::any_of(declared.passes, [](const ShaderPass& pass) { return !pass.used_pass.empty(); });
        for (const std::string_view keyword : properties.material().keywords)
            if (declared.keywords.contains(keyword) || (borrows && !shader.graph)) variant_.keywords.emplace(keyword);
        result_.is_plain_variant = variant_.keywords.empty();
    }

    ShaderPasses find() {
        attempt([&] { shader_.graph ? add_graph() : add_shader(*shader_.asset, 0); });
        if (is_past_limit_) result_.passes.clear();
        result_.main = std::ranges::max_element(result_.passes, {}, rank_of) - result_.passes.begin();
        return std::move(result_);
    }

private:
    static constexpr int deepest_reference = 4;
    static constexpr size_t most_passes = 8;

    template <class Work>
    void attempt(Work work) {
        try {
            work();
        } catch (const Error& error) {
            result_.notes.insert(error.what());
            is_past_limit_ |= error.code() == Code::limit_exceeded;
        }
    }

    void add_graph() {
        Evaluator settings(properties_, *shader_table(context_).named("Shader Graph"), shader_.name);
        ShadingPass pass{.state = render_state_of(settings)};
        // The pipeline multiplies by alpha itself.
        if (pass.state.blend == BlendMode::premultiplied) pass.state.blend = BlendMode::alpha;
        pass.surface = cache_.surfaces.get({shader_.asset, pass.state.clips, variant_}, [&] {
            shading::Surface surface = shader_.graph->read(variant_);
            if (!pass.state.clips) surface.clip = 0;
            return std::make_shared<const shading::Surface>(std::move(surface));
        });
        result_.is_plain_variant &= std::ranges::none_of(shader_.declaration->properties, [](const auto& entry) {
            return !entry.second.is_fixed && (entry.first.ends_with("_Surface") || entry.first == "_SurfaceType");
        });
        result_.passes.push_back(std::move(pass));
    }

    const ShaderCode& code_of(const Asset& file) {
        return cache_.code.get(&file, [&] {
            return ShaderCode(file.source, context_.library.contents(file).text(),
                              context_.cache<IncludeFiles>().finder(context_.library, file));
        });
    }

    /// Null for one of the table, which then stands in, or one that is absent.
    const Asset* other_shader(std::string_view name, int depth) {
        if (shader_table(context_).of_shader(name)) {
            if (result_.stand_in.empty()) result_.stand_in = name;
            return nullptr;
        }
        const Asset* file = depth < deepest_reference ? shader_file_named(context_, name) : nullptr;
        if (!file) result_.notes.insert(fmt::format("no input holds the shader {}, whose passes it uses", name));
        return file;
    }

    void add_used_pass(std::string_view path, int depth) {
        const std::string name = lower_case(file_name_of(path));
        if (is_side_pass(name) || name == "deferred" || name == "forward_delta" || ++used_passes_ > most_passes) return;
        const Asset* file = other_shader(folder_of(path), depth);
        if (!file) return;
        const ShaderCode& code = code_of(*file);
        // The pass that a surface shader generates has this name.
        for (const ShaderPass& pass : code.shader().passes)
            if (lower_case(pass.name) == name || (name == "forward" && pass.name.empty() && pass.program))
                return add_pass(*file, code, pass, depth + 1);
    }

    void add_pass(const Asset& file, const ShaderCode& code, const ShaderPass& own, int depth) {
        if (!own.used_pass.empty()) return add_used_pass(own.used_pass, depth);
        if (!is_forward_pass(own) || is_past_limit_) return;
        has_tried_ = true;
        if (result_.passes.size() == most_passes) {
            result_.notes.insert(fmt::format("passes after the first {} are left out", most_passes));
            return;
        }
        ShadingPass pass = pass_with_state(own, properties_, result_.notes);
        if (!own.program && pass.state.draws_color) fail(Code::unsupported, "a pass has no program in HLSL or Cg");
        pass.surface = !own.program ? std::make_shared<const shading::Surface>()
                                    : cache_.surfaces.get({&file, &own - code.shader().passes.data(), variant_}, [&] {
                                          return std::make_shared<const shading::Surface>(code.read(own, variant_));
                                      });
        pass.state.clips = pass.surface->clip != 0;
        for (const StateValue* value : {&own.source_blend, &own.destination_blend, &own.cull, &own.blend_operation,
                                        &own.depth_write, &own.depth_test, &own.color_mask})
            result_.is_plain_variant &= value->property.empty();
        result_.passes.push_back(std::move(pass));
    }

    /// The first SubShader that draws anything, else the fallback.
    void add_shader(const Asset& file, int depth) {
        const ShaderCode& code = code_of(file);
        size_t sub_shader = 0;
        for (const ShaderPass& pass : code.shader().passes) {
            const bool is_done =
                std::ranges::any_of(result_.passes, [](const ShadingPass& read) { return read.state.draws_color; }) ||
                !result_.stand_in.empty();
            if (std::exchange(sub_shader, pass.sub_shader) != pass.sub_shader && is_done) break;
            attempt([&] { add_pass(file, code, pass, depth); });
        }
        const bool has_failed =
            !result_.notes.empty() &&
            std::ranges::none_of(result_.passes, [](const ShadingPass& read) { return read.state.draws_color; });
        if (has_failed &&
            result_.passes.size() < static_cast<size_t>(std::ranges::count_if(code.shader().passes, is_forward_pass)))
            result_.passes.clear();
        if (!has_tried_ && result_.stand_in.empty() && !code.shader().fallback.empty())
            if (const Asset* fallback = other_shader(code.shader().fallback, depth)) add_shader(*fallback, depth + 1);
    }

    Context& context_;
    PassCache& cache_;
    const FoundShader& shader_;
    Properties& properties_;
    ShaderVariant variant_;
    ShaderPasses result_;
    size_t used_passes_ = 0;
    /// It has a pass of its own, so Unity would not turn to the fallback.
    bool has_tried_ = false;
    bool is_past_limit_ = false;
};

} // namespace

ShaderPasses read_passes(Context& context, const FoundShader& shader, Properties& properties) {
    return PassFinder(context, shader, properties).find();
}

} // namespace unprefab
