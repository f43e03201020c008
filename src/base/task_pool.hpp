#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace unprefab {

/// Ends a run whose user has cancelled it. It is no Error, so that no converter carries on after it.
struct Cancelled {};

/// The threads of one run.
class TaskPool {
public:
    /// `threads` counts the caller's; 0 means one for each core. There are fewer if the system refuses more.
    /// Once `is_cancelled` is true, each thread starts at most one more task, and for_each throws Cancelled.
    explicit TaskPool(unsigned threads = 1, std::function<bool()> is_cancelled = {});
    ~TaskPool();

    unsigned threads() const;

    /// Calls `task` with 0 to count - 1, on this thread and on idle ones, and returns when all have ended. Rethrows
    /// the exception of the lowest index. A task may call this again: a waiting thread never takes up other work,
    /// so it cannot come to wait for something that it holds itself.
    void for_each(size_t count, const std::function<void(size_t)>& task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
