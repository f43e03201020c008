#include "assets/shader/shader.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace unprefab {
namespace {

using Tokens = std::span<const std::string_view>;

// In lower case, indexed by their numbers.
constexpr std::array<std::string_view, 11> blend_modes{"zero",
                                                       "one",
                                                       "dstcolor",
                                                       "srccolor",
                                                       "oneminusdstcolor",
                                                       "srcalpha",
                                                       "oneminussrccolor",
                                                       "dstalpha",
                                                       "oneminusdstalpha",
                                                       "srcalphasaturate",
                                                       "oneminussrcalpha"};
constexpr std::array<std::string_view, 3> cull_modes{"off", "front", "back"};
constexpr std::array<std::string_view, 3> blend_operations{"add", "sub", "revsub"};
constexpr std::array<std::string_view, 9> comparisons{"off",     "never",    "less",   "equal", "lequal",
                                                      "greater", "notequal", "gequal", "always"};

/// Words that only a lit program has.
constexpr std::array<std::string_view, 7> lighting_words{
    "_WorldSpaceLightPos0",        "_LightColor0",     "GetMainLight", "UniversalFragmentPBR", "ShadeSH9",
    "UniversalFragmentBlinnPhong", "ShadeVertexLights"};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word_letter(char c) {
    return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

size_t token_length(std::string_view rest) {
    if (rest[0] == '"') return std::min(rest.find('"', 1), rest.size() - 1) + 1;
    const bool is_number = is_digit(rest[0]) || ((rest[0] == '-' || rest[0] == '.') && rest.size() > 1 &&
                                                 (is_digit(rest[1]) || rest[1] == '.'));
    size_t length = 1;
    if (is_number || is_word_letter(rest[0]))
        while (length < rest.size() && (is_word_letter(rest[length]) || (is_number && rest[length] == '.'))) ++length;
    return length;
}

/// Words, numbers, strings with their quotes, and single signs.
std::vector<std::string_view> tokens_of(std::string_view rest) {
    const auto skip_past = [&](std::string_view end) {
        const size_t at = rest.find(end, 2);
        rest.remove_prefix(at == std::string_view::npos ? rest.size() : at + end.size());
    };
    std::vector<std::string_view> tokens;
    while (!rest.empty()) {
        if (rest.starts_with("//")) {
            skip_past("\n");
        } else if (rest.starts_with("/*")) {
            skip_past("*/");
        } else {
            const size_t length = token_length(rest);
            if (rest[0] > ' ' && rest[0] <= '~') tokens.push_back(rest.substr(0, length));
            rest.remove_prefix(length);
        }
    }
    return tokens;
}

std::string_view unquoted(std::string_view token) {
    return token.size() >= 2 && token[0] == '"' ? token.substr(1, token.size() - 2) : token;
}

/// The state of a Category, SubShader or Pass.
struct Scope : ShaderPass {
    bool is_lit = false;
    bool clips = false;
};

class Parser {
public:
    Parser(std::string_view text, Tokens tokens) : text_(text), tokens_(tokens) {}

    Shader parse() {
        while (!at_end() && !accept("shader")) next();
        if (!peek().starts_with('"')) fail(Code::damaged, "the file does not start with Shader \"name\"");
        shader_.name = unquoted(next());
        next();
        read_block({}, 0);
        const auto is_inward = [](const Scope& pass) { return pass.cull.number == Shader::cull_front; };
        // An outline's pass may come first.
        std::ranges::stable_partition(passes_, std::not_fn(is_inward));
        std::ranges::stable_partition(passes_, [](const Scope& pass) {
            return pass.color_mask.number != 0 || !pass.color_mask.property.empty();
        });
        if (!passes_.empty()) adopt(passes_.front());
        return std::move(shader_);
    }

private:
    bool at_end() const { return position_ >= tokens_.size(); }
    std::string_view peek(size_t ahead = 0) const {
        return position_ + ahead < tokens_.size() ? tokens_[position_ + ahead] : std::string_view();
    }
    std::string_view next() { return at_end() ? std::string_view() : tokens_[position_++]; }
    bool accept(std::string_view word) {
        const bool matches = equal_ignoring_case(peek(), word);
        position_ += matches;
        return matches;
    }
    float next_number() { return static_cast<float>(parse_real(next()).value_or(0)); }

    void adopt(Scope& pass) {
        const std::string& light_mode = pass.tags["lightmode"];
        shader_.is_lit = pass.is_lit || mentions_lighting_ || light_mode.starts_with("forward");
        shader_.has_pass = true;
        static_cast<PassState&>(shader_) = pass;
        shader_.clips = pass.clips;
    }

    void read_block(Scope scope, int depth, bool is_pass = false) {
        if (depth > limits::nesting) fail(Code::limit_exceeded, "blocks nest deeper than {} levels", limits::nesting);
        while (!at_end() && !accept("}")) {
            const std::string word = lower_case(next());
            if (word == "{" || ((word == "pass" || word == "subshader") && accept("{"))) {
                // Later SubShaders are for weaker hardware.
                const size_t known = passes_.size();
                Scope inner = scope;
                if (word == "subshader") inner.sub_shader = ++sub_shaders_;
                read_block(std::move(inner), depth + 1, word == "pass");
                if (word == "subshader" && known > 0) passes_.resize(known);
            } else {
                read_statement(word, scope, is_pass);
            }
        }
        if (is_pass) list(scope);
        if (is_pass && !is_side_pass(scope.tags["lightmode"])) passes_.push_back(scope);
    }

    void list(const ShaderPass& pass) {
        constexpr size_t most_passes = 256;
        if (shader_.passes.size() < most_passes) shader_.passes.push_back(pass);
    }

    /// What names a pass or a texture, or another shader.
    void read_reference(const std::string& word, Scope& scope) {
        if (word == "name" && peek().starts_with('"')) {
            scope.name = unquoted(next());
        } else if (word == "fallback" && peek().starts_with('"')) {
            shader_.fallback = unquoted(next());
        } else if (word == "usepass") {
            list({.used_pass = std::string(unquoted(next())), .sub_shader = scope.sub_shader});
        } else if (word == "grabpass" && peek() == "{") {
            shader_.grabbed_textures.emplace(peek(1).starts_with('"') ? unquoted(peek(1)) : "_GrabTexture");
        }
    }

    void read_code(const std::string& word, Scope& scope, bool is_in_pass) {
        const std::string_view opening = tokens_[position_ - 1];
        const auto start = static_cast<size_t>(opening.data() - text_.data()) + opening.size();
        line_ += static_cast<uint32_t>(std::ranges::count(text_.substr(line_offset_, start - line_offset_), '\n'));
        line_offset_ = start;
        Scope pass = read_program(scope);
        if (word.starts_with("glsl")) return;
        const auto end = std::max(start, static_cast<size_t>(tokens_[position_ - 1].data() - text_.data()));
        const CodeBlock block{start, end - start, line_, word.starts_with("cg")};
        constexpr size_t most_includes = 64;
        if (word.ends_with("include")) {
            std::vector<CodeBlock>& includes = scope.sub_shader == 0 ? shader_.includes : scope.includes;
            if (includes.size() < most_includes) includes.push_back(block);
        } else if (is_in_pass) {
            scope.program = block;
        } else {
            pass.program = block;
            list(pass);
        }
    }

    void read_statement(const std::string& word, Scope& scope, bool is_in_pass) {
        if (word == "properties" && accept("{")) {
            while (!at_end() && !accept("}")) read_property();
        } else if (word == "tags" && accept("{")) {
            while (!at_end() && !accept("}"))
                if (const auto key = next(); accept("="))
                    scope.tags[lower_case(unquoted(key))] = lower_case(unquoted(next()));
        } else if (word == "blend") {
            read_blend(scope);
        } else if (word == "cull") {
            scope.cull = read_state(cull_modes);
        } else if (word == "colormask") {
            if (peek() == "[")
                scope.color_mask = read_state({});
            else if (peek(1).empty() || !is_digit(peek(1)[0]))
                scope.color_mask = {accept("0") || accept("a") || accept("off") ? 0 : Shader::all_channels};
        } else if (word == "zwrite") {
            scope.depth_write =
                peek() == "[" ? read_state({}) : StateValue{accept("off") || accept("false") ? 0.0F : 1.0F};
        } else if (word == "ztest") {
            scope.depth_test = read_state(comparisons);
        } else if (word == "blendop") {
            scope.blend_operation = read_state(blend_operations);
        } else if (word == "alphatest" || word == "alphatomask") {
            scope.clips |= peek() != "[" && !accept("off");
        } else if (word == "lighting") {
            scope.is_lit = accept("on");
        } else if (word == "colormaterial" || (word == "bind" && accept("\"color\""))) {
            shader_.reads_vertex_colors = true;
        } else if (word.ends_with("program") || word.ends_with("include")) {
            if (word.starts_with("cg") || word.starts_with("hlsl") || word.starts_with("glsl"))
                read_code(word, scope, is_in_pass);
        } else {
            scope.uses_stencil |= word == "stencil";
            read_reference(word, scope);
        }
    }

    StateValue read_state(Tokens names) {
        if (accept("[")) {
            StateValue value{0, std::string(next())};
            accept("]");
            return value;
        }
        const auto found = std::ranges::find(names, lower_case(next()));
        return {found == names.end() ? 0 : static_cast<float>(found - names.begin())};
    }

    void read_blend(Scope& scope) {
        // A leading number names a render target.
        if (const auto target = parse_integer(peek()); target && !accept("0")) return;
        const bool is_off = accept("off");
        scope.source_blend = is_off ? StateValue{Shader::blend_one} : read_state(blend_modes);
        scope.destination_blend = is_off ? StateValue{Shader::blend_zero} : read_state(blend_modes);
    }

    /// `[HDR] _Name ("Label", Type) = default`
    void read_property() {
        ShaderProperty property;
        while (accept("["))
            while (!at_end() && !accept("]")) {
                const std::string attribute = lower_case(next());
                property.is_hdr |= attribute == "hdr";
                property.is_gamma |= attribute == "gamma";
            }
        const std::string_view name = next();
        if (!accept("(")) return;
        property.label = unquoted(next());
        accept(",");
        const std::string type = lower_case(next());
        property.is_flat = type == "any" || type == "rect" || type == "2d";
        if (type == "range" && accept("(")) {
            const float lowest = next_number();
            if (accept(",")) property.range = Vec2(lowest, next_number());
        }
        while (!at_end() && !accept("=")) next();
        if (accept("(")) {
            property.kind = type == "color" ? ShaderProperty::Kind::color : ShaderProperty::Kind::vector;
            for (int i = 0; !at_end() && !accept(")"); accept(",")) property.value[std::min(i++, 3)] = next_number();
        } else if (peek().starts_with('"')) {
            property.kind = ShaderProperty::Kind::texture;
            property.value = default_texture_color(unquoted(next()));
            if (accept("{"))
                while (!at_end() && !accept("}")) next();
        } else {
            property.value.x = next_number();
        }
        shader_.properties.emplace(name, std::move(property));
    }

    bool line_goes_on() const {
        return !at_end() && std::count(&tokens_[position_ - 1].front(), &peek().front(), '\n') == 0;
    }

    /// The options of `#pragma surface`, which stand on its line.
    void read_surface_options(Scope& pass) {
        pass.is_lit = true;
        while (line_goes_on()) {
            const std::string_view option = next();
            if (option == "alphatest") pass.clips = true;
            if (option == "alpha" || option == "decal") {
                pass.source_blend = {Shader::blend_source_alpha};
                pass.depth_write = {0};
                pass.destination_blend = {option == "decal" && peek(1) == "add" ? Shader::blend_one
                                                                                : Shader::blend_one_minus_source_alpha};
            }
        }
    }

    /// Returns the scope as the options of a surface shader change it.
    Scope read_program(Scope& scope) {
        std::set<std::string_view> color_inputs;
        bool is_surface = false;
        int open_conditions = 0;
        Scope pass = scope;
        std::string_view before;
        while (!at_end() && !accept("endcg") && !accept("endhlsl") && !accept("endglsl")) {
            const std::string_view token = next();
            if (before == "#" && token.starts_with("if")) ++open_conditions;
            if (before == "#" && token == "endif") --open_conditions;
            if (token == "clip" && peek() == "(" && open_conditions == 0) pass.clips = true;
            if (token == "_EMISSION") shader_.has_emission_keyword = true;
            mentions_lighting_ |= std::ranges::count(lighting_words, token) > 0;
            if (token == "appdata_full") color_inputs.insert("color");
            // After a bracket, the same semantic marks a function's result.
            if (token == ":" && before != ")" && (accept("color") || accept("color0"))) color_inputs.insert(before);
            const bool is_read = before == "." && color_inputs.contains(token) && peek() != "=";
            shader_.reads_vertex_colors |= is_read;
            if (before == "pragma" && token == "surface") {
                is_surface = true;
                read_surface_options(pass);
            }
            if (before == "pragma" && (token.starts_with("multi_compile") || token.starts_with("shader_feature")))
                while (line_goes_on()) shader_.keywords.emplace(next());
            before = token;
        }
        if (is_surface)
            passes_.push_back(pass);
        else
            scope.clips = pass.clips;
        shader_.has_emission_keyword |= shader_.keywords.contains("_EMISSION");
        return pass;
    }

    std::string_view text_;
    Tokens tokens_;
    /// The line that holds that offset of the text.
    uint32_t line_ = 1;
    size_t line_offset_ = 0;
    size_t sub_shaders_ = 0;
    size_t position_ = 0;
    Shader shader_;
    std::vector<Scope> passes_;
    bool mentions_lighting_ = false;
};

} // namespace

Shader parse_shader(std::string_view text) {
    const std::vector<std::string_view> tokens = tokens_of(text);
    return Parser(text, tokens).parse();
}

} // namespace unprefab
