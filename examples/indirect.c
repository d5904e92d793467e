// A kernel decides where cubes go and how many there are, and one indirect draw shows them, to indirect.png.
#include <celadon/celadon.h>

enum { SIDE = 64, CUBE_INDICES = 36 };

static const char KERNEL[] =
    "#pragma kernel Scatter\n"
    "AppendStructuredBuffer<float3> _Places;\n"
    "[numthreads(8, 8, 1)] void Scatter(uint2 id : SV_DispatchThreadID) {\n"
    "    float2 place = id - 31.5;\n"
    "    float height = 3 * cos(length(place) / 2);\n"
    "    if (height > 0 && length(place) < 30) _Places.Append(float3(place.x, height, place.y));\n"
    "}\n";

static const char SHADER[] =
    "Shader \"Cubes\" { SubShader { Pass { HLSLPROGRAM\n"
    "#pragma target 4.5\n"
    "#pragma vertex Vertex\n"
    "#pragma fragment Fragment\n"
    "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl\"\n"
    "StructuredBuffer<float3> _Places;\n"
    "float4 Vertex(float3 corner : POSITION, uint cube : SV_InstanceID, out float3 color : COLOR) : SV_POSITION {\n"
    "    color = float3(0.2, 0.7, 0.5) * (0.1 + (corner.y + 0.5) * _Places[cube].y / 3);\n"
    "    return TransformWorldToHClip(_Places[cube] + 0.8 * corner);\n"
    "}\n"
    "float4 Fragment(float3 color : COLOR) : SV_Target { return float4(color, 1); }\n"
    "ENDHLSL } } }\n";

static bool draw(cel_renderer *renderer, cel_error *error) {
    const uint32_t words[5] = {CUBE_INDICES};
    cel_buffer *arguments = cel_buffer_create(renderer, &(cel_buffer_desc){.size = sizeof words, .data = words}, error);
    cel_buffer *places = cel_buffer_create(renderer, &(cel_buffer_desc){.size = sizeof(cel_vec3[SIDE][SIDE])}, error);
    cel_mesh *cube = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = "cube"}, error);
    cel_kernel *kernel = cel_kernel_create(renderer, &(cel_kernel_desc){.source = KERNEL}, error);
    cel_shader *shader = cel_shader_create(renderer, &(cel_shader_desc){.source = SHADER}, error);
    if (!arguments || !places || !cube || !kernel || !shader) return false;
    cel_material *material = cel_material_create(renderer, &(cel_material_desc){.loaded_shader = shader}, error);

    // The count goes from the kernel's buffer to the draw's arguments without passing through this program.
    if (!material || !cel_set_global(renderer, "_Places", cel_buffer_value(places), error) ||
        !cel_kernel_dispatch(kernel, &(cel_dispatch_desc){.threads = {SIDE, SIDE}}, error) ||
        !cel_buffer_copy_counter(places, arguments, sizeof(uint32_t), error))
        return false;

    cel_camera camera = {.position = {0, 40, -55}, .rotation = {38, 0, 0}, .fov = 40};
    cel_frame *frame = cel_frame_begin(
        renderer, &(cel_frame_desc){.width = 480, .height = 270, .camera = camera, .background = cel_rgb(0x101820)});
    cel_draw_mesh(frame, cube, &(cel_draw_desc){.material = material, .indirect = arguments});
    return cel_frame_save(frame, "indirect.png", error);
}

int main(void) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    bool drawn = renderer && draw(renderer, &error);
    if (!drawn) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !drawn;
}
