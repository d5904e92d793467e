// Unlit's Meta pass.
#ifndef UNIVERSAL_UNLIT_META_PASS_INCLUDED
#define UNIVERSAL_UNLIT_META_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaUnlit(Varyings pixel) : SV_Target { return CeladonMetaFragment(CeladonUnlitColor(pixel.uv).rgb, 0.0); }

#endif
