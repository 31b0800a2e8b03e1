#pragma once

namespace cellstep {

/// It differs in a forked child, which must leave its parent's files and threads alone.
[[nodiscard]] int process_id();

}  // namespace cellstep
