// Celadon: a stylized 3D renderer that runs Unity URP shaders and MonoGame effects. This header includes the rest.
//
// Space is Unity's: left-handed, Y up, metres. Rotations are Euler degrees, applied Z, X, Y. An unrotated light or
// camera points along +Z.
//
// Objects are opaque handles that belong to the renderer that made them, and one thread at a time may use a renderer
// and its objects. A destroyed handle is stale: using it is CEL_ERROR_STALE_HANDLE until its renderer is destroyed.
// What still uses a destroyed object (a material, a frame under way) keeps it alive for as long as it needs it.
//
// A descriptor's zero value works, and a NULL descriptor is the zero value. Later versions put new fields in
// `reserved`, so one that is not zero is CEL_ERROR_INVALID_VALUE. Descriptors, and what they point to, are read during
// the call and not kept.
#pragma once

#include "compute.h"
#include "error.h"
#include "frame.h"
#include "material.h"
#include "model.h"
#include "normals.h"
#include "pipeline.h"
#include "renderer.h"
#include "resources.h"
#include "sprite.h"
#include "types.h"
#include "warmup.h"
