#pragma once

#include "assets/animation/controller.hpp"

#include <map>

namespace unprefab {

/// What the readers of both forms of a controller share.
class ControllerReader {
public:
    ControllerReader(const Library& library, const Object& object)
        : library_(library), object_(object), controller_{{std::string(object.name())}} {}

protected:
    /// Its index in the controller's clips.
    size_t add_clip(ObjectKey key);
    std::optional<ObjectKey> follow(const Asset& from, Value reference) const;
    /// Counts a motion, state or transition. Throws Error when they nest or repeat as only a cycle makes them.
    void spend(int depth);

    /// The timing, whose fields are the same in both forms.
    static Controller::Transition transition_of(Value fields, std::string from, std::string to);
    /// "Air" and "Entry" give "Air.Entry".
    static std::string inside(std::string_view machine, std::string_view name);

    const Library& library_;
    const Object& object_;
    Controller controller_;

private:
    std::map<ObjectKey, size_t> clip_indices_;
    size_t parts_ = 0;
};

// These throw Error.
Controller read_source_controller(const Library& library, const Object& object);
Controller read_built_controller(const Library& library, const Object& object);

} // namespace unprefab
