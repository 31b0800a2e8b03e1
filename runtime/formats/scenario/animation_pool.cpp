#include "formats/scenario/animation_pool.hpp"

#include <set>

namespace cellstep::formats {

std::vector<AnimationDef> animations_for(const MotionTableDef& table, const AnimationPool& pool) {
  std::set<std::uint32_t> named;
  for (const auto* entries : {&table.cycles, &table.modifiers, &table.links}) {
    for (const MotionEntryDef& entry : *entries) {
      for (const ClipDef& clip : entry.clips) named.insert(clip.animation);
    }
  }
  std::vector<AnimationDef> animations;
  for (const std::uint32_t id : named) {
    if (const auto found = pool.find(id); found != pool.end()) animations.push_back(found->second);
  }
  return animations;
}

MotionTableDef in_file_form(MotionTableDef table) {
  AnimationPool pool;
  for (const AnimationDef& animation : table.animations) pool[animation.id] = animation;
  table.animations = animations_for(table, pool);
  return table;
}

}  // namespace cellstep::formats
