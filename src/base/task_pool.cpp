#include "base/task_pool.hpp"

#include "base/trace.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace unprefab {
namespace {

struct Batch {
    const std::function<void(size_t)>& task;
    size_t count;
    Trace* trace = trace::current();
    size_t started = 0;
    size_t running = 0;
    size_t failed_index = 0;
    std::exception_ptr failure;
};

} // namespace

struct TaskPool::State {
    std::mutex mutex;
    std::condition_variable work_added;
    std::condition_variable batch_ended;
    std::vector<Batch*> open; // those with tasks not yet started, oldest first
    std::vector<std::thread> workers;
    bool stopping = false;
    std::function<bool()> is_cancelled;

    void require_wanted() const {
        if (is_cancelled && is_cancelled()) throw Cancelled();
    }

    void run_next(Batch& batch, std::unique_lock<std::mutex>& lock) {
        const size_t index = batch.started++;
        if (batch.started == batch.count) std::erase(open, &batch);
        ++batch.running;
        lock.unlock();
        std::exception_ptr failure;
        bool gives_up = false;
        try {
            const trace::Scope scope(batch.trace);
            batch.task(index);
            // After a task and not before, so that none is skipped that a later, running one may wait for.
            if (index + 1 < batch.count) require_wanted();
        } catch (const Cancelled&) {
            gives_up = true;
            failure = std::current_exception();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (gives_up) {
            batch.started = batch.count;
            std::erase(open, &batch);
        }
        if (failure && (!batch.failure || index < batch.failed_index)) {
            batch.failure = failure;
            batch.failed_index = index;
        }
        if (--batch.running == 0 && batch.started == batch.count) batch_ended.notify_all();
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (true) {
            work_added.wait(lock, [&] { return stopping || !open.empty(); });
            if (stopping) return;
            run_next(*open.front(), lock);
        }
    }
};

TaskPool::TaskPool(unsigned threads, std::function<bool()> is_cancelled) : state_(std::make_unique<State>()) {
    state_->is_cancelled = std::move(is_cancelled);
    if (threads == 0) threads = std::thread::hardware_concurrency();
    for (unsigned i = 1; i < threads; ++i) {
        try {
            state_->workers.emplace_back([state = state_.get()] { state->serve(); });
        } catch (const std::exception&) {
            break; // Unwinding past the threads that have started would end the process.
        }
    }
}

TaskPool::~TaskPool() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->stopping = true;
    }
    state_->work_added.notify_all();
    for (std::thread& worker : state_->workers) worker.join();
}

unsigned TaskPool::threads() const {
    return static_cast<unsigned>(state_->workers.size()) + 1;
}

void TaskPool::for_each(size_t count, const std::function<void(size_t)>& task) {
    if (count == 0) return;
    state_->require_wanted();
    Batch batch{task, count};
    std::unique_lock lock(state_->mutex);
    state_->open.push_back(&batch);
    if (count > 1) state_->work_added.notify_all();
    while (batch.started < count) state_->run_next(batch, lock);
    state_->batch_ended.wait(lock, [&] { return batch.running == 0; });
    if (batch.failure) std::rethrow_exception(batch.failure);
}

} // namespace unprefab
