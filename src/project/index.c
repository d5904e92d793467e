// A project's files and their GUIDs, each part read when it is first needed.
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "project/embedded.h"
#include "project/project_internal.h"

enum { GUID_DIGITS = 32 };

bool project_is_generated_folder(const char *folder) {
    static const char *const UNITY_FOLDERS[] = {"Library", "Temp", "Logs", "obj", "UserSettings"};
    if (text_equal(path_name(folder), "node_modules")) return true;
    if (text_find(UNITY_FOLDERS, COUNT_OF(UNITY_FOLDERS), path_name(folder)) < 0) return false;
    Arena scratch = {0};
    bool in_project_root = has_folder(&scratch, path_folder(&scratch, folder), "Assets");
    arena_free(&scratch);
    return in_project_root;
}

static void add_files(Arena *arena, const char *folder, StringArray *files) {
    StringArray found = {0};
    if (project_is_built_in(folder)) {
        const char *prefix = text_format(arena, "%s/", folder + strlen(PROJECT_BUILT_IN));
        for (const EmbeddedFile *file = EMBEDDED_FILES; file < EMBEDDED_FILES + EMBEDDED_FILE_COUNT; file++) {
            if (text_starts_with(file->path, prefix))
                ARRAY_PUSH(arena, &found, text_format(arena, PROJECT_BUILT_IN "%s", file->path));
        }
    } else {
        folder_walk(arena, folder, project_is_generated_folder, &found);
    }
    ARRAY_EACH(path, &found) {
        if (!path_has_extension(*path, ".meta")) ARRAY_PUSH(arena, files, *path);
    }
}

static bool is_repository(Arena *arena, const char *folder) {
    return file_info(path_join(arena, folder, ".git")).kind != FILE_MISSING;
}

static bool lies_within(const char *path, const char *folder) {
    return path && folder && text_starts_with(path, folder) && (!path[strlen(folder)] || path[strlen(folder)] == '/');
}

static FileIndex *user_index(Project *project) {
    Arena *arena = &project->arena;
    FileIndex *index = &project->user_index;
    if (index->listed) return index;
    index->listed = true;
    const char *top = project->root ? path_join(arena, project->root, "Assets") : NULL;
    if (!top && project->input_folder) top = find_folder_above(arena, project->input_folder, is_repository);
    if (!top) top = project->input_folder;
    const char *real_top = top ? file_real_path(arena, top) : NULL;
    if (top) add_files(arena, top, &index->files);
    ARRAY_EACH(package, &project->packages) {
        if (package->editable && !lies_within(package->real_folder, real_top))
            add_files(arena, package->folder, &index->files);
    }
    text_sort(index->files.items, index->files.count);
    return index;
}

static FileIndex *package_index(Project *project, const Package *package) {
    FileIndex *index = &project->package_indices[package - project->packages.items];
    if (!index->listed && !package->editable) add_files(&project->arena, package->folder, &index->files);
    index->listed = true;
    return index;
}

StringArray project_user_files(Project *project) {
    mutex_lock(&project->mutex);
    StringArray files = user_index(project)->files;
    mutex_unlock(&project->mutex);
    return files;
}

StringArray project_library_files(Project *project) {
    mutex_lock(&project->mutex);
    FileIndex *all = &project->library_index;
    for (size_t i = 0; i < project->packages.count && !all->listed; i++) {
        const FileIndex *index = package_index(project, &project->packages.items[i]);
        ARRAY_EACH(path, &index->files) ARRAY_PUSH(&project->arena, &all->files, *path);
    }
    all->listed = true;
    mutex_unlock(&project->mutex);
    return all->files;
}

const char *project_guid_of_path(Arena *arena, const char *path) {
    static const char KEY[] = "\nguid:";
    Diagnostics ignored = {0};
    Slice text;
    bool is_read = project_read(&ignored.arena, text_format(&ignored.arena, "%s.meta", path), &text, &ignored);
    const char *digits = is_read ? strstr(text_format(&ignored.arena, "\n%s", text.data), KEY) : NULL;
    if (digits) digits += strlen(KEY) + strspn(digits + strlen(KEY), " \t\"'");
    bool is_guid = digits && strspn(digits, "0123456789abcdefABCDEF") == GUID_DIGITS;
    const char *guid = is_guid ? text_copy_size(arena, digits, GUID_DIGITS) : NULL;
    diagnostics_free(&ignored);
    return guid;
}

static const char *look_up(Arena *arena, FileIndex *index, const char *guid) {
    for (size_t i = 0; i < index->files.count && !index->has_guids; i++) {
        const char *path = index->files.items[i], *own = project_guid_of_path(arena, path);
        if (own && !map_get_text(&index->paths_by_guid, own)) map_put_text(arena, &index->paths_by_guid, own, path);
    }
    index->has_guids = true;
    return map_get_text(&index->paths_by_guid, guid);
}

const char *project_path_of_guid(Project *project, const char *guid) {
    // The engine's own resources have GUIDs that start so, and are in no folder.
    if (text_starts_with(guid, "0000000000000000")) return NULL;
    mutex_lock(&project->mutex);
    Arena *arena = &project->arena;
    const char *path = project_stock_shader(arena, project, guid);
    if (!path) path = look_up(arena, user_index(project), guid);
    if (!path) path = look_up(arena, package_index(project, project_package(project, PROJECT_URP)), guid);
    ARRAY_EACH(package, &project->packages) {
        if (!path) path = look_up(arena, package_index(project, package), guid);
    }
    mutex_unlock(&project->mutex);
    return path;
}

static bool is_hidden(Arena *arena, const char *folder) { return text_ends_with(folder, "~"); }

const char *project_path_of_guid_from(Project *project, const char *guid, const char *from) {
    Arena scratch = {0};
    const char *real = file_real_path(&scratch, from);
    const char *hidden = real ? find_folder_above(&scratch, path_folder(&scratch, real), is_hidden) : NULL;
    const char *path = NULL;
    if (hidden) {
        mutex_lock(&project->mutex);
        FileIndex *index = map_get_text(&project->hidden_indices, hidden);
        if (!index) {
            index = ARENA_NEW(&project->arena, FileIndex);
            add_files(&project->arena, hidden, &index->files);
            map_put_text(&project->arena, &project->hidden_indices, hidden, index);
        }
        path = look_up(&project->arena, index, guid);
        mutex_unlock(&project->mutex);
    }
    arena_free(&scratch);
    return path ? path : project_path_of_guid(project, guid);
}
