// A scenario's commands, and the ticks at which they are due.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "cellstep/commands.hpp"
#include "formats/scenario/camera_commands.hpp"

namespace cellstep::formats {

/// Publishes all of the scenario's geometry for a landblock.
struct PublishLandblock {
  LandblockId landblock = 0;
};
struct WithdrawLandblock {
  LandblockId landblock = 0;
};
/// Publishes one of the scenario's indoor cells.
struct PublishCell {
  CellId cell = 0;
};
struct WithdrawCell {
  CellId cell = 0;
};
/// Runs this tick with `World::advance`, in place of `World::step`.
struct Advance {
  double elapsed = 0;
};

/// What the host does itself, rather than ask of an object. To add one, list it here, give it a
/// schema in command_schema.hpp, and an overload of `ScenarioRunner::perform`.
using HostCommand =
    std::variant<PublishLandblock, WithdrawLandblock, PublishCell, WithdrawCell, Advance, SetCamera,
                 FocusCamera, AdjustCamera, SetCameraOffset, ResetCamera>;

/// One entry of a scenario's `commands`.
struct ScriptEntry {
  std::uint32_t tick = 1;
  std::uint32_t every = 0;  ///< ticks between repeats, or 0 for none
  std::variant<Command, HostCommand> command{};
};

/// Entries in file order. Each takes only the bytes of its own kind of command.
class Script {
 public:
  /// When an entry is due.
  struct Timing {
    std::uint32_t tick = 1;
    std::uint32_t every = 0;
    friend bool operator==(const Timing&, const Timing&) = default;
    friend bool operator<(const Timing& a, const Timing& b) {
      return a.tick != b.tick ? a.tick < b.tick : a.every < b.every;
    }
  };

  void add(const ScriptEntry& entry);
  /// Replaces the command of an entry with another of the same kind, which has arguments.
  void amend(std::size_t index, const Command::Action& action);
  /// Returns the room that was kept for more entries.
  void shrink_to_fit();

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] ScriptEntry operator[](std::size_t index) const;
  [[nodiscard]] Timing timing(std::size_t index) const { return entries_[index].timing; }

 private:
  struct Packed {
    Timing timing{};
    ObjectId object = 0;
    std::uint32_t offset = 0;  ///< in `bytes_`, of a byte for the kind and then the command
  };

  std::vector<Packed> entries_;
  std::vector<std::byte> bytes_;
};

/// What is due at one tick, in file order.
struct DueCommands {
  struct Host {
    std::size_t after = 0;  ///< how many of `commands` come before it
    HostCommand command{};
  };
  std::vector<Command> commands{};
  std::vector<Host> host{};
};

/// Finds each tick's commands, at a cost that follows their number and not the script's length.
class Schedule {
 public:
  /// The script must outlive the schedule, unchanged.
  explicit Schedule(const Script& script);

  /// The commands of any tick, valid until the next call. Consecutive ticks are the fastest.
  const DueCommands& at(std::uint64_t tick);

 private:
  /// The entries `order_[begin, end)`, which share a timing.
  struct Group {
    std::uint64_t next_tick = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    friend bool operator<(const Group& a, const Group& b) { return a.next_tick > b.next_tick; }
  };

  void seek(std::uint64_t tick);
  void enqueue(Group group, std::uint64_t from_tick);

  const Script* script_;
  std::vector<std::uint32_t> order_;  ///< entries by timing
  std::vector<Group> calendar_;       ///< a heap, soonest first
  std::optional<std::uint64_t> next_tick_;
  std::vector<std::uint32_t> due_entries_;
  DueCommands due_;
};

}  // namespace cellstep::formats
