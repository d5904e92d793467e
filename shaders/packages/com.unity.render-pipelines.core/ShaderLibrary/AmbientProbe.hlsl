// Ambient light from the object's spherical harmonics.
#ifndef __AMBIENTPROBE_HLSL__
#define __AMBIENTPROBE_HLSL__

#include "SphericalHarmonics.hlsl"

half3 CeladonAmbientLow(half3 normal) { return SHEvalLinearL0L1(normal, unity_SHAr, unity_SHAg, unity_SHAb); }
half3 CeladonAmbientHigh(half3 normal) { return SHEvalLinearL2(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC); }
float3 EvaluateAmbientProbe(float3 normal) { return CeladonAmbientLow(normal) + CeladonAmbientHigh(normal); }
float3 EvaluateAmbientProbeSRGB(float3 normal) { return EvaluateAmbientProbe(normal); }
float3 SampleSH(float3 normal) { return EvaluateAmbientProbe(normal); }

#endif
