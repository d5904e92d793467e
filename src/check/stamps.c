#include "check/stamps.h"

#include "base/file.h"
#include "base/path.h"
#include "project/project.h"

static Digest stamp(Stamps *stamps, const char *path,
                    Digest (*compute)(Stamps *stamps, Arena *scratch, const char *path)) {
    mutex_lock(&stamps->mutex);
    const Digest *known = map_get_text(&stamps->by_path, path);
    mutex_unlock(&stamps->mutex);
    if (known) return *known;
    Arena scratch = {0};
    Digest digest = compute(stamps, &scratch, path);
    arena_free(&scratch);
    mutex_lock(&stamps->mutex);
    map_put_text(&stamps->arena, &stamps->by_path, path, arena_copy(&stamps->arena, &digest, sizeof digest));
    mutex_unlock(&stamps->mutex);
    return digest;
}

static Digest folder_digest(Stamps *stamps, Arena *scratch, const char *path) {
    Digest digest = {0};
    StringArray names = folder_list(scratch, path);
    ARRAY_EACH(name, &names) {
        if (path_has_extension(*name, ".hlsl") || path_has_extension(*name, ".cginc") ||
            path_has_extension(*name, ".fxh"))
            digest = digest_add_text(digest, *name);
    }
    return digest;
}

static Digest file_digest(Stamps *stamps, Arena *scratch, const char *path) {
    Diagnostics unreadable = {0};
    Slice bytes;
    Digest digest = stamp(stamps, path_folder(scratch, path), folder_digest);
    if (file_read(scratch, path, &bytes, &unreadable)) digest = digest_add(digest, bytes.data, bytes.size);
    diagnostics_free(&unreadable);
    return digest_add_text(digest, project_guid_of_path(scratch, path));
}

Digest stamps_digest(Stamps *stamps, StringArray paths) {
    Digest all = {0};
    ARRAY_EACH(path, &paths) {
        Digest digest = stamp(stamps, *path, file_digest);
        all = digest_add(all, &digest, sizeof digest);
    }
    return all;
}

void stamps_free(Stamps *stamps) { arena_free(&stamps->arena); }
