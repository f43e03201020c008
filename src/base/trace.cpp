#include "base/trace_contents.hpp"

#include <utility>

namespace unprefab::trace {
namespace {

/// Only a Scope sets it, and restores it, so two runs in one process do not meet here.
thread_local Trace* of_this_thread = nullptr;

template <class Change>
void note(Change change) {
    Trace* trace = of_this_thread;
    if (!trace) return;
    const std::scoped_lock lock(trace->mutex);
    change(*trace);
}

bool is_empty(const Trace& trace) {
    return trace.assets.empty() && trace.searches.empty() && trace.file_sizes.empty() && trace.is_reusable &&
           trace.parts.empty() && trace.findings.empty();
}

} // namespace

Trace* current() {
    return of_this_thread;
}

Scope::Scope(Trace* trace) : outer_(std::exchange(of_this_thread, trace)) {}

Scope::~Scope() {
    of_this_thread = outer_;
}

Scope Cached::computing() {
    trace_ = of_this_thread ? std::make_shared<Trace>(of_this_thread->run_report) : nullptr;
    is_new_ = trace_ != nullptr;
    return Scope(trace_.get());
}

void Cached::use() {
    if (std::exchange(is_new_, false) && is_empty(*trace_)) trace_ = nullptr;
    if (trace_) note([&](Trace& trace) { trace.parts.insert(trace_); });
}

void note_asset(const std::string& source, int64_t object) {
    note([&](Trace& trace) {
        trace.assets.insert(&source);
        trace.sum_of_objects += static_cast<uint64_t>(object);
    });
}

void note_search(std::string_view name) {
    note([&](Trace& trace) {
        if (!trace.searches.contains(name)) trace.searches.emplace(name);
    });
}

void note_written(std::string_view path, uint64_t size) {
    note([&](Trace& trace) { trace.file_sizes[std::string(path)] = size; });
}

void forbid_reuse() {
    note([](Trace& trace) { trace.is_reusable = false; });
}

Report* copy_of(const Report& report) {
    return of_this_thread && &of_this_thread->run_report == &report ? &of_this_thread->findings : nullptr;
}

} // namespace unprefab::trace
