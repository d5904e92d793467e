// Shaders that add up light with nothing else in the sum, so that pixels follow from the lights' formulas.
#pragma once

#include "support/pixels.h"

// With `pre_loop` it takes the extra directional lights of forward+ first, as URP's own shaders do.
cel_material *lambert_material(Rig *rig, bool pre_loop);
