// The checked front of physics/camera.
#include "cellstep/camera.hpp"

#include "camera/boom.hpp"
#include "camera/controls.hpp"
#include "cellstep/limits.hpp"
#include "core/tick/access.hpp"

namespace cellstep {
namespace {

physics::Fault check_camera_offset(const Vec3& offset) {
  return physics::check_vector("offset", offset, limits::max_camera_offset);
}

physics::Fault check_camera(const CameraDef& def) {
  using physics::check_range;
  using physics::check_vector;
  return physics::first_fault(
      [&] { return check_vector("pivot_offset", def.pivot_offset, limits::max_shape_size); },
      [&] { return check_vector("target_offset", def.target_offset, limits::max_shape_size); },
      [&] { return check_range("scale", def.scale, limits::min_scale, limits::max_scale); },
      [&] { return check_camera_offset(physics::operator*(def.offset, def.scale)); },
      [&] { return check_range("translation_stiffness", def.translation_stiffness, 0, 1); },
      [&] { return check_range("rotation_stiffness", def.rotation_stiffness, 0, 1); },
      [&] {
        return check_range("radius", def.radius, limits::min_sphere_radius,
                           limits::max_cast_radius);
      });
}

}  // namespace

Result<Camera> Camera::create(const CameraDef& def) {
  return detail::guarded([&]() -> Result<Camera> {
    if (physics::Fault fault = check_camera(def)) return *fault;
    return Camera(std::make_unique<physics::Boom>(def));
  });
}

Camera::Camera(std::unique_ptr<physics::Boom> boom) : boom_(std::move(boom)) {}
Camera::Camera(Camera&& other) noexcept = default;
Camera& Camera::operator=(Camera&& other) noexcept = default;
Camera::~Camera() = default;

Result<CameraView> Camera::update(const World& world, const CameraFocus& focus, float elapsed) {
  return detail::guarded([&]() -> Result<CameraView> {
    if (world.failed()) return detail::out_of_memory();
    if (physics::Fault fault = physics::first_fault(
            [&] { return physics::check_range("elapsed", elapsed, 0, limits::max_duration); },
            [&] {
              return physics::check_range("mode", static_cast<int>(focus.mode), 0,
                                          static_cast<int>(CombatMode::magic));
            })) {
      return *fault;
    }
    const detail::Scene& scene = detail::Access::engine(world).scene;
    boom_->update(focus, elapsed, scene.geometry, scene);
    return boom_->view();
  });
}

Result<bool> Camera::adjust(CameraInput input, float notches) {
  return detail::guarded([&]() -> Result<bool> {
    const float fewest = input == CameraInput::orbit ? -limits::max_notches : 0;
    if (physics::Fault fault = physics::first_fault(
            [&] { return physics::check_range("notches", notches, fewest, limits::max_notches); },
            [&] {
              return physics::check_range("input", static_cast<int>(input), 0,
                                          static_cast<int>(CameraInput::farther));
            })) {
      return *fault;
    }
    const std::optional<Vec3> next = physics::adjusted_offset(boom_->offset, input, notches);
    if (next) boom_->offset = *next;
    return next.has_value();
  });
}

Result<> Camera::set_offset(const Vec3& offset) {
  return detail::guarded([&]() -> Result<> {
    if (physics::Fault fault = check_camera_offset(offset)) return *fault;
    boom_->offset = offset;
    return {};
  });
}

void Camera::reset() { boom_->reset(); }

CameraView Camera::view() const { return boom_->view(); }

Vec3 Camera::offset() const { return boom_->offset; }

}  // namespace cellstep
