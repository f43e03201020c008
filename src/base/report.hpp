#pragma once

#include "base/error.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

namespace unprefab {

/// An error fails the run: an input is damaged or a root was not written. A warning means that the user lost
/// something. Info is what has no effect in Unity either, or what the options left out.
enum class Level { error, warning, info };

std::string_view name_of(Level level);

/// What an entry is about: an asset's `source`, and the path or name of an object in it (may be empty).
struct Subject {
    std::string_view asset;
    std::string_view object;
    /// The permanent id of that object, if it is a GameObject.
    std::string_view id;
};

enum class ShaderMapping { exact, approximate, guessed };

std::string_view name_of(ShaderMapping mapping);

/// All that was left out or approximated. Any thread may add to it, and the result does not depend on their order.
class Report {
public:
    struct Finding {
        Level level;
        Code code;
        std::string asset;
        std::string message;
        friend auto operator<=>(const Finding&, const Finding&) = default;
    };
    /// Findings that differ only in their object are counted, and the first object by name stands for them.
    struct Occurrences {
        std::string object;
        uint64_t count = 0;
        /// Of all those objects.
        std::set<std::string> ids;
        /// The outputs that it concerns. Only the report of an output folder knows them.
        std::set<std::string> files;

        /// Takes up all of `other` but its count.
        void add_subjects(const Occurrences& other);
    };
    struct Total {
        uint64_t converted = 0;
        uint64_t left_out = 0;
    };
    struct ShaderUse {
        ShaderMapping mapping = ShaderMapping::exact;
        uint64_t materials = 0;
    };
    struct Contents {
        std::map<Finding, Occurrences> entries;
        std::map<std::string, ShaderUse> shaders;
        std::map<std::string, Total> totals;

        void add(const Contents& other);
        bool empty() const { return entries.empty() && shaders.empty() && totals.empty(); }
    };

    void add(Level level, Code code, Subject subject, std::string message, uint64_t count = 1);
    void warn(Code code, Subject subject, std::string message) {
        add(Level::warning, code, subject, std::move(message));
    }
    void inform(Code code, Subject subject, std::string message) {
        add(Level::info, code, subject, std::move(message));
    }

    /// The error's own file, if it has one that is not the subject, leads the message.
    void add(Level level, const Error& error, Subject subject);

    /// Runs `work`. An Error from it becomes an entry, and the result is false.
    template <class Work>
    bool attempt(Level level, Subject subject, Work&& work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            add(level, error, subject);
            return false;
        }
    }

    /// Counts one thing of a kind, such as "renderers", in the totals.
    void count(std::string_view kind, bool converted, uint64_t how_many = 1);
    void count_material(std::string_view shader, ShaderMapping mapping, uint64_t how_many = 1);

    /// Adds all that another report holds.
    void add(const Contents& other);

    /// Takes back entries that turn out not to concern the command.
    void remove_if(const std::function<bool(const Finding&, const Occurrences&)>& is_unwanted);

    Contents contents() const;
    bool empty() const;

private:
    mutable std::mutex mutex_;
    Contents contents_;
};

} // namespace unprefab
