// The whole C++ API. docs/embedding.md explains it.
#pragma once

#include "cellstep/camera.hpp"
#include "cellstep/commands.hpp"
#include "cellstep/data_files.hpp"
#include "cellstep/events.hpp"
#include "cellstep/geometry.hpp"
#include "cellstep/landblock.hpp"
#include "cellstep/limits.hpp"
#include "cellstep/object.hpp"
#include "cellstep/queries.hpp"
#include "cellstep/result.hpp"
#include "cellstep/space.hpp"
#include "cellstep/stats.hpp"
#include "cellstep/storage.hpp"
#include "cellstep/streamer.hpp"
#include "cellstep/thread_pool.hpp"
#include "cellstep/world.hpp"
