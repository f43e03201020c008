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

std::string_view IdRegistry::name_for(std::string_view source, std::string_view path) const {
    auto found = names_.find(fmt::format("{}:{}", source, path));
    if (found == names_.end()) found = names_.find(path);
    return found == names_.end() ? std::string_view() : found->second;
}

bool IdRegistry::claim(size_t root_number, const PermanentId& id) {
    trace::forbid_reuse();
    std::unique_lock lock(mutex_);
    root_closed_.wait(lock, [&] { return first_open_ >= root_number; });
    return claimed_.insert(id).second;
}

void IdRegistry::close(size_t root_number) {
    const std::scoped_lock lock(mutex_);
    if (root_number >= first_open_) closed_early_.insert(root_number);
    while (closed_early_.erase(first_open_) != 0) ++first_open_;
    root_closed_.notify_all();
}

void IdRegistry::report_unused_names(Report& report) const {
    for (const auto& [path, name] : names_)
        if (!claimed_.contains(*named_id(name)))
            report.warn(Code::no_match, {{}, path},
                        fmt::format("no converted object has the path {}, so none has the id {}", path, name));
}

} // namespace unprefab
