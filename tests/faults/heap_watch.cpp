#include "faults/heap_watch.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "jobs/memory.hpp"

namespace cellstep::test {
namespace {

std::atomic<bool> watching_heap;
std::atomic<std::size_t> heap_requests;
std::size_t first_failing_request;
std::size_t last_failing_request;

bool grant_request(std::size_t /*size*/) {
  if (!watching_heap) return true;
  const std::size_t number = heap_requests++;
  return number < first_failing_request || number > last_failing_request;
}

void* watched_block(std::size_t size, std::align_val_t alignment = {}) noexcept {
  const std::size_t boundary =
      std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
  void* block = nullptr;
  return grant_request(size) && posix_memalign(&block, boundary, size) == 0 ? block : nullptr;
}

void* or_bad_alloc(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

}  // namespace

HeapWatch::HeapWatch(std::size_t first_failure, std::size_t last_failure) {
  first_failing_request = first_failure;
  last_failing_request = last_failure;
  heap_requests = 0;
  jobs::set_allocation_hook(grant_request);
  watching_heap = true;
}

HeapWatch::~HeapWatch() {
  watching_heap = false;
  jobs::set_allocation_hook(nullptr);
}

std::size_t HeapWatch::count() const { return heap_requests; }

}  // namespace cellstep::test

using cellstep::test::or_bad_alloc;
using cellstep::test::watched_block;

// The standard library's array forms call these.
[[gnu::noinline]] void* operator new(std::size_t size) { return or_bad_alloc(watched_block(size)); }
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return or_bad_alloc(watched_block(size, alignment));
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return watched_block(size);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
  std::free(block);
}
