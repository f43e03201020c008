#pragma once

#include "base/error.hpp"

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace unprefab {

/// An error fails the run: an input is damaged or a root was not written. A warning means that the output differs
/// from Unity's picture. Info is what was left out because Unity does not draw it, or the options say so.
enum class Level { error, warning, info };

std::string_view name_of(Level level);

/// What an entry is about: an asset's `source`, and the path or name of an object in it (may be empty).
struct Subject {
    std::string_view asset;
    std::string_view object;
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

    Contents contents() const;
    bool empty() const;

private:
    mutable std::mutex mutex_;
    Contents contents_;
};

} // namespace unprefab
