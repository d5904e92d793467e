// The debugger's hooks for lit surfaces.
#ifndef UNIVERSAL_DEBUGGING3D_INCLUDED
#define UNIVERSAL_DEBUGGING3D_INCLUDED

#include "DebuggingCommon.hlsl"

#endif
