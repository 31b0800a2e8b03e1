// `make_samples STEM` writes STEM.snap and STEM.log, which every later release must open.
#include <cstdio>
#include <string>
#include <vector>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "storage/samples/sample.hpp"

int main(int argc, char** argv) {
  using namespace cellstep;
  const Result<> made = caught([&] {
    if (argc != 2) throw Failure(ErrorCode::invalid_argument, "usage: make_samples STEM");
    const std::string stem = argv[1];
    World world = sample::make_world();
    sample::add_version2(world);
    must(world.save(stem + ".snap"));
    must(world.record(stem + ".log"));
    record_shape_names(world, std::vector<std::string>{"human"});
    sample::play_session(world);
    sample::play_version2(world);
    must(world.stop_recording());
  });
  if (!made) std::fprintf(stderr, "%s\n", made.error().message.c_str());
  return made ? 0 : 1;
}
