#pragma once

#include "assets/shader/hlsl/library.hpp"
#include "assets/shader/hlsl/operand.hpp"
#include "assets/shader/shader.hpp"

namespace unprefab::hlsl {

/// Runs HLSL with nodes of a graph for its numbers. Both sides of a branch are run and then merged, and loops are
/// unrolled. What it cannot follow becomes an unknown value. All may throw Error, past the limits.
class Interpreter {
public:
    /// What the code has handed to one of Unity's lighting functions.
    struct LitSurface {
        NodeId metallic = 0;
        NodeId specular = 0;
        NodeId smoothness = 0;
        NodeId occlusion = 0;
    };

    /// `program` may grow between calls. All three must outlive this.
    Interpreter(const Shader& shader, const Program& program, const Macros& macros, bool is_gamma_space);

    /// The program's, else the library's; null if there is none.
    const Function* find_function(std::string_view name) const;
    /// `arguments` take the values of its `out` parameters.
    Operand call(const Function& function, std::span<Operand> arguments);
    /// One of the library's functions, or an intrinsic.
    Operand call(std::string_view name, std::vector<Operand> arguments);
    /// Zero, in the variable's type.
    Operand zero_of(const Variable& variable);
    /// A property, or a variable outside of functions.
    Operand global(std::string_view name);
    void omit(std::string what);
    /// Negative where the code that has run discards the fragment; 0 if it never does.
    NodeId clip() const { return state_.clip; }

    Algebra algebra;
    std::vector<shading::Note> omissions;
    std::optional<LitSurface> lit_surface;
    /// The program's own code has held something against the light.
    bool lights_itself = false;
    /// The first normal that was held against the light.
    NodeId lit_normal = 0;
    /// The first vertex that a geometry stage put out.
    std::optional<Operand> emitted_vertex;

private:
    struct Local {
        std::string_view name;
        Operand value;
        /// It takes the type of whatever it is given.
        bool is_generic = false;
        bool is_out = false;
        bool is_set = true;
    };

    /// All that a branch can change.
    struct State {
        std::vector<Local> locals;
        std::map<std::string_view, Operand> changed_globals;
        Operand result;
        NodeId clip = 0;
        /// Whether the function, the loop and the round have been left.
        std::array<NodeId, 3> has_left{};
    };
    enum Exit : uint8_t { function_exit, loop_exit, round_exit };
    /// States in which the code has stopped, each with the condition for that.
    using Stops = std::vector<std::pair<NodeId, State>>;

    class Depth;

    // statements.cpp
    void execute(const Statement& statement);
    void run(std::span<const Statement> statements);
    void declare(const Variable& variable);
    void branch(const Statement& statement);
    void loop(const Statement& statement);
    void choice(const Statement& statement);
    NodeId condition_of(const Expression& expression);
    bool stop_if(NodeId condition, Stops& stops);
    bool goes_on(Stops& stops);
    void settle(Stops& stops);
    void merge(NodeId condition, const State& if_true);
    void clip_at(NodeId value);

    // expressions.cpp
    Operand evaluate(const Expression& expression);
    Operand read(std::string_view name);
    Operand initial_global(std::string_view name);
    std::optional<Operand> property(std::string_view name);
    Operand initial_value(const Variable& variable);
    Operand convert(const Expression& expression);
    Operand assign(const Expression& expression);
    void store(const Expression& target, const Operand& value);
    Local* find_local(std::string_view name);
    Operand zero_of(const Type& type);

    // calls.cpp
    Operand evaluate_call(const Expression& expression);
    const Function* best_overload(std::string_view name, std::span<const Operand> arguments) const;
    int misfit(const Function& function, std::span<const Operand> arguments) const;
    Operand method(std::string_view name, std::span<const Operand> arguments);

    // intrinsics.cpp
    std::optional<Operand> intrinsic(std::string_view name, std::span<const Operand> arguments);
    std::optional<Operand> library_hook(std::string_view name, std::span<const Operand> arguments);
    NodeId dot_under_neutral_light(NodeId a, NodeId b);
    NodeId sample(const Operand& texture, NodeId uv, NodeId level);
    NodeId all_channels(Op op, NodeId vector);

    const Shader& shader_;
    const Program& program_;
    const Macros& macros_;
    const UnityLibrary& library_;
    bool is_gamma_space_;
    State state_;
    std::map<std::string_view, Operand> initial_globals_;
    /// The function that runs is the library's, so it sees the library's names first.
    bool is_in_library_ = false;
    int depth_ = 0;
};

/// Counts a level of recursion while it lives.
class Interpreter::Depth {
public:
    static constexpr int deepest = 256;

    explicit Depth(Interpreter& interpreter);
    Depth(const Depth&) = delete;
    Depth& operator=(const Depth&) = delete;
    ~Depth() { --depth_; }

private:
    int& depth_;
};

} // namespace unprefab::hlsl
