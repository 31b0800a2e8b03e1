#pragma once

#include "core/state/capsule.hpp"
#include "core/state/scene.hpp"
#include "queries/searcher.hpp"

namespace cellstep::detail {

/// Searches the index along a line. It decides by the columns alone, and prefetches what it finds.
class CapsuleSearch final : public physics::CapsuleLookup {
 public:
  explicit CapsuleSearch(const Scene& scene)
      : batches_(scene.index.batches), store_(scene.objects), geometry_(scene.geometry) {}

  void gather(const Position& from, const Vec3& path, float radius, const physics::OwnObjects& own,
              std::vector<const Body*>& found) const override {
    using physics::operator+;
    const jobs::Disc start = disc_about(from, radius);
    const jobs::Disc end = disc_about({from.cell, from.origin + path}, radius);
    jobs::Rect rect = jobs::Rect::around(start);
    rect.add(jobs::Rect::around(end));
    const GridCapsule capsule{start, static_cast<float>(end.x - start.x),
                              static_cast<float>(end.y - start.y)};
    const std::array own_keys{sweep_key(own[0]), sweep_key(own[1])};
    const jobs::Levels levels = levels_between(levels_around(geometry_, from.cell),
                                               from.origin.z + std::min(path.z, 0.0F) - radius,
                                               from.origin.z + std::max(path.z, 0.0F) + radius);
    batches_.search_batches(rect, levels, [&](std::uint32_t number) {
      const jobs::Batch& batch = batches_[number];
      const jobs::MemberBits near =
          members_in_capsule(batch, batches_.summary(number).size, capsule, own_keys);
      jobs::for_each_bit(on_levels(levels, batch, near), [&](std::uint32_t member) {
        prefetch_body(*found.emplace_back(&store_[batch.item[member]]));
      });
    });
  }

  /// Asks for the objects of a landblock at once, which memory serves faster than one by one. It
  /// leaves out the batches that would take it beyond `most` of them.
  void prefetch_landblock(LandblockId id, std::size_t most) const {
    constexpr float half = physics::landblock_size / 2;
    const jobs::Rect inside =
        jobs::Rect::around(disc_about({physics::cell_in(id, 1), {half, half, 0}}, half - 1));
    batches_.search_batches(inside, jobs::Levels::all(), [&](std::uint32_t number) {
      const jobs::BatchSummary& summary = batches_.summary(number);
      if (summary.size > most || !summary.region.overlaps(inside)) return;
      most -= summary.size;
      const jobs::Batch& batch = batches_[number];
      for (const void* column :
           std::array<const void*, 4>{&batch.x, &batch.y, &batch.radius, &batch.key}) {
        physics::prefetch(column, summary.size * sizeof(std::int32_t));
      }
      for (std::uint32_t member = 0; member < summary.size; ++member) {
        prefetch_body(store_[batch.item[member]]);
      }
    });
  }

 private:
  static void prefetch_body(const Body& body) {
    physics::prefetch(&body);
    physics::prefetch(&body.presence);
  }

  const jobs::Batches& batches_;
  const ObjectStore& store_;
  const physics::WorldGeometry& geometry_;
};

}  // namespace cellstep::detail
