#pragma once

#include "assets/hierarchy.hpp"
#include "assets/roots.hpp"
#include "convert/context.hpp"
#include "scene/scene.hpp"

#include <set>

namespace unprefab {

struct Player;
struct Timeline;

/// One root on its way to a Scene, as the converters of its components see it. Node i stands for GameObject i, and
/// helper nodes follow. The hierarchy is in Unity's space; all that goes into the scene passes through `mirror`.
class SceneBuilder {
public:
    /// The parts of a terrain's trees have no ids.
    enum class Ids { none, assigned };
    SceneBuilder(Context& context, const Root& root, const Hierarchy& hierarchy, Ids ids = Ids::none);
    ~SceneBuilder();

    Context& context;
    const Root& root;
    const Hierarchy& hierarchy;
    const Mirror& mirror;
    Scene scene;
    /// Renderers and lights that a clip enables or disables. They are converted even when disabled.
    std::set<const Component*> switched;
    /// The objects that play clips.
    std::vector<Player> players;
    std::vector<Timeline> timelines;

    /// It and all above it are active. A prefab's root always is.
    bool is_active(ObjectIndex object) const { return states_[object].is_active; }
    /// Its components are to be converted, since it is active or is kept hidden.
    bool is_converted(ObjectIndex object) const { return states_[object].is_converted; }
    /// The component is enabled, or is to be written all the same. One that is not gets its report line.
    bool is_wanted(const Component& component) const;
    /// Converts an inactive object and its active descendants after all, hidden. Call it before components are.
    void keep_hidden(ObjectIndex object);
    /// Writes the node and its ancestors, whether or not they are active: for a bone.
    void keep_node(ObjectIndex object);

    /// From the object's space to the output's top, still left-handed.
    const Mat4& world(ObjectIndex object) const { return states_[object].world; }

    /// Brings `world` up to date once the nodes of objects have been moved.
    void update_worlds();

    /// A new leaf node. It invalidates references into scene.nodes.
    NodeIndex add_helper(NodeIndex parent, std::string_view name);
    /// One that stands for a component, named after its object: "Door audio".
    NodeIndex add_helper(const Component& component, std::string_view suffix);

    /// Report lines about an object, with its id, or about the root as a whole for no_object.
    void report(Level level, Code code, ObjectIndex object, std::string message) const;
    void warn(Code code, ObjectIndex object, std::string message) const;
    void inform(Code code, ObjectIndex object, std::string message) const;

    /// Runs `work`. An Error from it becomes a warning about the object, and the result is false.
    template <class Work>
    bool attempt(ObjectIndex object, Work&& work) const {
        try {
            work();
            return true;
        } catch (const Error& error) {
            context.report.add(Level::warning, error, {root.source, hierarchy.path(object), id_text(object)});
            return false;
        }
    }

private:
    struct State {
        Mat4 world{1};
        bool is_active = false;
        bool is_converted = false;
        bool is_repaired = false;
    };

    void add_node(ObjectIndex index);
    void mark_converted(ObjectIndex object);
    /// Empty for an object that has no id, such as a part of a tree on a terrain.
    std::string id_text(ObjectIndex object) const;

    std::vector<State> states_;
};

} // namespace unprefab
