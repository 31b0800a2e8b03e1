#include "dat/hooks.hpp"

#include <array>

namespace cellstep::dat {
namespace {

constexpr std::uint32_t attack_hook = 3;
constexpr std::uint32_t replace_part_hook = 5;
constexpr std::uint32_t ethereal_hook = 6;

/// By type. A hook that replaces a part has a length of its own.
constexpr std::array<std::uint8_t, 27> payload_bytes{
    0, 4, 4, 28, 0, 0, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40};
static_assert(sizeof(AttackCone) == payload_bytes[attack_hook]);

void skip_payload(Cursor& in, std::uint32_t type) {
  if (type >= payload_bytes.size()) {
    refuse("it has a hook of the unknown type " + std::to_string(type));
  }
  in.skip(payload_bytes[type]);
  if (type == replace_part_hook) {
    constexpr std::uint16_t long_form = 0x8000;
    in.skip(1);  // the part
    if ((in.u16() & long_form) != 0) in.skip(2);
  }
  in.align();
}

/// A hook with any other stored direction matches no way of playing, and so never fires.
std::optional<HookDirection> direction_of(std::int32_t stored) {
  switch (stored) {
    case 0: return HookDirection::both;
    case 1: return HookDirection::forward;
    case -1: return HookDirection::backward;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<HookDef> read_hook(Cursor& in, std::uint32_t frame) {
  const std::uint32_t type = in.u32();
  const std::optional<HookDirection> direction = direction_of(in.read<std::int32_t>());
  if (!direction || (type != attack_hook && type != ethereal_hook)) {
    skip_payload(in, type);
    return std::nullopt;
  }
  HookDef hook{.frame = frame, .direction = *direction};
  if (type == attack_hook) {
    hook.attack = in.read<AttackCone>();
  } else {
    hook.kind = HookKind::ethereal;
    hook.ethereal = in.u32() != 0;
  }
  in.align();
  return hook;
}

}  // namespace cellstep::dat
