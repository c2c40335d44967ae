// A priority queue whose top is its least element.
#pragma once

#include <functional>
#include <queue>
#include <vector>

namespace tafoni {

template <class T>
using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

}  // namespace tafoni
