// The Math, Channel and Utility families.
#include "graph/generate/nodes.h"

#define MATRIX_ROWS(rows) "{m_Axis|" rows "|transpose(" rows ")}"
#define MATRIX_PART(index) "{m_Axis|$0[" #index "]|transpose($0)[" #index "]}"
#define ANGLE(port) "{m_Unit|" port "|radians(" port ")}"

// Transform goes through world space. Spaces are Object, View, World, Tangent, Absolute World and Screen.
#define POSITION_TO_WORLD                                                                        \
    "{m_Conversion.from|TransformObjectToWorld($0)|mul(UNITY_MATRIX_I_V, float4($0, 1)).xyz|$0|" \
    "mul($0, @tangentToWorld){m_SGVersion||| + @positionWS}|GetCameraRelativePositionWS($0)|"    \
    "ComputeWorldSpacePosition($0.xy, $0.z, UNITY_MATRIX_I_VP)}"
#define POSITION_FROM_WORLD                                                                           \
    "{m_Conversion.to|TransformWorldToObject($s.xyz)|TransformWorldToView($s.xyz)|$s.xyz|"            \
    "{m_SGVersion|" OLD_TO_TANGENT "|" OLD_TO_TANGENT "|mul(@tangentToWorld, $s.xyz - @positionWS)}|" \
    "GetAbsolutePositionWS($s.xyz)|ComputeNormalizedDeviceCoordinatesWithZ($s.xyz, UNITY_MATRIX_VP)}"
#define OLD_TO_TANGENT "Graph_Normalize(mul(@tangentToWorld, $s.xyz))"
#define VECTOR_TO_WORLD(from_object)                                                                         \
    "{m_Conversion.from|" from_object "|mul((float3x3)UNITY_MATRIX_I_V, $0)|$0|mul($0, @tangentToWorld)|$0|" \
    "mul((float3x3)UNITY_MATRIX_I_VP, $0)}"
#define VECTOR_FROM_WORLD(to_object)                                                     \
    "Graph_NormalizeIf({m_SGVersion|" OLD_NORMALIZES "|" OLD_NORMALIZES                  \
    "|{m_Normalize=1}}, {m_Conversion.to|" to_object                                     \
    "|mul((float3x3)UNITY_MATRIX_V, $s.xyz)|$s.xyz|mul(@tangentToWorld, $s.xyz)|$s.xyz|" \
    "mul((float3x3)UNITY_MATRIX_VP, $s.xyz)})"
// Before it was a setting, a direction came out normalised if it passed through object or tangent space.
#define OLD_NORMALIZES "{m_Conversion.from|1|" OLD_NORMALIZES_TO "|" OLD_NORMALIZES_TO "|1|" OLD_NORMALIZES_TO "}"
#define OLD_NORMALIZES_TO "{m_Conversion.to|1|0|0|1|0}"

static const NodeRow ROWS[] = {
    // Math: basic
    {"AddNode", "$0 + $1"},
    {"SubtractNode", "$0 - $1"},
    {"MultiplyNode", "{matrices|$0 * $1|mul($0, $1)}"},
    {"DivideNode", "$0 / $1"},
    {"PowerNode", "pow($0, $1)"},
    {"SquareRootNode", "sqrt($0)"},

    // Math: advanced
    {"AbsoluteNode", "abs($0)"},
    {"ExponentialNode", "{m_ExponentialBase|exp|exp2}($0)"},
    {"LengthNode", "length($0)"},
    {"LogNode", "{m_LogBase|log|log2|log10}($0)"},
    {"ModuloNode", "fmod($0, $1)"},
    {"NegateNode", "-$0"},
    {"NormalizeNode", "normalize($0)"},
    {"PosterizeNode", "floor($0 * $1) / $1"},
    {"ReciprocalNode", "{m_ReciprocalMethod|1.0 / $0|rcp($0)}"},
    {"ReciprocalSquareRootNode", "rsqrt($0)"},

    // Math: derivatives and interpolation
    {"DDXNode", "ddx($0)"},
    {"DDYNode", "ddy($0)"},
    {"DDXYNode", "fwidth($0)"},
    {"InverseLerpNode", "($2 - $0) / ($1 - $0)"},
    {"LerpNode", "lerp($0, $1, $2)"},
    {"SmoothstepNode", "smoothstep($0, $1, $2)"},

    // Math: matrices
    {"MatrixConstructionNode", .outputs = {[4] = MATRIX_ROWS("float4x4($0, $1, $2, $3)"),
                                           [5] = MATRIX_ROWS("float3x3($0.xyz, $1.xyz, $2.xyz)"),
                                           [6] = MATRIX_ROWS("float2x2($0.xy, $1.xy)")}},
    {"MatrixDeterminantNode", "determinant($0)"},
    {"MatrixTransposeNode", "transpose($0)"},
    {"MatrixSplitNode", .outputs = {[1] = MATRIX_PART(0),
                                    [2] = MATRIX_PART(1),
                                    [3] = "{width|0|0|" MATRIX_PART(2) "|" MATRIX_PART(2) "}",
                                    [4] = "{width|0|0|0|" MATRIX_PART(3) "}"}},

    // Math: ranges and rounding
    {"ClampNode", "clamp($0, $1, $2)"},
    {"FractionNode", "frac($0)"},
    {"MaximumNode", "max($0, $1)"},
    {"MinimumNode", "min($0, $1)"},
    {"OneMinusNode", "1.0 - $0"},
    {"RandomRangeNode", "lerp($1, $2, Graph_SineHash($0))"},
    {"RemapNode", "lerp($2.x, $2.y, ($0 - $1.x) / ($1.y - $1.x))"},
    {"SaturateNode", "saturate($0)"},
    {"CeilingNode", "ceil($0)"},
    {"FloorNode", "floor($0)"},
    {"RoundNode", "round($0)"},
    {"SignNode", "sign($0)"},
    {"StepNode", "step($0, $1)"},
    {"TruncateNode", "trunc($0)"},

    // Math: trigonometry
    {"SineNode", "sin($0)"},
    {"CosineNode", "cos($0)"},
    {"TangentNode", "tan($0)"},
    {"ArcsineNode", "asin($0)"},
    {"ArccosineNode", "acos($0)"},
    {"ArctangentNode", "atan($0)"},
    {"Arctangent2Node", "atan2($0, $1)"},
    {"HyperbolicSineNode", "sinh($0)"},
    {"HyperbolicCosineNode", "cosh($0)"},
    {"HyperbolicTangentNode", "tanh($0)"},
    {"DegreesToRadiansNode", "radians($0)"},
    {"RadiansToDegreesNode", "degrees($0)"},

    // Math: vectors
    {"CrossProductNode", "cross($0, $1)"},
    {"DistanceNode", "distance($0, $1)"},
    {"DotProductNode", "dot($0, $1)"},
    {"FresnelNode", "pow(saturate(1.0 - dot(normalize($0), normalize($1))), $2)"},
    {"ProjectionNode", "dot($0, $1) / dot($1, $1) * $1"},
    {"RejectionNode", "$0 - dot($0, $1) / dot($1, $1) * $1"},
    {"ReflectionNode", "reflect($0, $1)"},
    {"RefractNode", .shared = "Graph_Refract($0, $1, $2, $3, {m_RefractMode=1|true|false})",
     .outputs = {[4] = "$s.xyz", [5] = "$s.w"}},
    {"RotateAboutAxisNode", "Graph_RotateAbout($0, normalize($1), " ANGLE("$2") ")"},
    {"SphereMaskNode", "saturate(1.0 - (distance($0, $1) - $2) / (1.0 - $3))"},
    {"TransformNode",
     .shared = "float4({m_ConversionType|" POSITION_TO_WORLD "|" VECTOR_TO_WORLD(
         "mul((float3x3)UNITY_MATRIX_M, $0)") "|" VECTOR_TO_WORLD("mul($0, (float3x3)UNITY_MATRIX_I_M)") "}, 0)",
     .value = "{m_ConversionType|" POSITION_FROM_WORLD "|" VECTOR_FROM_WORLD(
         "mul((float3x3)UNITY_MATRIX_I_M, $s.xyz)") "|" VECTOR_FROM_WORLD("mul($s.xyz, (float3x3)UNITY_MATRIX_M)") "}"},

    // Math: waves. The first version of the noise wave looks at one channel only.
    {"NoiseSineWaveNode", "{m_SGVersion|(float)|}(sin($0) + lerp($1.x, $1.y, "
                          "frac(sin((sin($0) - sin($0 + 1.0)) * 91.2228) * 43758.5453)))"},
    {"SawtoothWaveNode", "frac($0 + 0.5) * 2.0 - 1.0"},
    {"SquareWaveNode", "frac($0) > 0.5 ? -1.0 : 1.0"},
    {"TriangleWaveNode", "abs(frac($0 + 0.5) * 4.0 - 2.0) - 1.0"},

    // Channel
    {"CombineNode", .outputs = {[4] = "float4($0, $1, $2, $3)", [5] = "float3($0, $1, $2)", [6] = "float2($0, $1)"}},
    {"SplitNode", .outputs = {[1] = "{width|$0|$0.x|$0.x|$0.x}",
                              [2] = "{width|0.0|$0.y|$0.y|$0.y}",
                              [3] = "{width|0.0|0.0|$0.z|$0.z}",
                              [4] = "{width|0.0|0.0|0.0|$0.w}"}},
    {"FlipNode", "$0 * ($T)float4({m_RedChannel|1|-1}, {m_GreenChannel|1|-1}, {m_BlueChannel|1|-1}, "
                 "{m_AlphaChannel|1|-1})"},

    // UV
    {"FlipbookNode", "Graph_Flipbook($0, float2($1, $2), $3, bool2({m_InvertX}, {m_InvertY=1}))"},
    // Unity divides the angle by 6.28 and not by a whole turn. Seams in users' textures are placed to suit.
    {"PolarCoordinatesNode", "float2(2.0 * distance($0, $1) * $2, atan2($0.x - $1.x, $0.y - $1.y) / 6.28 * $3)"},
    {"RadialShearNode", "$0 + $3 + $2 * dot($0 - $1, $0 - $1) * float2($0.y - $1.y, $1.x - $0.x)"},
    {"RotateNode", "$1 + Graph_Turn($0 - $1, -" ANGLE("$2") ")"},
    {"SpherizeNode", "$0 + $3 + $2 * pow(dot($0 - $1, $0 - $1), 2.0) * ($0 - $1)"},
    {"TilingAndOffsetNode", "$0 * $1 + $2"},
    {"TwirlNode", "$1 + $3 + Graph_Turn($0 - $1, $2 * distance($0, $1))"},

    // Utility
    {"AllNode", "all($0)"},
    {"AnyNode", "any($0)"},
    {"AndNode", "$0 && $1"},
    {"OrNode", "$0 || $1"},
    {"NandNode", "!($0 && $1)"},
    {"NotNode", "!$0"},
    {"BranchNode", "$0 ? $1 : $2"},
    {"ComparisonNode", "$0 {m_ComparisonType|==|!=|<|<=|>|>=} $1"},
    {"IsNanNode", "isnan($0)"},
    {"IsInfiniteNode", "isinf($0)"},
    {"IsFrontFaceNode", "@isFrontFace"},
    {"PreviewNode", "$0"},
    {"SelectableBranchNode", "(int)$0 == 1 ? $2 : (int)$0 == 2 ? $3 : (int)$0 == 3 ? $4 : (int)$0 == 4 ? $5 : $1"},
    {"SplitTextureTransformNode",
     .outputs = {[1] = "$0.scaleTranslate.xy", [2] = "$0.scaleTranslate.zw", [3] = "Graph_WithoutTiling($0)"}},
};

const NodeFamily MATH_NODES = {ROWS, COUNT_OF(ROWS)};
