#include "base/report.hpp"

#include "base/trace.hpp"

#include <algorithm>

namespace unprefab {

std::string_view name_of(Level level) {
    constexpr std::string_view names[] = {"error", "warning", "info"};
    return names[static_cast<int>(level)];
}

std::string_view name_of(ShaderMapping mapping) {
    constexpr std::string_view names[] = {"exact", "approximate", "guessed"};
    return names[static_cast<int>(mapping)];
}

void Report::Occurrences::add_subjects(const Occurrences& other) {
    if (count == 0 || other.object < object) object = other.object;
    ids.insert(other.ids.begin(), other.ids.end());
    files.insert(other.files.begin(), other.files.end());
}

void Report::Contents::add(const Contents& other) {
    for (const auto& [finding, seen] : other.entries) {
        Occurrences& own = entries[finding];
        own.add_subjects(seen);
        own.count += seen.count;
    }
    for (const auto& [kind, total] : other.totals) {
        totals[kind].converted += total.converted;
        totals[kind].left_out += total.left_out;
    }
    for (const auto& [shader, use] : other.shaders) {
        ShaderUse& own = shaders[shader];
        own = {std::max(own.mapping, use.mapping), own.materials + use.materials};
    }
}

void Report::add(Level level, Code code, Subject subject, std::string message, uint64_t count) {
    if (Report* copy = trace::copy_of(*this)) copy->add(level, code, subject, message, count);
    const std::scoped_lock lock(mutex_);
    Occurrences& seen = contents_.entries[{level, code, std::string(subject.asset), std::move(message)}];
    if (seen.count == 0 || subject.object < seen.object) seen.object = subject.object;
    seen.count += count;
    if (!subject.id.empty()) seen.ids.emplace(subject.id);
}

void Report::add(Level level, const Error& error, Subject subject) {
    if (subject.asset.empty()) subject.asset = error.file();
    const bool elsewhere = !error.file().empty() && error.file() != subject.asset;
    add(level, error.code(), subject, elsewhere ? error.file() + ": " + error.what() : error.what());
}

void Report::count(std::string_view kind, bool converted, uint64_t how_many) {
    if (Report* copy = trace::copy_of(*this)) copy->count(kind, converted, how_many);
    const std::scoped_lock lock(mutex_);
    Total& total = contents_.totals[std::string(kind)];
    (converted ? total.converted : total.left_out) += how_many;
}

void Report::count_material(std::string_view shader, ShaderMapping mapping, uint64_t how_many) {
    if (Report* copy = trace::copy_of(*this)) copy->count_material(shader, mapping, how_many);
    const std::scoped_lock lock(mutex_);
    ShaderUse& use = contents_.shaders[std::string(shader)];
    use.mapping = std::max(use.mapping, mapping);
    use.materials += how_many;
}

void Report::add(const Contents& other) {
    if (Report* copy = trace::copy_of(*this)) copy->add(other);
    const std::scoped_lock lock(mutex_);
    contents_.add(other);
}

void Report::remove_if(const std::function<bool(const Finding&, const Occurrences&)>& is_unwanted) {
    if (Report* copy = trace::copy_of(*this)) copy->remove_if(is_unwanted);
    const std::scoped_lock lock(mutex_);
    std::erase_if(contents_.entries, [&](const auto& entry) { return is_unwanted(entry.first, entry.second); });
}

bool Report::empty() const {
    const std::scoped_lock lock(mutex_);
    return contents_.empty();
}

Report::Contents Report::contents() const {
    const std::scoped_lock lock(mutex_);
    return contents_;
}

} // namespace unprefab
