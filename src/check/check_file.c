#include "check/check_file.h"

#include <string.h>

#include "base/path.h"
#include "check/file_lint.h"

static void report_load_errors(FileResult *result, const Diagnostics *errors) {
    ARRAY_EACH(item, &errors->list) {
        Diagnostic error = **item;
        if (!error.place.path) error.place.path = result->path;
        if (error.severity == DIAGNOSTIC_FATAL) diagnostics_add_copy(&result->refusals, &error);
        if (error.severity == DIAGNOSTIC_ERROR) lint_report_error(&result->findings, &error);
    }
}

static void lint_compute_text(Arena *scratch, FileResult *result) {
    Slice text;
    if (!project_read(scratch, result->path, &text, &result->refusals)) return;
    NameTable *names = names_create();
    TextLint lint = {scratch, source_lex(scratch, names, result->path, text), &result->findings};
    RULE_EACH(group, rule) {
        lint.findings->rule = *rule;
        if ((*rule)->compute_file) (*rule)->compute_file(&lint);
    }
    names_destroy(names);
}

static void lint_one_graph(Arena *scratch, Project *project, const Graph *graph, FileResult *result) {
    Arena *arena = result->findings.arena;
    if (graph->is_subgraph && !text_equal(graph->path, result->path) && project_is_library_file(project, graph->path))
        return;
    GraphLint lint = {scratch, project, graph, &result->findings};
    RULE_EACH(group, rule) {
        lint.findings->rule = *rule;
        if ((*rule)->graph) (*rule)->graph(&lint);
    }
    ARRAY_EACH(node, &graph->nodes) {
        const GraphFunction *function = (*node)->function;
        if (!function || !function->include_path || project_is_library_file(project, function->include_path)) continue;
        Place place = {text_copy(arena, (*node)->place.path), (*node)->place.line, (*node)->place.column};
        ARRAY_PUSH(arena, &result->functions,
                   (FunctionFact){text_copy(arena, function->include_path), text_copy(arena, function->name), place});
    }
}

// False if there is no shader to go on with.
static bool lint_graph(Arena *scratch, Project *project, FileResult *result) {
    Diagnostics errors = {0};
    const Graph *graph = graph_read(scratch, project, result->path, &errors);
    report_load_errors(result, &errors);
    diagnostics_free(&errors);
    if (!graph) return false;
    if (!graph->is_subgraph && (!graph->urp || graph->urp->kind == GRAPH_OTHER_TARGET)) {
        result->findings.rule = &RULE_NOT_URP;
        report(&result->findings, (Place){result->path, 1, 1},
               "%s has no URP Lit, Unlit or Fullscreen target, so it was not checked", graph->shader_name);
        return false;
    }
    lint_one_graph(scratch, project, graph, result);
    ARRAY_EACH(subgraph, &graph->subgraphs) lint_one_graph(scratch, project, *subgraph, result);
    ARRAY_EACH(finding, &result->findings.list) {
        if (finding->severity == DIAGNOSTIC_ERROR) return false;
    }
    return !graph->is_subgraph;
}

// A graph's code is generated, so its lines are not those of the graph's file. It is written for URP 17, and its errors
// with an earlier URP are no fault of the graph.
static void relocate_generated(const FileCheck *check, FileResult *result, size_t first) {
    const Package *urp = project_package(shader_compiler_project(check->compiler), PROJECT_URP);
    for (size_t i = first; i < result->findings.list.count; i++) {
        Finding *finding = &result->findings.list.items[i];
        if (!text_equal(finding->place.path, result->path)) continue;
        const char *note = text_format(result->findings.arena, "at line %d of what 'celadon graph generate' writes",
                                       finding->place.line);
        ARRAY_PUSH(result->findings.arena, &finding->notes, note);
        finding->place = (Place){.path = finding->place.path};
        if (urp->built_in || urp->version.major >= 17) continue;
        finding->rule = &RULE_NOT_CHECKED;
        finding->severity = RULE_NOT_CHECKED.severity;
        finding->fix = "check graphs against the built-in library, with --packages none";
    }
}

static Digest add_digest(Digest key, const Shader *shader) {
    Digest digest = shader ? shader_digest(shader) : (Digest){0};
    return digest_add(key, &digest, sizeof digest);
}

static Digest result_key(const FileCheck *check, const Shader *shader) {
    Digest key = digest_add_text(digest_add_text((Digest){0}, check->working_folder), shader->path);
    key = add_digest(digest_add(key, check->settings, sizeof *check->settings), shader);
    if (shader->kind == SHADER_GRAPH) return digest_add(key, shader->text.data, shader->text.size);
    return add_digest(key, shader_fallback(shader));
}

static void lint_loaded(Arena *scratch, const FileCheck *check, const Shader *shader, const Diagnostics *errors,
                        FileResult *result) {
    if (path_has_extension(result->path, ".compute")) {
        lint_compute_text(scratch, result);
        // What those rules find keeps Unity from compiling the file as it is meant.
        if (result->findings.list.count || result->refusals.list.count) return;
    }
    if (graph_is_path(result->path) && !lint_graph(scratch, shader_compiler_project(check->compiler), result)) return;
    size_t before = result->findings.list.count;
    if (!shader) report_load_errors(result, errors);
    else shader_lint(scratch, shader, check->settings, check->jobs, result);
    if (shader && shader->kind == SHADER_GRAPH) relocate_generated(check, result, before);
}

bool check_file(const FileCheck *check, FileResult *result) {
    Diagnostics errors = {0};
    bool is_subgraph = path_has_extension(result->path, ".shadersubgraph"), cached = false;
    Shader *shader = is_subgraph ? NULL : shader_load_file(check->compiler, result->path, &errors);
    bool cacheable = shader && check->cache_folder && !check->keywords_only;
    Digest key = cacheable ? result_key(check, shader) : (Digest){0};
    if (check->keywords_only) {
        if (shader) shader_note_keywords(shader, result);
    } else if (!(cached = cacheable && result_load(result, check->cache_folder, key))) {
        Arena scratch = {0};
        lint_loaded(&scratch, check, shader, &errors, result);
        arena_free(&scratch);
        if (cacheable && !result->refusals.list.count) result_store(result, check->cache_folder, key);
    }
    if (shader) shader_destroy(shader);
    diagnostics_free(&errors);
    return cached;
}
