// The Artistic and Procedural families, and the UV nodes that read textures.
#include "graph/generate/nodes.h"

// $0 is the base and $1 the layer over it.
#define BLEND_MODES                                                                                          \
    "1.0 - (1.0 - $1) / ($0 + 1e-12)|"                                                    /* Burn */         \
    "min($0, $1)|"                                                                        /* Darken */       \
    "abs($0 - $1)|"                                                                       /* Difference */   \
    "$0 / clamp(1.0 - $1, 1e-6, 0.999999)|"                                               /* Dodge */        \
    "$0 / ($1 + 1e-12)|"                                                                  /* Divide */       \
    "$0 * (1.0 - $1) + $1 * (1.0 - $0)|"                                                  /* Exclusion */    \
    "$1 > 0.5 ? " DOUBLE_SCREEN " : 2.0 * $0 * $1|"                                       /* Hard Light */   \
    "step(1.0, $0 + $1)|"                                                                 /* Hard Mix */     \
    "max($0, $1)|"                                                                        /* Lighten */      \
    "$0 + $1 - 1.0|"                                                                      /* Linear Burn */  \
    "$0 + $1|"                                                                            /* Linear Dodge */ \
    "$1 < 0.5 ? max($0 + 2.0 * $1 - 1.0, 0.0) : min($0 + 2.0 * $1 - 1.0, 1.0)|"           /* Linear Light */ \
    "2.0 * $0 + $1 - 1.0|"                                                                /* ... Add Sub */  \
    "$0 * $1|"                                                                            /* Multiply */     \
    "1.0 - abs($0 + $1 - 1.0)|"                                                           /* Negation */     \
    "$0 > 0.5 ? " DOUBLE_SCREEN " : 2.0 * $0 * $1|"                                       /* Overlay */      \
    "$1 < 0.5 ? min(2.0 * $0, $1) : max(2.0 * $0 - 1.0, $1)|"                             /* Pin Light */    \
    "$0 + $1 - $0 * $1|"                                                                  /* Screen */       \
    "$0 + (2.0 * $1 - 1.0) * ($1 < 0.5 ? $0 - $0 * $0 : sqrt($0) - $0)|"                  /* Soft Light */   \
    "$0 - $1|"                                                                            /* Subtract */     \
    "$0 < 0.5 ? 1.0 - (0.5 - 0.5 * $1) / max($0, 1e-6) : 0.5 * $1 / max(1.0 - $0, 1e-6)|" /* Vivid Light */  \
    "$1"                                                                                  /* Overwrite */
#define DOUBLE_SCREEN "2.0 * ($0 + $1 - $0 * $1) - 1.0"
#define MIXER_ROW(name) "{m_ChannelMixer." name ".x}, {m_ChannelMixer." name ".y}, {m_ChannelMixer." name ".z}"
// Files from before the choice of hash have the legacy one.
#define LEGACY_HASH "{m_HashType=1|false|true}"
#define TRIPLANAR_ARGUMENTS "($1.tex, $2.samplerstate, $3 * $5, $4, $6)"
#define TRIPLANAR_NORMAL "Graph_TriplanarNormal" TRIPLANAR_ARGUMENTS

static const NodeRow ROWS[] = {
    // Artistic: adjustment
    {"ChannelMixerNode",
     "mul(float3x3(" MIXER_ROW("outRed") ", " MIXER_ROW("outGreen") ", " MIXER_ROW("outBlue") "), $0)"},
    // Middle grey, 0.5 to the power 2.2, stays as it is.
    {"ContrastNode", "lerp(0.21763764, $0, $1)"},
    {"HueNode", "Graph_HsvToRgb(Graph_RgbToHsv($0) + float3($1{m_HueMode| / 360.0|}, 0, 0))"},
    {"InvertColorsNode", "abs($0 - ($T)float4({m_RedChannel}, {m_GreenChannel}, {m_BlueChannel}, {m_AlphaChannel}))"},
    {"ReplaceColorNode", "lerp($0, $2, Graph_ColorMatch($0, $1, $3, $5))", .absent = {[5] = "0.0"}},
    {"SaturationNode", "lerp(dot($0, float3(0.2126729, 0.7151522, 0.072175)), $0, $1)"},
    {"WhiteBalanceNode", "Graph_WhiteBalance($0, $1, $2)"},

    // Artistic: blending, filters and masks
    {"BlendNode", "lerp($0, {m_BlendMode=15|" BLEND_MODES "}, $3)", .absent = {[3] = "1.0"}},
    {"DitherNode", "$0 - Graph_DitherThreshold($1.xy * _ScreenParams.xy)"},
    {"FadeTransitionNode", "saturate($2 + $3 * ($1 + $2 - 1.0))"},
    {"ChannelMaskNode", "$0 * ($T)Graph_ChannelMask({m_ChannelMask=-1}, {width|1|2|3|4})"},
    {"ColorMaskNode", "Graph_ColorMatch($0, $1, $2, $4)", .absent = {[4] = "0.0"}},
    // The spaces are sRGB, linear and HSV, which is taken of sRGB.
    {"ColorspaceConversionNode", "{m_Conversion.from|{m_Conversion.to|$0|Graph_SrgbToLinear($0)|Graph_RgbToHsv($0)}|"
                                 "{m_Conversion.to|Graph_LinearToSrgb($0)|$0|Graph_RgbToHsv(Graph_LinearToSrgb($0))}|"
                                 "{m_Conversion.to|Graph_HsvToRgb($0)|Graph_SrgbToLinear(Graph_HsvToRgb($0))|$0}}"},

    // Artistic: normals
    {"NormalBlendNode",
     "{m_BlendMode|Graph_Normalize(float3($0.xy + $1.xy, $0.z * $1.z))|Graph_ReorientNormal($0, $1)}"},
    {"NormalFromHeightNode", "{m_OutputSpace|mul(@tangentToWorld, |(}Graph_BumpNormal($0, $2, @positionWS, @normalWS))",
     .absent = {[2] = "0.01"}},
    {"NormalFromTextureNode", "Graph_SlopeNormal($0.tex, $2.samplerstate, $0.GetTransformedUV($1), $3, $4)"},
    {"NormalReconstructZNode", "normalize(float3($0, sqrt(max(1.0 - dot($0, $0), 0.0))))"},
    {"NormalStrengthNode", "lerp(float3(0, 0, 1), $0, float3($1, $1, saturate($1)))"},
    {"NormalUnpackNode", "{m_NormalMapSpace|Graph_TangentNormal|Graph_ObjectNormal}($0).xyz"},

    // Procedural
    {"CheckerboardNode", "lerp($1, $2, Graph_Checker(($0 + 0.5) * $3))"},
    {"GradientNoiseNode", "Graph_GradientNoise($0 * $1, " LEGACY_HASH ")"},
    {"NoiseNode", "Graph_SimpleNoise($0 * $1, " LEGACY_HASH ")"},
    {"VoronoiNode", .shared = "Graph_Voronoi($0 * $2, $1, " LEGACY_HASH ").xyxy",
     .outputs = {[3] = "$s.x", [4] = "$s.y"}},
    {"EllipseNode", "Graph_Inside(length(($0 * 2.0 - 1.0) / float2($2, $3)))"},
    {"PolygonNode", "Graph_Polygon(($0 * 2.0 - 1.0) / float2($2, $3), $1)"},
    {"RectangleNode", "{m_ClampType|Graph_Rectangle|Graph_FilteredRectangle}($0 * 2.0 - 1.0, float2($1, $2))"},
    {"RoundedPolygonNode", "Graph_RoundedPolygon($0 * 2.0 - 1.0, float2($1, $2), $3, $4)"},
    {"RoundedRectangleNode", "Graph_RoundedRectangle($0 * 2.0 - 1.0, float2($1, $2), $3)"},

    // UV
    {"ParallaxMappingNode",
     "Graph_Parallax($1.tex, $2.samplerstate, $1.GetTransformedUV($4), {m_Channel=1}, $3 * 0.01, @viewDirectionTS)"},
    {"ParallaxOcclusionMappingNode",
     .shared = "Graph_ParallaxOcclusion($2.tex, $3.samplerstate, $2.GetTransformedUV($6 * $10 + $11), {m_Channel}, "
               "$4 * 0.01, $5, $10, $12, $7, $8, @viewDirectionTS)",
     .outputs = {"$s.z", "$s.xy"}, .absent = {[10] = "float2(1, 1)", [11] = "float2(0, 0)", [12] = "float2(1, 1)"}},
    {"TriplanarNode",
     .shared = "{m_TextureType|Graph_Triplanar" TRIPLANAR_ARGUMENTS "|float4({m_InputSpace=4|"
               "mul(" TRIPLANAR_NORMAL ", (float3x3)UNITY_MATRIX_I_M)|mul(" TRIPLANAR_NORMAL
               ", (float3x3)UNITY_MATRIX_V)|" TRIPLANAR_NORMAL "|mul(" TRIPLANAR_NORMAL
               ", @tangentToWorld)|" TRIPLANAR_NORMAL "}, 1)}",
     .value = "{m_TextureType|$s|float4(Graph_Normalize({m_NormalOutputSpace=3|mul($s.xyz, (float3x3)UNITY_MATRIX_M)|"
              "mul((float3x3)UNITY_MATRIX_V, $s.xyz)|$s.xyz|mul(@tangentToWorld, $s.xyz)|$s.xyz}), 1)}"},
};

const NodeFamily SURFACE_NODES = {ROWS, COUNT_OF(ROWS)};
