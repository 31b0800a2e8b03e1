#include "jobs/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>

#if !defined(CELLSTEP_SYSTEM_ALLOCATOR)
#include <mimalloc.h>
#endif
#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace cellstep::jobs {
namespace {

std::atomic<AllocationHook> allocation_hook{nullptr};

#if defined(CELLSTEP_SYSTEM_ALLOCATOR)
void* heap_allocate(std::size_t size, std::size_t alignment) {
  void* block = nullptr;
  return posix_memalign(&block, std::max(alignment, sizeof(void*)), size) == 0 ? block : nullptr;
}
void heap_release(void* block) { std::free(block); }
#else
void* heap_allocate(std::size_t size, std::size_t alignment) {
  void* const block = mi_malloc_aligned(size, alignment);
  if (reinterpret_cast<std::uintptr_t>(block) % alignment == 0) return block;
  // mimalloc 2.0.9 wrongly trusts a size that is a multiple of the alignment to be aligned.
  mi_free(block);
  return mi_malloc_aligned(size + 1, alignment);
}
void heap_release(void* block) { mi_free(block); }
#endif

// Whole pages only: a huge page under the tail would make the block cost up to 2 MB more.
void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
  madvise(block, size - size % huge_page, MADV_HUGEPAGE);
#endif
}

void return_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#if defined(__linux__)
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, block, size) != nullptr)
    madvise(block, size - size % page, MADV_DONTNEED);
#endif
}

}  // namespace

void* try_allocate(std::size_t size, std::size_t alignment) noexcept {
  const AllocationHook hook = allocation_hook.load(std::memory_order_acquire);
  if (hook != nullptr && !hook(size)) return nullptr;
  if (size < huge_page) return heap_allocate(size, alignment);
  void* const block = heap_allocate(size, std::max(alignment, huge_page));
  if (block != nullptr) ask_for_huge_pages(block, size);
  return block;
}

void* allocate(std::size_t size, std::size_t alignment) {
  void* const block = try_allocate(size, alignment);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void release(void* block) noexcept { heap_release(block); }

void release(void* block, std::size_t size) noexcept {
  constexpr std::size_t min_worth_a_system_call = std::size_t{64} << 10U;
  if (size >= min_worth_a_system_call) return_pages(block, size);
  heap_release(block);
}

AllocationHook set_allocation_hook(AllocationHook hook) noexcept {
  return allocation_hook.exchange(hook, std::memory_order_acq_rel);
}

}  // namespace cellstep::jobs
