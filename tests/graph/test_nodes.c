// Every node's value, on the device. A family's cases make one graph, whose properties pick the number to show.
#include "graph/generate/nodes.h"
#include "graph/node_cases.h"

enum { RAMP_SIDE = 8 };

static NodeCases begin_cases(Test *test) {
    NodeCases cases = {sketch_begin(test, "Unlit", "'m_SurfaceType': 1")};
    cases.ramp = sketch_property(&cases.sketch, "Texture2D", "_Ramp", "");
    return cases;
}

// The picture holds the chosen number's positive part in red and its negative part in green.
static const char *save_cases(NodeCases *cases) {
    Sketch *sketch = &cases->sketch;
    const char *chosen = sketch_property(sketch, "Vector2", "_Chosen", "");
    const char *chain = NULL;
    for (size_t i = 0; i < cases->list.count; i++) {
        const char *link = sketch_function(sketch, "Choose", "Out = Chosen.x == Index ? Value : Before;",
                                           SETTINGS("0:4:Value 1:4:Before 2:1=%zu:Index 3:2:Chosen >4:4:Out", i));
        sketch_connect(sketch, cases->list.items[i].node, cases->list.items[i].output, link, 0);
        sketch_connect(sketch, chosen, 0, link, 3);
        if (chain) sketch_connect(sketch, chain, 4, link, 1);
        chain = link;
    }
    const char *show = sketch_function(sketch, "Show",
                                       "float n = Value[(int)Chosen.y]; Out = float3(max(n, 0), max(-n, 0), isnan(n));",
                                       "0:4:Value 1:2:Chosen >2:3:Out");
    sketch_connect(sketch, chain, 4, show, 0);
    sketch_connect(sketch, chosen, 0, show, 1);
    sketch_block(sketch, "SurfaceDescription.BaseColor", "ColorRGB", show, 2);
    return sketch_save(sketch, "Cases.shadergraph", NULL);
}

static void set_up_inputs(Booth *booth, cel_material *material) {
    float texels[RAMP_SIDE][RAMP_SIDE][4];
    for (int y = 0; y < RAMP_SIDE; y++) {
        for (int x = 0; x < RAMP_SIDE; x++) {
            texels[y][x][0] = ((float)x + 0.5F) / RAMP_SIDE;
            texels[y][x][1] = 1 - ((float)y + 0.5F) / RAMP_SIDE;
            texels[y][x][2] = 0.25F;
            texels[y][x][3] = 0.5F;
        }
    }
    cel_texture *ramp = cel_texture_create(
        booth->renderer, &(cel_texture_desc){.image = {RAMP_SIDE, RAMP_SIDE, CEL_FORMAT_FLOAT, texels}}, NULL);
    booth_set(material, "_Ramp", cel_texture_value(ramp));
    booth_set(material, "_Tiled", cel_texture_value(ramp));
    booth_set(material, "_Tiled_ST", cel_vector_value(0.5F, 1, 0.125F, 0.25F));
    booth_set(material, "_State", cel_float_value(2));
    booth_set(material, "_isOn", cel_float_value(1));
    booth_set(material, "_SliderValue", cel_vector_value(1, 2, 3, 4));
    booth_set(material, "_RangeBarValue", cel_vector_value(5, 6, 7, 8));
    booth->frame.ambient.color = (cel_color){0.5F, 0.25F, 1, 1};
    booth->frame.fog = (cel_fog){CEL_FOG_LINEAR, {0, 1, 0, 1}, .start = 100, .end = 200};
    booth->frame.pipeline.depth_texture = true;
    booth->frame.pipeline.opaque_texture = true;
}

static void run_family(Test *test, void (*add_cases)(NodeCases *cases)) {
    NodeCases cases = begin_cases(test);
    add_cases(&cases);
    Booth booth = booth_open(test);
    cel_material *material = booth_material(&booth, save_cases(&cases));
    set_up_inputs(&booth, material);
    int failures = 0;
    for (size_t i = 0; i < cases.list.count; i++) {
        const NodeCase *item = &cases.list.items[i];
        for (size_t part = 0; part < item->width; part++) {
            booth_set(material, "_Chosen", cel_vector_value((float)i, (float)part, 0, 0));
            cel_vec3 pixel = booth_draw(&booth, material);
            double value = pixel.z > 0 ? NAN : pixel.x - pixel.y;
            // The picture's floats have 11 bits.
            if (fabs(value - item->expected[part]) <= 0.003 * fmax(1, fabs(item->expected[part]))) continue;
            print_error("%s %s: component %zu is %g, not %g\n", item->type, item->settings, part, value,
                        item->expected[part]);
            failures++;
        }
    }
    booth_close(&booth);
    assert_int_equal(failures, 0);
}

TEST(math_channel_uv_and_utility_nodes) { run_family(test, math_cases); }
TEST(input_nodes) { run_family(test, input_cases); }
TEST(artistic_and_procedural_nodes) { run_family(test, surface_cases); }

TEST(sample_buffer_reads_the_picture_and_the_normals) {
    Booth booth = booth_open(test);
    for (int normals = 0; normals < 2; normals++) {
        Sketch sketch = sketch_begin(test, "Fullscreen", "");
        const char *sample =
            sketch_node(&sketch, "UniversalSampleBufferNode", normals ? "'m_BufferType': 0" : "'m_BufferType': 2",
                        normals ? "0:ScreenPosition >2:3" : "0:ScreenPosition >2:4");
        const char *inverse = sketch_node(&sketch, "OneMinusNode", "", "0:d >1:d");
        sketch_connect(&sketch, sample, 2, inverse, 0);
        sketch_block(&sketch, "SurfaceDescription.BaseColor", "ColorRGB", inverse, 1);
        booth.feature =
            booth_material(&booth, sketch_save(&sketch, normals ? "Normals.shadergraph" : "Invert.shadergraph", NULL));
        cel_vec3 pixel = booth_draw(&booth, NULL);
        assert_near(pixel.x, normals ? 1 : 0.75, 0.01);
        assert_near(pixel.z, normals ? 2 : 0.25, 0.01);
    }
    booth_close(&booth);
}

TEST(every_row_has_a_case) {
    NodeCases cases = begin_cases(test);
    math_cases(&cases);
    input_cases(&cases);
    surface_cases(&cases);
    json_decref(cases.sketch.objects);
    const NodeFamily *families[] = {&MATH_NODES, &INPUT_NODES, &SURFACE_NODES};
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        for (size_t i = 0; i < families[family]->count; i++) {
            const char *type = families[family]->rows[i].type;
            bool covered = text_equal(type, "UniversalSampleBufferNode");
            ARRAY_EACH(item, &cases.list) covered |= text_equal(item->type, type);
            if (!covered) fail_msg("%s has no case", type);
        }
    }
}

TEST_MAIN(TEST_CASE(math_channel_uv_and_utility_nodes), TEST_CASE(input_nodes),
          TEST_CASE(artistic_and_procedural_nodes), TEST_CASE(sample_buffer_reads_the_picture_and_the_normals),
          TEST_CASE(every_row_has_a_case))
