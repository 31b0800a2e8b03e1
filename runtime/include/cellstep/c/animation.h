// Motions, animations and motion tables. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_ANIMATION_H
#define CELLSTEP_C_ANIMATION_H

#include "cellstep/c/basics.h"

/// The hooks that matter to a server.
typedef uint8_t cellstep_hook_kind;
enum {
  CELLSTEP_HOOK_KIND_ATTACK = 0,    ///< the moment at which a blow lands
  CELLSTEP_HOOK_KIND_ETHEREAL = 1,  ///< the object becomes passable, or solid
};

/// What an attack reaches, in the attacker's own axes at scale 1. The host decides what is hit.
typedef struct cellstep_attack_cone {
  uint32_t part;  ///< of the body, that strikes
  float left_x;   ///< the direction of the cone's left edge
  float left_y;
  float right_x;  ///< and of its right edge
  float right_y;
  float radius;
  float height;
} cellstep_attack_cone;

#endif
