// One admitted command, being carried out. There is an overload of `obey` for each kind.
#pragma once

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"

namespace cellstep::detail {

/// What a command came to. A placement's whole result is in `Scene::placement`.
struct Reply {
  Refusal refusal = Refusal::none;
  bool placed = false;
  std::optional<ClientMoved> client_move;
};

struct Order {
  Scene& scene;
  Slot slot;
  Object& object;
  const physics::Context& context;
  Reply& reply;

  /// The object, made ready for the managers that live in an agent.
  [[nodiscard]] Object& with_agent() const {
    scene.objects.give_agent(slot);
    return object;
  }
};

// placing.cpp
void obey(const Order& order, const Spawn& command);
void obey(const Order& order, const EnterWorld& command);
void obey(const Order& order, const SetPosition& command);
void obey(const Order& order, const ReportPosition& command);
void obey(const Order& order, const ClientMove& command);
void obey(const Order& order, const SetScale& command);

}  // namespace cellstep::detail
