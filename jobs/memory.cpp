#include "jobs/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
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
// Blocks are aligned here, with their start noted before them, because `mi_malloc_aligned` cannot
// be trusted. In mimalloc 2.0.9 it misaligns some sizes, and in 3.0.1 it leads to blocks that
// overlap.
void* heap_allocate(std::size_t size, std::size_t alignment) {
  alignment = std::max(alignment, sizeof(void*));
  if (size > SIZE_MAX - alignment) return nullptr;
  auto* const start = static_cast<std::byte*>(mi_malloc(size + alignment));
  if (start == nullptr) return nullptr;
  void* const block =
      start + (alignment - (reinterpret_cast<std::uintptr_t>(start) & (alignment - 1)));
  static_cast<void**>(block)[-1] = start;
  return block;
}
void heap_release(void* block) {
  if (block != nullptr) mi_free(static_cast<void**>(block)[-1]);
}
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
