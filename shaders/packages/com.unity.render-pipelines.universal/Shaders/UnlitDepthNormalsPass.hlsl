// Unlit's DepthNormals pass, which writes the mesh's own normals.
#include "DepthNormalsPass.hlsl"
