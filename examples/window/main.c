// A game's loop, in a GLFW window. Usage: window [SECONDS]
#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>
#include <celadon/celadon.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool create_surface(void *instance, void *surface, void *window) {
    return glfwCreateWindowSurface(instance, window, NULL, surface) == VK_SUCCESS;
}

static bool play(cel_renderer *renderer, GLFWwindow *window, double seconds, cel_error *error) {
    cel_model *frog = cel_model_load(renderer, "examples/models/frog.glb", error);
    if (!frog) return false;
    for (; !glfwWindowShouldClose(window) && glfwGetTime() < seconds; glfwPollEvents()) {
        cel_frame_desc desc = {
            .camera = {.position = {0, 1.2f, 2.5f}, .rotation = {14, 180, 0}, .fov = 35},
            .time = (float)glfwGetTime(),
            .background = cel_rgb(0x203040),
            .ambient.color = cel_rgb(0x606878),
        };
        glfwGetFramebufferSize(window, &desc.width, &desc.height);
        cel_frame *frame = cel_frame_begin(renderer, &desc);
        cel_add_light(frame, &(cel_light){.rotation = {40, 160, 0}, .intensity = 1});
        cel_draw_model(
            frame, frog,
            &(cel_draw_desc){.rotation = {0, 30 * desc.time, 0}, .clip = "Walk", .time = desc.time, .loop = true});
        if (!cel_frame_present(frame, error)) return false;
    }
    return true;
}

int main(int count, char **words) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window = glfwCreateWindow(640, 480, "Celadon", NULL, NULL);
    }
    if (!window) {
        fputs("A window cannot be opened\n", stderr);
        return 1;
    }
    cel_error error;
    cel_renderer *renderer =
        cel_renderer_create(&(cel_renderer_desc){.window = {.create_surface = create_surface, .user = window}}, &error);
    bool played = renderer && play(renderer, window, count > 1 ? strtod(words[1], NULL) : INFINITY, &error);
    if (!played) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    glfwTerminate();
    return !played;
}
