#include "api/printing/ordered_print.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace unprefab {
namespace {

/// All threads make texts, a bounded way ahead of the printing, which stays on the caller's thread.
class OrderedPrinter {
public:
    OrderedPrinter(TaskPool& pool, size_t count, const std::function<std::string(size_t)>& make, const Print& print)
        : pool_(pool), count_(count), make_(make), print_(print) {}

    void work() {
        try {
            take_turns(std::this_thread::get_id() == caller_);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            has_failed_ = true;
            changed_.notify_all();
            throw;
        }
    }

private:
    void take_turns(bool prints) {
        constexpr size_t most_bytes = 64 << 20;
        std::unique_lock lock(mutex_);
        while (!has_failed_ && (prints ? printed_ : started_) < count_) {
            if (auto next = prints ? waiting_.extract(printed_) : decltype(waiting_)::node_type()) {
                lock.unlock();
                if (!next.mapped().empty()) print_(next.mapped());
                lock.lock();
                waiting_bytes_ -= next.mapped().size();
                ++printed_;
            } else if (started_ < count_ && waiting_bytes_ < most_bytes) {
                const size_t index = started_++;
                lock.unlock();
                std::string text;
                // As a task of its own, it is where a run can be cancelled.
                pool_.for_each(1, [&](size_t) { text = make_(index); });
                lock.lock();
                waiting_bytes_ += text.size();
                waiting_.emplace(index, std::move(text));
            } else {
                changed_.wait(lock);
                continue;
            }
            changed_.notify_all();
        }
    }

    TaskPool& pool_;
    size_t count_;
    const std::function<std::string(size_t)>& make_;
    const Print& print_;
    std::thread::id caller_ = std::this_thread::get_id();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<size_t, std::string> waiting_;
    size_t waiting_bytes_ = 0;
    size_t started_ = 0;
    size_t printed_ = 0;
    bool has_failed_ = false;
};

} // namespace

void print_in_order(TaskPool& pool, size_t count, const std::function<std::string(size_t)>& make, const Print& print) {
    OrderedPrinter printer(pool, count, make, print);
    // The pool gives the first task to the caller.
    pool.for_each(pool.threads(), [&](size_t) { printer.work(); });
}

} // namespace unprefab
