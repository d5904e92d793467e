// Exposure values at ISO 100.
#ifndef UNITY_PHYSICAL_CAMERA_INCLUDED
#define UNITY_PHYSICAL_CAMERA_INCLUDED

float ComputeEV100(float aperture, float seconds, float iso) { return 2.0 * log2(aperture) - log2(seconds * iso / 100.0); }
float ComputeISO(float aperture, float seconds, float ev100) { return 100.0 * exp2(ComputeEV100(aperture, seconds, 100.0) - ev100); }
float ComputeEV100FromAvgLuminance(float luminance, float meterConstant = 12.5) { return log2(100.0 * luminance / meterConstant); }
float ConvertEV100ToExposure(float ev100, float headroom = 1.2) { return exp2(-ev100) / headroom; }

// An eye that closes half of the gap to `target` in 1 / rate seconds.
float ComputeLuminanceAdaptation(float adapted, float target, float brighteningRate, float darkeningRate, float seconds)
{
    return lerp(target, adapted, exp2(-seconds * (target > adapted ? brighteningRate : darkeningRate)));
}

#endif
