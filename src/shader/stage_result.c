#include "shader/stage_result.h"

#include <string.h>

// The head, then each finding's head, texts and notes, then the program if there is one.
typedef struct ResultHead {
    ShaderVariant relevant;
    Digest digest;
    uint64_t finding_count;
} ResultHead;

typedef struct FindingHead {
    uint32_t severity;
    int32_t line, column;
    uint32_t note_count;
} FindingHead;

#define FINDING_TEXTS(finding) \
    { &(finding)->code, &(finding)->message, &(finding)->place.path, &(finding)->fix, &(finding)->source_line }

// A text is its size with its NUL, which is zero for NULL, and then its bytes.
static void write_text(TextBuilder *bytes, const char *text) {
    uint32_t size = text ? (uint32_t)strlen(text) + 1 : 0;
    builder_add_size(bytes, &size, sizeof size);
    if (text) builder_add_size(bytes, text, size);
}

Slice stage_result_serialize(Arena *arena, const StageResult *result) {
    TextBuilder bytes = {.arena = arena};
    builder_add_size(&bytes, &(ResultHead){result->relevant, result->digest, result->finding_count},
                     sizeof(ResultHead));
    for (size_t i = 0; i < result->finding_count; i++) {
        const Diagnostic *finding = result->findings[i];
        FindingHead head = {finding->severity, finding->place.line, finding->place.column,
                            (uint32_t)finding->notes.count};
        builder_add_size(&bytes, &head, sizeof head);
        const char *const *texts[] = FINDING_TEXTS(finding);
        for (size_t j = 0; j < COUNT_OF(texts); j++) write_text(&bytes, *texts[j]);
        ARRAY_EACH(note, &finding->notes) write_text(&bytes, *note);
    }
    if (result->program) {
        Slice program = program_serialize(arena, result->program);
        builder_add_size(&bytes, program.data, program.size);
    }
    return (Slice){bytes.items, bytes.count};
}

static bool read_bytes(Slice *bytes, void *destination, size_t size) {
    if (size > bytes->size) return false;
    memcpy(destination, bytes->data, size);
    *bytes = (Slice){bytes->data + size, bytes->size - size};
    return true;
}

static bool read_text(Arena *arena, Slice *bytes, const char **text) {
    uint32_t size;
    if (!read_bytes(bytes, &size, sizeof size) || size > bytes->size) return false;
    char *copy = arena_allocate(arena, (size_t)size + 1, 1);
    *text = size ? copy : NULL;
    return read_bytes(bytes, copy, size);
}

static const Diagnostic *read_finding(Arena *arena, Slice *bytes) {
    FindingHead head;
    if (!read_bytes(bytes, &head, sizeof head)) return NULL;
    Diagnostic *finding = ARENA_NEW(arena, Diagnostic);
    *finding = (Diagnostic){.severity = head.severity, .place = {.line = head.line, .column = head.column}};
    const char **texts[] = FINDING_TEXTS(finding);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!read_text(arena, bytes, texts[i])) return NULL;
    }
    for (uint32_t i = 0; i < head.note_count; i++) {
        const char *note;
        if (!read_text(arena, bytes, &note) || !note) return NULL;
        ARRAY_PUSH(arena, &finding->notes, note);
    }
    return finding->code && finding->message ? finding : NULL;
}

StageResult *stage_result_deserialize(Arena *arena, Slice bytes) {
    ResultHead head;
    if (!read_bytes(&bytes, &head, sizeof head) || head.finding_count > bytes.size / sizeof(FindingHead)) return NULL;
    const Diagnostic **findings = ARENA_ARRAY(arena, const Diagnostic *, head.finding_count);
    for (size_t i = 0; i < head.finding_count; i++) {
        findings[i] = read_finding(arena, &bytes);
        if (!findings[i]) return NULL;
    }
    StageResult *result = ARENA_NEW(arena, StageResult);
    *result = (StageResult){head.relevant, head.digest, bytes.size ? program_deserialize(arena, bytes) : NULL, findings,
                            head.finding_count};
    return result->program || bytes.size == 0 ? result : NULL;
}
