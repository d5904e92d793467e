// Moves points, directions and normals between spaces. The includer defines the UNITY_MATRIX_ macros.
#ifndef UNITY_SPACE_TRANSFORMS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_PREV_MATRIX_M; }
float4x4 GetPrevWorldToObjectMatrix() { return UNITY_PREV_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0.0 ? -1.0 : 1.0; }

// World space is never relative to the camera.
float3 GetAbsolutePositionWS(float3 positionWS) { return positionWS; }
float3 GetCameraRelativePositionWS(float3 positionWS) { return positionWS; }

float4 CeladonMovePoint(float4x4 transform, float3 position) { return mul(transform, float4(position, 1.0)); }
float3 CeladonUnitIf(bool unit, float3 direction) { return unit ? SafeNormalize(direction) : direction; }
float3 CeladonTurn(float4x4 transform, float3 direction, bool unit) { return CeladonUnitIf(unit, mul((float3x3)transform, direction)); }

float3 TransformObjectToWorld(float3 position) { return CeladonMovePoint(UNITY_MATRIX_M, position).xyz; }
float3 TransformWorldToObject(float3 position) { return CeladonMovePoint(UNITY_MATRIX_I_M, position).xyz; }
float3 TransformWorldToView(float3 position) { return CeladonMovePoint(UNITY_MATRIX_V, position).xyz; }
float3 TransformViewToWorld(float3 position) { return CeladonMovePoint(UNITY_MATRIX_I_V, position).xyz; }
float4 TransformWorldToHClip(float3 position) { return CeladonMovePoint(UNITY_MATRIX_VP, position); }
float4 TransformWViewToHClip(float3 position) { return CeladonMovePoint(UNITY_MATRIX_P, position); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

float3 TransformObjectToWorldDir(float3 direction, bool unit = true) { return CeladonTurn(UNITY_MATRIX_M, direction, unit); }
float3 TransformWorldToObjectDir(float3 direction, bool unit = true) { return CeladonTurn(UNITY_MATRIX_I_M, direction, unit); }
float3 TransformWorldToViewDir(float3 direction, bool unit = false) { return CeladonTurn(UNITY_MATRIX_V, direction, unit); }
float3 TransformViewToWorldDir(float3 direction, bool unit = false) { return CeladonTurn(UNITY_MATRIX_I_V, direction, unit); }
float3 TransformWorldToHClipDir(float3 direction, bool unit = false) { return CeladonTurn(UNITY_MATRIX_VP, direction, unit); }

// Normals take the inverse transpose, which for the view matrix is the matrix itself.
float3 TransformObjectToWorldNormal(float3 normal, bool unit = true) { return CeladonTurn(transpose(UNITY_MATRIX_I_M), normal, unit); }
float3 TransformWorldToObjectNormal(float3 normal, bool unit = true) { return CeladonTurn(transpose(UNITY_MATRIX_M), normal, unit); }
float3 TransformWorldToViewNormal(float3 normal, bool unit = false) { return TransformWorldToViewDir(normal, unit); }
float3 TransformViewToWorldNormal(float3 normal, bool unit = false) { return TransformViewToWorldDir(normal, unit); }

// A tangent frame's rows are the tangent, the bitangent and the normal. Interpolation leaves them skewed.
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness)
{
    return float3x3(tangent, handedness * GetOddNegativeScale() * cross(normal, tangent), normal);
}

float3x3 CeladonDualFrame(float3x3 frame)
{
    return float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1])) / determinant(frame);
}

float3 TransformTangentToWorld(float3 normal, float3x3 frame, bool unit = false) { return CeladonUnitIf(unit, mul(normal, frame)); }
float3 TransformWorldToTangent(float3 normal, float3x3 frame, bool unit = true) { return CeladonUnitIf(unit, mul(CeladonDualFrame(frame), normal)); }
float3 TransformWorldToTangentDir(float3 direction, float3x3 frame, bool unit = false) { return CeladonUnitIf(unit, mul(frame, direction)); }
float3 TransformTangentToWorldDir(float3 direction, float3x3 frame, bool unit = false) { return CeladonUnitIf(unit, mul(direction, CeladonDualFrame(frame))); }
float3 TransformTangentToObject(float3 normal, float3x3 frame) { return TransformWorldToObjectNormal(mul(normal, frame)); }
float3 TransformObjectToTangent(float3 normal, float3x3 frame) { return TransformWorldToTangent(TransformObjectToWorldNormal(normal, false), frame); }

#endif
