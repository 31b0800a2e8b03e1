// Every limit on input. What exceeds one is refused with an error; docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cellstep::limits {

// Worlds.
inline constexpr std::uint32_t max_objects = 8'000'000;
inline constexpr std::uint32_t max_shapes = 65'536;
inline constexpr std::uint32_t max_threads = 256;
inline constexpr std::uint32_t max_lanes = 256;
inline constexpr std::uint32_t max_lane_capacity = 1U << 20U;  ///< commands
inline constexpr double min_tick_rate = 5;  ///< Hz; retail's longest step is 0.2 s
inline constexpr double max_tick_rate = 1000;

// Space, in metres.
inline constexpr float max_coordinate = 20'000;  ///< of an origin or vertex, in its landblock
inline constexpr float max_distance = 100'000;   ///< any radius, range or threshold
inline constexpr float max_search_radius = 384;  ///< of a detector, observer or query
inline constexpr float max_sweep_length = 96;    ///< a longer step is shortened to this
inline constexpr std::uint32_t max_bodies_in_one_spot = 1024;  ///< origins within 0.5 m, in a cell

// Geometry.
inline constexpr std::size_t max_polygon_vertices = 64;
inline constexpr std::size_t max_mesh_vertices = 65'536;
inline constexpr std::size_t max_mesh_polygons = 65'536;
inline constexpr std::size_t max_cell_vertices = 4096;
inline constexpr std::size_t max_cell_portals = 256;
inline constexpr std::size_t max_cell_planes = 256;  ///< of a room shape's volume
inline constexpr std::size_t max_bsp_nodes = 262'144;
inline constexpr std::size_t max_statics = 262'144;  ///< of one landblock

// Shapes. Sizes are in metres, after scaling.
inline constexpr std::size_t max_shape_parts = 64;  ///< spheres, and cylinders
inline constexpr float max_shape_size = 96;         ///< from the origin to the farthest point
inline constexpr float min_sphere_radius = 0.005F;
inline constexpr float min_scale = 0.01F;
inline constexpr float max_scale = 100;

// Motion.
inline constexpr float max_rate = 100;         ///< a run rate, or the speed factor of a motion
inline constexpr float max_speed = 10'000;     ///< m/s or rad/s, as given; velocity is capped at 50
inline constexpr float max_angle = 36'000;     ///< degrees
inline constexpr float max_duration = 86'400;  ///< s: a quantum, action, lifetime or delay

// Animation.
inline constexpr std::uint32_t max_motion_tables = 65'536;  ///< of one world
inline constexpr std::size_t max_table_entries = 65'536;    ///< of each list of a table
inline constexpr std::size_t max_entry_clips = 32;
inline constexpr std::uint32_t max_animation_frames = 65'536;
inline constexpr std::size_t max_frame_hooks = 16;
inline constexpr float max_frame_rate = 1000;    ///< frames a second; a faster clip plays at this
inline constexpr std::size_t max_modifiers = 8;  ///< of one object
inline constexpr std::size_t max_queued_clips = 256;  ///< more are flushed, as are the next
inline constexpr std::size_t max_pending_motions = 64;

// Objects.
inline constexpr std::uint32_t max_scatter_count = 256;
inline constexpr float max_scatter_radius = 192;
inline constexpr std::size_t max_detectors = 64;     ///< of one owner
inline constexpr std::size_t max_attach_depth = 16;  ///< parents above a child
inline constexpr std::size_t max_guests = 16'384;    ///< of one house

// Batched queries.
inline constexpr std::size_t max_batch_queries = 1U << 22U;
inline constexpr std::size_t max_batch_results = 1U << 24U;  ///< of all its radius searches

// Casts and cameras.
inline constexpr float max_cast_radius = 10;     ///< m
inline constexpr float max_camera_offset = 450;  ///< m along each axis, after scaling
inline constexpr float max_notches = 1000;       ///< of one input

// The client's data files.
inline constexpr std::size_t max_record_bytes = 64U << 20U;
inline constexpr std::uint32_t min_dat_block_bytes = 32;
inline constexpr std::size_t max_directory_depth =
    16;                                              ///< retail's directories have 3 and 4 levels
inline constexpr std::size_t max_tree_depth = 4096;  ///< of a stored BSP tree
inline constexpr std::size_t max_scene_items = 1024;
inline constexpr std::size_t max_data_problems = 100'000;  ///< later ones are not listed

// Streamers.
inline constexpr std::uint32_t max_stream_radius = 16;  ///< landblocks
inline constexpr std::size_t max_stream_changes = 32;  ///< publications, and withdrawals, an update

// The C API.
inline constexpr std::uint32_t max_handles = 262'144;  ///< of all types, at one time
inline constexpr std::size_t max_struct_bytes = 4096;  ///< a `size` or a stride

// Scenario and spawn files, and the command line.
inline constexpr std::uint64_t max_file_bytes = 4ULL << 30U;  ///< after decompression
inline constexpr std::size_t max_text_bytes = 65'536;         ///< a string, a field or a CSV row
inline constexpr std::size_t max_json_depth = 16;
inline constexpr std::size_t max_json_values = 4'000'000;  ///< in one cell, building or shape list
inline constexpr std::uint32_t max_ticks = 100'000'000;
inline constexpr std::uint32_t max_scenario_commands = 32'000'000;
inline constexpr std::uint32_t max_workload_objects = 4'000'000;
inline constexpr std::size_t max_view_bytes = 64U << 20U;  ///< a page takes no tick after this
inline constexpr std::size_t max_view_objects = 50'000;    ///< in a page's region at one tick

// Snapshots and recordings. `max_file_bytes` holds for a snapshot, and for each recorded tick.
inline constexpr std::size_t max_block_bytes = 1U << 30U;  ///< such as one batch of commands
inline constexpr double max_flight_seconds = 3600;         ///< that a flight recorder keeps
inline constexpr std::uint32_t max_sample_size = 128;      ///< objects that it hashes in a tick

}  // namespace cellstep::limits
