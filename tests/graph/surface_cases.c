#include "graph/node_cases.h"

// Each mode as image editors define it, for a base `a` and a layer `b`.
static double blend(size_t mode, double a, double b) {
    double multiplied = 2 * a * b;
    double screened = 1 - 2 * (1 - a) * (1 - b);
    const double results[] = {
        1 - (1 - b) / a,
        fmin(a, b),
        fabs(b - a),
        a / (1 - b),
        a / b,
        a + b - 2 * a * b,
        b <= 0.5 ? multiplied : screened,
        b >= 1 - a,
        fmax(a, b),
        a + b - 1,
        a + b,
        unit_range(a + 2 * b - 1),
        b + 2 * a - 1,
        a * b,
        1 - fabs(1 - b - a),
        a <= 0.5 ? multiplied : screened,
        b >= 0.5 ? fmax(2 * (a - 0.5), b) : fmin(2 * a, b),
        1 - (1 - a) * (1 - b),
        b < 0.5 ? 2 * a * b + a * a * (1 - 2 * b) : sqrt(a) * (2 * b - 1) + 2 * a * (1 - b),
        a - b,
        a < 0.5 ? 1 - (1 - b) / (2 * a) : b / (2 * (1 - a)),
        b,
    };
    return mix(a, results[mode], 0.75);
}

static void colors(NodeCases *cases) {
    for (size_t mode = 0; mode < 22; mode++)
        CASE("Blend", SETTINGS("'m_BlendMode': %zu", mode), "0:d=0.1,0.9,0.3,0.8 1:d=0.3,0.6,0.8,0.1 3:1=0.75 >2:d",
             blend(mode, 0.1, 0.3), blend(mode, 0.9, 0.6), blend(mode, 0.3, 0.8), blend(mode, 0.8, 0.1));
    CASE("ChannelMixer", "'m_ChannelMixer': {'outRed': {'y': 1}, 'outGreen': {'x': 1, 'z': 2}, 'outBlue': {'z': -1}}",
         "0:3=1,2,3 >1:3", 2, 7, -3);
    CASE("Contrast", "", "0:3=0.1,0.5,1 1:1=2 >2:3", 0.2 - pow(0.5, 2.2), 1 - pow(0.5, 2.2), 2 - pow(0.5, 2.2));
    CASE("Hue", "", "0:3=0.8,0.4,0.2 1:1=120 >2:3", 0.2, 0.8, 0.4);
    CASE("Hue", "'m_HueMode': 1", "0:3=0.8,0.4,0.2 1:1=-0.5 >2:3", 0.2, 0.6, 0.8);
    CASE("InvertColors", "'m_RedChannel': true", "0:d=0.2,0.3 >1:d", 0.8, 0.3);
    CASE("ReplaceColor", "", "0:3=0.5,0,0 1:3=0,0,0 2:3=0,1,0 3:1=0.25 5:1=1 >4:3", 0.125, 0.75, 0);
    double luma = 0.2126729 * 0.8 + 0.7151522 * 0.4 + 0.072175 * 0.2;
    CASE("Saturation", "", "0:3=0.8,0.4,0.2 1:1=0.5 >2:3", mix(luma, 0.8, 0.5), mix(luma, 0.4, 0.5),
         mix(luma, 0.2, 0.5));
    CASE("WhiteBalance", "", "0:3=0.8,0.4,0.2 1:1=0 2:1=0 >3:3", 0.8, 0.4, 0.2);
    // The colour of the white that it adapts from, at x = 0.31271 - 0.05 on the daylight locus, becomes grey.
    double x = 0.26271;
    double y = 2.87 * x - 3 * x * x - 0.27509507;
    double cones[] = {(0.7328 * x + 0.4296 * y - 0.1624 * (1 - x - y)) / y,
                      (-0.7036 * x + 1.6975 * y + 0.0061 * (1 - x - y)) / y,
                      (0.003 * x + 0.0136 * y + 0.9834 * (1 - x - y)) / y};
    CASE("WhiteBalance", "",
         SETTINGS("0:3=%f,%f,%f 1:1=0.6 2:1=0 >3:3", 2.85847 * cones[0] - 1.62879 * cones[1] - 0.024891 * cones[2],
                  -0.210182 * cones[0] + 1.1582 * cones[1] + 0.000324 * cones[2],
                  -0.041812 * cones[0] - 0.118169 * cones[1] + 1.06867 * cones[2]),
         1, 1, 1);
    static const int BAYER[4][4] = {{1, 9, 3, 11}, {13, 5, 15, 7}, {4, 12, 2, 10}, {16, 8, 14, 6}};
    for (int i = 0; i < 16; i++) {
        int column = i / 4;
        CASE("Dither", "", SETTINGS("0:d=1 1:4=%f,%f >2:d", (column + 4.5) / 8, (i % 4 + 0.5) / 8),
             1 - BAYER[column][i % 4] / 17.0);
    }
    CASE("FadeTransition", "", "1:1=0.7 2:1=0.5 3:1=2 >0:1", 0.5 * 3 + (0.7 - 1) * 2);
    CASE("ChannelMask", "'m_ChannelMask': 5", "0:d=1,2,3,4 >1:d", 1, 0, 3, 0);
    CASE("ChannelMask", "'m_ChannelMask': -1", "0:d=1,2 >1:d", 1, 2);
    CASE("ColorMask", "", "0:3=0.3,0.4,0 1:3=0,0,0 2:1=0.25 4:1=1 >3:1", 0.75);
#define CONVERT(from, to, input, ...)                                                                        \
    CASE("ColorspaceConversion", "'m_Conversion': {'from': " #from ", 'to': " #to "}", "0:3=" input " >1:3", \
         __VA_ARGS__)
    CONVERT(0, 1, "0.5,0.02,1", linear_of(0.5), linear_of(0.02), 1);
    CONVERT(1, 0, "0.5,0.002,1", srgb_of(0.5), srgb_of(0.002), 1);
    CONVERT(0, 2, "0.8,0.2,0.5", 330 / 360.0, 0.75, 0.8);
    CONVERT(0, 2, "0.2,0.5,0.8", 210 / 360.0, 0.75, 0.8);
    CONVERT(1, 2, "0,0.5,0", 120 / 360.0, 1, srgb_of(0.5));
    CONVERT(2, 0, "0.25,0.75,0.8", 0.5, 0.8, 0.2);
    CONVERT(2, 1, "0.25,0.75,0.8", linear_of(0.5), linear_of(0.8), linear_of(0.2));
}

static void normals(NodeCases *cases) {
    double length = sqrt(0.6 * 0.6 * 2 + 0.64 * 0.64);
    CASE("NormalBlend", "", "0:3=0.6,0,0.8 1:3=0,0.6,0.8 >2:3", 0.6 / length, 0.6 / length, 0.64 / length);
    CASE("NormalBlend", "'m_BlendMode': 1", "0:3=0.6,0,0.8 1:3=0.6,0,0.8 >2:3", sin(2 * asin(0.6)), 0,
         cos(2 * asin(0.6)));
    CASE("NormalReconstructZ", "", "0:2=0.36,0.48 >2:3", 0.36, 0.48, 0.8);
    CASE("NormalStrength", "", "0:3=0.6,0,0.8 1:1=0.5 >2:3", 0.3, 0, 0.9);
    CASE("NormalUnpack", "", "0:4=1,0.74,0,0.68 >1:3", 0.36, 0.48, 0.8);
    CASE("NormalUnpack", "'m_NormalMapSpace': 1", "0:4=0.68,0.74,0.1,0 >1:3", 0.36, 0.48, -0.8);
    // The height is U, which rises by a quarter in a metre.
    const char *uv = sketch_node(&cases->sketch, "UVNode", "", ">0:4");
    sketch_connect(&cases->sketch, uv, 0, CASE("NormalFromHeight", "", "0:1 2:1=3 >1:3", -0.6, 0, 0.8), 0);
    sketch_connect(&cases->sketch, uv, 0,
                   CASE("NormalFromHeight", "'m_OutputSpace': 1", "0:1 2:1=3 >1:3", -0.6, 0, -0.8), 0);
    CASE("NormalFromTexture", "", "0:Texture2DInput 1:UV 2:SamplerState 3:1=1 4:1=7.5 >5:3", -0.6, 0, 0.8);
}

static void projections(NodeCases *cases) {
    double weights[] = {0.36 * 0.36, 0.48 * 0.48, 0.8 * 0.8};
    CASE("Triplanar", "", "1:Texture2DInput 2:SamplerState 3:3=0.1,0.2,0.3 4:3=0.36,-0.48,0.8 5:1=2 6:1=2 >0:4",
         weights[0] * 0.6 + weights[1] * 0.2 + weights[2] * 0.2, weights[0] * 0.4 + weights[1] * 0.6 + weights[2] * 0.4,
         0.25, 0.5);
    // A normal map's X is red times alpha.
    CASE("Triplanar", "'m_TextureType': 1",
         "1:Texture2DInput 2:SamplerState 3:3=0.64,0.74,0 4:3=0,0,-1 5:1=1 6:1=1 >0:4", -0.36, 0.48, 0.8, 1);
    double distance = sqrt(0.75 * 0.75 * 2 + 2 * 2);
    double shift = (BOOTH_V - 0.5) * 0.5 * (0.75 / distance) / (2 / distance + 0.42);
    CASE("ParallaxMapping", "", "1:Texture2DInput 2:SamplerState 3:1=50 4:UV >0:2", BOOTH_U - shift, BOOTH_V + shift);
    // Blue is a level field three quarters of the way down. The node divides the view by the object's X and Z scales.
#define OCCLUSION_PORTS "2:Texture2DInput 3:SamplerState 4:1=50 5:1=7 6:UV 7:1=0 8:1=0 "
    CASE("ParallaxOcclusionMapping", "'m_Channel': 2", OCCLUSION_PORTS ">1:2", BOOTH_U + 0.375 * 0.375 / 2,
         BOOTH_V - 0.375 * 0.375 / 8);
    CASE("ParallaxOcclusionMapping", "'m_Channel': 2", OCCLUSION_PORTS ">0:1", 0.375 / (2 / distance));
}

static void cell_hash(int x, int y, double hash[2]) {
    uint32_t second = (uint32_t)y ^ 1103515245U;
    uint32_t first = ((uint32_t)x + second) * second;
    first = (first ^ first >> 5) * 0x27d4eb2dU;
    hash[0] = (first >> 8) / (double)0xffffff;
    hash[1] = ((second ^ first << 3) >> 8) / (double)0xffffff;
}

static double lattice_noise(double x, double y, double (*corner)(int x, int y, double dx, double dy),
                            double (*ease)(double t)) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        int right = i & 1;
        int up = i >> 1;
        double weight = fabs(1 - right - ease(fraction(x))) * fabs(1 - up - ease(fraction(y)));
        sum += weight * corner((int)floor(x) + right, (int)floor(y) + up, fraction(x) - right, fraction(y) - up);
    }
    return sum;
}

static double cubic(double t) { return 3 * pow(t, 2) - 2 * pow(t, 3); }
static double quintic(double t) { return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3); }

static double corner_value(int x, int y, double dx, double dy) {
    double hash[2];
    cell_hash(x, y, hash);
    return hash[0];
}

static double slope(double hash, double dx, double dy) {
    double x = hash - floor(hash + 0.5);
    double y = fabs(hash) - 0.5;
    return (x * dx + y * dy) / hypot(x, y);
}

static double corner_slope(int x, int y, double dx, double dy) { return slope(corner_value(x, y, 0, 0), dx, dy); }

static double legacy_slope(int x, int y, double dx, double dy) {
    int first = (34 * x + 1) * x % 289 + y;
    return slope((34 * first + 1) * first % 289 % 41 / 41.0 * 2 - 1, dx, dy);
}

static void noise(NodeCases *cases) {
    double octaves = 0;
    for (int i = 0; i < 3; i++)
        octaves += lattice_noise(13.7 / exp2(i), -4.2 / exp2(i), corner_value, cubic) * exp2(i - 3);
    CASE("Noise", "'m_HashType': 0", "0:2=1.37,-0.42 1:1=10 >2:1", octaves);
    CASE("GradientNoise", "'m_HashType': 0", "0:2=1.37,-0.42 1:1=10 >2:1",
         lattice_noise(13.7, -4.2, corner_slope, quintic) + 0.5);
    CASE("GradientNoise", "", "0:2=1.37,0.42 1:1=10 >2:1", lattice_noise(13.7, 4.2, legacy_slope, quintic) + 0.5);
    for (int legacy = 0; legacy < 2; legacy++) {
        double nearest = INFINITY;
        double cell = 0;
        for (int x = 0; x <= 2; x++) {
            for (int y = -1; y <= 1; y++) {
                double hash[2] = {fraction(sin(15.27 * x + 99.41 * y)), fraction(sin(47.63 * x + 89.98 * y))};
                if (!legacy) cell_hash(x, y, hash);
                double site = sin(hash[1] * 3) / 2 + 0.5;
                double gap = hypot(x + site - 1.85, y + cos(hash[0] * 3) / 2 + 0.5 - 0.1);
                if (gap < nearest) cell = site;
                nearest = fmin(nearest, gap);
            }
        }
        CASE("Voronoi", SETTINGS("'m_HashType': %d", legacy), "0:2=0.37,0.02 1:1=3 2:1=5 >3:1", nearest);
        CASE("Voronoi", SETTINGS("'m_HashType': %d", legacy), "0:2=0.37,0.02 1:1=3 2:1=5 >4:1", cell);
    }
}

// Feeds a shape a UV that barely changes between pixels, at a distance and an angle from the shape's middle.
static void probe_shape(NodeCases *cases, const char *node, double radius, double degrees) {
    const char *ports = SETTINGS("0:UV 1:2=0.001,0.001 2:2=%f,%f >3:2", 0.5 + radius / 2 * cos(degrees * M_PI / 180),
                                 0.5 + radius / 2 * sin(degrees * M_PI / 180));
    sketch_connect(&cases->sketch, sketch_node(&cases->sketch, "TilingAndOffsetNode", "", ports), 3, node, 0);
}

static void shapes(NodeCases *cases) {
    const struct {
        const char *type, *settings, *ports;
        double degrees, edge;
    } edges[] = {
        {"EllipseNode", "", "2:1=0.8 3:1=0.4 >4:1", 45, 1 / hypot(M_SQRT1_2 / 0.8, M_SQRT1_2 / 0.4)},
        {"PolygonNode", "", "1:1=3 2:1=0.8 3:1=0.8 >4:d", 90, 0.8},
        {"PolygonNode", "", "1:1=3 2:1=0.8 3:1=0.8 >4:d", 270, 0.4},
        {"RectangleNode", "", "1:1=0.8 2:1=0.4 >3:1", 45, 0.4 * M_SQRT2},
        {"RectangleNode", "'m_ClampType': 1", "1:1=0.8 2:1=0.4 >3:1", 180, 0.8},
        {"RoundedRectangleNode", "", "1:1=0.8 2:1=0.8 3:1=0.2 >4:1", 45, 0.4 * M_SQRT2 + 0.4},
        {"RoundedPolygonNode", "", "1:1=0.8 2:1=0.8 3:1=4 4:1=0.5 >5:1", 0, 0.8 * M_SQRT1_2},
        {"RoundedPolygonNode", "", "1:1=0.8 2:1=0.8 3:1=4 4:1=0.5 >5:1", 45,
         0.8 * M_SQRT1_2 * (tan(M_PI / 8) * (M_SQRT2 - 1) + 1)},
    };
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        for (int inside = 0; inside < 2; inside++) {
            const char *node = node_case(cases, edges[i].type, edges[i].settings, SETTINGS("0:2 %s", edges[i].ports),
                                         (double[]){inside}, 1);
            probe_shape(cases, node, edges[i].edge * (inside ? 0.98 : 1.02), edges[i].degrees);
        }
    }
    probe_shape(cases, CASE("Checkerboard", "", "0:2 1:3=1,2,3 2:3=4,5,6 3:2=1,1 >4:3", 4, 5, 6), 0.5, 45);
    probe_shape(cases, CASE("Checkerboard", "", "0:2 1:3=1,2,3 2:3=4,5,6 3:2=1,1 >4:3", 1, 2, 3), 0.5, 135);
}

void surface_cases(NodeCases *cases) {
    colors(cases);
    normals(cases);
    projections(cases);
    noise(cases);
    shapes(cases);
}
