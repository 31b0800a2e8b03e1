// Prints the scene's last hash and its numbers of events, changes and
// sightings, for the C# test.
#include <iostream>

#include "scene.hpp"

int main() {
  cellstep::World world = cellstep::test::make_cpp_scene();
  std::size_t events = 0;
  std::size_t changes = 0;
  std::size_t sightings = 0;
  for (int tick = 0; tick < cellstep::test::scene_ticks; ++tick) {
    world.step();
    events += world.events().size();
    changes += world.changes().size();
    sightings += world.sightings().size();
  }
  std::cout << world.hash() << ' ' << events << ' ' << changes << ' ' << sightings << '\n';
}
