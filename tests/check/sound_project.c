#include "check/sound_project.h"

#include <string.h>

typedef struct Section {
    const char *name;
    TextBuilder text;
    bool used;
} Section;

typedef ARRAY(Section) Sections;

static Sections split_sections(Arena *arena, const char *text) {
    Sections sections = {0};
    while (*text) {
        size_t length = strcspn(text, "\n"), whole = length + (text[length] != '\0');
        if (text_starts_with(text, "// ") && text[length - 1] == ':')
            ARRAY_PUSH(arena, &sections, (Section){text_copy_size(arena, text + 3, length - 4), {.arena = arena}});
        else if (sections.count) builder_add_size(&sections.items[sections.count - 1].text, text, whole);
        text += whole;
    }
    return sections;
}

// Later lines of a part get the indent of its first, which YAML needs.
static void add_indented(TextBuilder *out, const char *text) {
    const char *so_far = builder_text(out), *line = strrchr(so_far, '\n');
    int indent = (int)strspn(line ? line + 1 : so_far, " ");
    for (; *text; text++) {
        if (*text != '\n') builder_add_size(out, text, 1);
        else if (text[1]) builder_format(out, "\n%*s", indent, "");
    }
}

static const char *fill_parts(Arena *arena, const char *text, const Sections *changes) {
    TextBuilder out = {.arena = arena};
    for (const char *open; (open = strstr(text, "<<")); text = strstr(open, ">>") + 2) {
        builder_add_size(&out, text, (size_t)(open - text));
        const char *equals = strchr(open, '='), *name = text_copy_size(arena, open + 2, (size_t)(equals - open - 2));
        bool replaced = false;
        ARRAY_EACH(change, changes) {
            if (!text_equal(change->name, name)) continue;
            add_indented(&out, builder_text(&change->text));
            replaced = change->used = true;
        }
        if (!replaced) builder_add_size(&out, equals + 1, (size_t)(strstr(open, ">>") - equals - 1));
    }
    builder_add(&out, text);
    return builder_text(&out);
}

static void write_file(Test *test, const char *folder, const Section *file, const char *text) {
    test_write(test, text_format(test->arena, "%s/%s", folder, file->name + strlen("File ")), text);
}

const char *sound_project_write(Test *test, const char *folder, const char *changes) {
    Sections files =
        split_sections(test->arena, test_read(test, test_source_path(test, "tests/check/sound_project.txt")).data);
    Sections parts = split_sections(test->arena, changes);
    ARRAY_EACH(file, &files) write_file(test, folder, file, fill_parts(test->arena, builder_text(&file->text), &parts));
    ARRAY_EACH(part, &parts) {
        if (text_starts_with(part->name, "File ")) write_file(test, folder, part, builder_text(&part->text));
        else if (!part->used) fail_msg("the project has no part named '%s'", part->name);
    }
    return test_path(test, folder);
}
