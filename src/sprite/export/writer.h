// What the writers of the formats share.
#pragma once

#include "base/json.h"
#include "sprite/export.h"

typedef struct Writer {
    Arena *arena;
    const Sheet *sheet;
    Layout layout;
    const char *stem;
    Slice *pages; // The colour pages as PNG files.
    FileArray *files;
} Writer;

// The stem, with "-N" for a page after the first, and then the suffix.
const char *writer_path(const Writer *writer, size_t page, const char *suffix);
// The same without its folder, as the files name one another.
const char *writer_name(const Writer *writer, size_t page, const char *suffix);
const char *writer_layer_suffix(const Writer *writer, SheetLayer layer);
// The tag's name and the frame's number within it.
const char *writer_frame_name(const Writer *writer, SheetTag tag, size_t frame);
// The frames of a tag that lie on a page. There may be none.
SheetTag writer_tag_on_page(SheetTag tag, const Page *page);
// With a decimal point whatever the host's locale, as JSON, YAML and Godot all read it.
const char *writer_number(const Writer *writer, double value);

void writer_add(Writer *writer, const char *path, Slice bytes);
void writer_add_text(Writer *writer, const char *path, const TextBuilder *text);

void write_aseprite(Writer *writer);
void write_texturepacker(Writer *writer);
void write_godot(Writer *writer);
void write_godot3(Writer *writer);
void write_unity(Writer *writer);
void write_frames(Writer *writer);
void write_preview(Writer *writer);
void write_html(Writer *writer);
