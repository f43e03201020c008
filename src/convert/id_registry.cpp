#include "convert/id_registry.hpp"

#include "base/trace.hpp"

namespace unprefab {

IdRegistry::IdRegistry(std::span<const std::string> named) {
    for (const std::string& option : named) {
        const size_t equals = option.rfind('=');
        if (equals == std::string::npos || !named_id(option.substr(equals + 1)))
            fail(Code::unrecognised, "--name-id {}: write PATH=NAME, with a name of 1 to 15 bytes", option);
        names_[option.substr(0, equals)] = option.substr(equals + 1);
    }
}

std::string_view IdRegistry::Turn::name_for(std::string_view source, std::string_view path) const {
    auto found = registry_.names_.find(fmt::format("{}:{}", source, path));
    if (found == registry_.names_.end()) found = registry_.names_.find(path);
    return found == registry_.names_.end() ? std::string_view() : found->second;
}

bool IdRegistry::Turn::claim(const PermanentId& id) {
    trace::forbid_reuse();
    std::unique_lock lock(registry_.mutex_);
    registry_.turn_ended_.wait(lock, [&] { return registry_.first_open_ >= number_; });
    return registry_.claimed_.insert(id).second;
}

void IdRegistry::Turn::end() {
    const std::scoped_lock lock(registry_.mutex_);
    if (number_ >= registry_.first_open_) registry_.ended_early_.insert(number_);
    while (registry_.ended_early_.erase(registry_.first_open_) != 0) ++registry_.first_open_;
    registry_.turn_ended_.notify_all();
}

void IdRegistry::report_unused_names(Report& report) const {
    for (const auto& [path, name] : names_)
        if (!claimed_.contains(*named_id(name)))
            report.warn(Code::no_match, {{}, path},
                        fmt::format("no converted object has the path {}, so none has the id {}", path, name));
}

} // namespace unprefab
