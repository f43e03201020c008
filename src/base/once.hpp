#pragma once

#include "base/trace.hpp"

#include <exception>
#include <map>
#include <mutex>
#include <optional>

namespace unprefab {

/// A result that the first thread to ask computes, while later ones wait. A failure is kept and thrown to each.
/// `compute` must not ask for the same result, even indirectly.
template <class Result>
class Once {
public:
    template <class Compute>
    const Result& get(Compute&& compute) {
        const std::scoped_lock lock(mutex_);
        if (!result_ && !failure_) {
            try {
                const trace::Scope scope = trace_.computing();
                result_.emplace(compute());
            } catch (...) {
                failure_ = std::current_exception();
            }
        }
        trace_.use();
        if (failure_) std::rethrow_exception(failure_);
        return *result_;
    }

private:
    std::mutex mutex_;
    std::optional<Result> result_;
    std::exception_ptr failure_;
    trace::Cached trace_;
};

/// One Once for each key.
template <class Key, class Result>
class OnceMap {
public:
    template <class Compute>
    const Result& get(const Key& key, Compute&& compute) {
        std::unique_lock lock(mutex_);
        Once<Result>& slot = slots_[key];
        lock.unlock();
        return slot.get(compute);
    }

private:
    std::mutex mutex_;
    std::map<Key, Once<Result>> slots_;
};

} // namespace unprefab
