#include "hlsl/types.h"

#include "hlsl/ast.h"

const Type type_void = {.kind = TYPE_VOID, .name = "void"};
const Type type_string = {.kind = TYPE_STRING, .name = "string"};
const Type type_error = {.kind = TYPE_ERROR, .name = "<error>"};

#define FOUR_SIZES(kind, scalar, rows) \
    { {kind, scalar, rows, 1}, {kind, scalar, rows, 2}, {kind, scalar, rows, 3}, {kind, scalar, rows, 4}, }
#define SHAPES(scalar)                                                                   \
    [scalar] = {{TYPE_SCALAR, scalar, 1, 1},                                             \
                FOUR_SIZES(TYPE_VECTOR, scalar, 1),                                      \
                {FOUR_SIZES(TYPE_MATRIX, scalar, 1), FOUR_SIZES(TYPE_MATRIX, scalar, 2), \
                 FOUR_SIZES(TYPE_MATRIX, scalar, 3), FOUR_SIZES(TYPE_MATRIX, scalar, 4)}}

static const struct {
    Type scalar, vectors[4], matrices[4][4];
} numeric_types[SCALAR_KIND_COUNT] = {
    SHAPES(SCALAR_BOOL), SHAPES(SCALAR_MIN12INT), SHAPES(SCALAR_MIN16INT),   SHAPES(SCALAR_MIN16UINT),
    SHAPES(SCALAR_INT),  SHAPES(SCALAR_UINT),     SHAPES(SCALAR_MIN10FLOAT), SHAPES(SCALAR_MIN16FLOAT),
    SHAPES(SCALAR_HALF), SHAPES(SCALAR_FLOAT),    SHAPES(SCALAR_DOUBLE),
};

static const struct {
    const char *name;
    ScalarKind storage;
} scalar_kinds[SCALAR_KIND_COUNT] = {
    [SCALAR_BOOL] = {"bool", SCALAR_BOOL},
    [SCALAR_MIN12INT] = {"min12int", SCALAR_INT},
    [SCALAR_MIN16INT] = {"min16int", SCALAR_INT},
    [SCALAR_MIN16UINT] = {"min16uint", SCALAR_UINT},
    [SCALAR_INT] = {"int", SCALAR_INT},
    [SCALAR_UINT] = {"uint", SCALAR_UINT},
    [SCALAR_MIN10FLOAT] = {"min10float", SCALAR_FLOAT},
    [SCALAR_MIN16FLOAT] = {"min16float", SCALAR_FLOAT},
    [SCALAR_HALF] = {"half", SCALAR_FLOAT},
    [SCALAR_FLOAT] = {"float", SCALAR_FLOAT},
    [SCALAR_DOUBLE] = {"double", SCALAR_DOUBLE},
};

const Type *type_scalar(ScalarKind scalar) { return &numeric_types[scalar].scalar; }

const Type *type_vector(ScalarKind scalar, int size) { return &numeric_types[scalar].vectors[size - 1]; }

const Type *type_matrix(ScalarKind scalar, int rows, int columns) {
    return &numeric_types[scalar].matrices[rows - 1][columns - 1];
}

const Type *type_of_size(ScalarKind scalar, int size) {
    return size == 1 ? type_scalar(scalar) : type_vector(scalar, size);
}

const Type *type_with_scalar(const Type *type, ScalarKind scalar) {
    if (type->kind == TYPE_SCALAR) return type_scalar(scalar);
    if (type->kind == TYPE_VECTOR) return type_vector(scalar, type->columns);
    return type_matrix(scalar, type->rows, type->columns);
}

const Type *type_array(Arena *arena, const Type *element, uint32_t length) {
    return arena_copy(arena, &(Type){.kind = TYPE_ARRAY, .element = element, .length = length}, sizeof(Type));
}

ScalarKind scalar_storage(ScalarKind scalar) { return scalar_kinds[scalar].storage; }

const char *scalar_name(ScalarKind scalar) { return scalar_kinds[scalar].name; }

bool type_equal(const Type *a, const Type *b) {
    if (a == b) return true;
    if (!a || !b || a->kind != b->kind) return false;
    switch (a->kind) {
    case TYPE_ARRAY: return a->length == b->length && type_equal(a->element, b->element);
    case TYPE_STRUCT: return a->structure == b->structure;
    case TYPE_OBJECT:
        return a->object == b->object && a->dimension == b->dimension && a->arrayed == b->arrayed &&
               a->multisampled == b->multisampled && a->writable == b->writable && a->length == b->length &&
               type_equal(a->element, b->element);
    default: return false;
    }
}

uint32_t type_component_count(const Type *type) {
    if (type_is_numeric(type)) return (uint32_t)type->rows * type->columns;
    if (type->kind == TYPE_ARRAY) return type->length * type_component_count(type->element);
    return type->kind == TYPE_STRUCT ? type->structure->component_count : 1;
}

const Type *type_component(const Type *type, uint32_t index) {
    if (type_is_numeric(type)) return type_scalar(type->scalar);
    if (type->kind == TYPE_ARRAY) return type_component(type->element, index % type_component_count(type->element));
    if (type->kind != TYPE_STRUCT) return type;
    ARRAY_EACH(field, &type->structure->fields) {
        uint32_t count = type_component_count((*field)->type);
        if (index < count) return type_component((*field)->type, index);
        index -= count;
    }
    return &type_error;
}

const Type *type_innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->element;
    return type;
}

bool type_has_object(const Type *type) {
    type = type_innermost(type);
    return type->kind == TYPE_OBJECT || (type->kind == TYPE_STRUCT && type->structure->has_object);
}

int dimension_coordinates(Dimension dimension) {
    static const int counts[] = {
        [DIMENSION_1D] = 1, [DIMENSION_2D] = 2, [DIMENSION_3D] = 3, [DIMENSION_CUBE] = 3, [DIMENSION_BUFFER] = 1};
    return counts[dimension];
}

static const char *array_text(Arena *arena, const Type *type) {
    TextBuilder out = {.arena = arena};
    builder_add(&out, type_text(arena, type_innermost(type)));
    for (; type->kind == TYPE_ARRAY; type = type->element) builder_format(&out, "[%u]", type->length);
    return builder_text(&out);
}

const char *type_text(Arena *arena, const Type *type) {
    switch (type->kind) {
    case TYPE_SCALAR: return scalar_name(type->scalar);
    case TYPE_VECTOR: return text_format(arena, "%s%d", scalar_name(type->scalar), type->columns);
    case TYPE_MATRIX: return text_format(arena, "%s%dx%d", scalar_name(type->scalar), type->rows, type->columns);
    case TYPE_ARRAY: return array_text(arena, type);
    case TYPE_STRUCT: return type->structure->name ? type->structure->name->text : "struct";
    default: break;
    }
    if (!type->element) return type->name;
    if (!type->length) return text_format(arena, "%s<%s>", type->name, type_text(arena, type->element));
    return text_format(arena, "%s<%s, %u>", type->name, type_text(arena, type->element), type->length);
}
