#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <memory>

#include "cellstep/space.hpp"
#include "state/id_table.hpp"

namespace cellstep::physics {

/// A target's record of one watcher.
struct Voyeur {
  ObjectId id = 0;
  float radius = 0;
  float quantum = 0;
  Position last_sent;
};

/// A target's voyeurs, side by side in no particular order. Most targets have a few, which are
/// searched in turn; a hub's get an index.
class Voyeurs {
 public:
  [[nodiscard]] std::size_t size() const { return list_.size(); }
  /// What it holds beyond its own size.
  [[nodiscard]] std::size_t bytes() const {
    return (list_.capacity() > max_inline ? list_.capacity() * sizeof(Voyeur) : 0) +
           (index_ ? sizeof *index_ + index_->bytes() : 0);
  }

  [[nodiscard]] Voyeur* find(ObjectId id) {
    if (index_) {
      const Place* place = index_->find(id);
      return place != nullptr ? &list_[place->number] : nullptr;
    }
    for (Voyeur& voyeur : list_) {
      if (voyeur.id == id) return &voyeur;
    }
    return nullptr;
  }

  /// Adds a voyeur whose id is not there yet.
  Voyeur& insert(const Voyeur& voyeur) {
    list_.push_back(voyeur);
    if (!index_ && size() > max_without_index) index_ = std::make_unique<IdTable<Place>>();
    while (index_ && index_->size() < size()) {
      const auto number = static_cast<std::uint32_t>(index_->size());
      index_->insert({list_[number].id, number});
    }
    return list_.back();
  }

  void erase(ObjectId id) {
    Voyeur* const gone = find(id);
    if (gone == nullptr) return;
    if (index_) {
      index_->find(list_.back().id)->number = static_cast<std::uint32_t>(gone - list_.data());
      index_->erase(id);
    }
    *gone = list_.back();
    list_.pop_back();
  }

  template <class Visit>
  void for_each(Visit&& visit) {
    for (Voyeur& voyeur : list_) visit(voyeur);
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Voyeur& voyeur : list_) visit(voyeur);
  }

 private:
  static constexpr std::size_t max_inline = 4;
  static constexpr std::size_t max_without_index = 8;

  struct Place {
    ObjectId id = 0;
    std::uint32_t number = 0;
  };

  std::unique_ptr<IdTable<Place>> index_;
  absl::InlinedVector<Voyeur, max_inline> list_;
};

}  // namespace cellstep::physics
