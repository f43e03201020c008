#pragma once

#include "base/task_pool.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

/// Makes the texts 0 to count - 1 on all threads and prints them in order, holding only a few at a time.
void print_in_order(TaskPool& pool, size_t count, const std::function<std::string(size_t)>& make, const Print& print);

} // namespace unprefab
