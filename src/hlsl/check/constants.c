// Constant folding, with the results that a Direct3D 11 device gives.
#include <math.h>

#include "hlsl/check/check.h"

// A cast that fills a larger value than this is left for run time, so that memory stays in step with the source.
enum { FOLDED_CAST_COMPONENTS = 64, NUMERIC_COMPONENTS = 16 };

const Component *constant_value(const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        const Variable *variable = expr->variable;
        bool is_fixed = (variable->modifiers & MODIFIER_CONST) &&
                        (variable->storage == STORAGE_STATIC || variable->storage == STORAGE_LOCAL);
        if (!is_fixed || !variable->initializer) return NULL;
        expr = variable->initializer;
    }
    return expr->kind == EXPR_CONSTANT && !is_error(expr) ? expr->components : NULL;
}

// Literals keep double precision until they meet a typed value.
static double rounded(double value, ScalarKind scalar, bool literal) {
    return literal || scalar == SCALAR_DOUBLE ? value : (float)value;
}

static Component convert_component(Component value, ScalarKind from, ScalarKind to) {
    bool is_signed = scalar_storage(from) == SCALAR_INT;
    double number = scalar_is_float(from) ? value.f : is_signed ? (double)value.i : (double)value.u;
    if (to == SCALAR_BOOL) return (Component){.u = number != 0};
    if (scalar_is_float(to)) return (Component){.f = rounded(number, to, false)};
    if (!scalar_is_float(from)) return (Component){.u = value.u};
    if (isnan(number)) return (Component){.u = 0};
    if (scalar_storage(to) == SCALAR_INT) return (Component){.i = (int32_t)fmin(fmax(number, INT32_MIN), INT32_MAX)};
    return (Component){.u = (uint32_t)fmin(fmax(number, 0), UINT32_MAX)};
}

static Expr *become_constant(Expr *expr, const Component *components) {
    expr->kind = EXPR_CONSTANT;
    expr->operand_count = 0;
    expr->assignable = false;
    expr->components = components;
    return expr;
}

static Component *new_components(Checker *checker, const Type *type) {
    return arena_allocate_raw(checker->arena, type_component_count(type), sizeof(Component));
}

static ScalarKind component_kind(const Type *type, uint32_t index) {
    return type_is_numeric(type) ? type->scalar : type_component(type, index)->scalar;
}

static Expr *fold_conversion(Checker *checker, Expr *expr) {
    const Type *from = expr->operands[0]->type, *to = expr->type;
    uint32_t count = type_component_count(to);
    bool spreads = type_component_count(from) == 1;
    if (count > FOLDED_CAST_COMPONENTS || type_has_object(to)) return expr;
    const Component *source = constant_value(expr->operands[0]);
    Component *result = new_components(checker, to);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = spreads ? 0 : i;
        if (!spreads && from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX)
            at = i / to->columns * from->columns + i % to->columns;
        result[i] = convert_component(source[at], component_kind(from, at), component_kind(to, i));
    }
    return become_constant(expr, result);
}

static Expr *fold_construction(Checker *checker, Expr *expr) {
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (expr->operands[i]->kind != EXPR_CONSTANT) return expr;
    Component *result = new_components(checker, expr->type);
    uint32_t filled = 0;
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        const Expr *operand = expr->operands[i];
        for (uint32_t at = 0; at < type_component_count(operand->type); at++, filled++)
            result[filled] = convert_component(operand->components[at], component_kind(operand->type, at),
                                               component_kind(expr->type, filled));
    }
    return become_constant(expr, result);
}

static Expr *fold_swizzle(Checker *checker, Expr *expr) {
    const Component *source = constant_value(expr->operands[0]);
    Component *result = new_components(checker, expr->type);
    for (int i = 0; i < expr->type->columns; i++)
        result[i] = source[expr->swizzle[i] / 4 * expr->operands[0]->type->columns + expr->swizzle[i] % 4];
    return become_constant(expr, result);
}

static Expr *fold_field(Expr *expr) {
    const Component *source = constant_value(expr->operands[0]);
    for (uint32_t i = 0; i < expr->field->index; i++)
        source += type_component_count(expr->operands[0]->type->structure->fields.items[i]->type);
    return become_constant(expr, source);
}

static Expr *fold_index(Expr *expr) {
    size_t index = constant_value(expr->operands[1])->u;
    return become_constant(expr, constant_value(expr->operands[0]) + index * type_component_count(expr->type));
}

static Expr *fold_unary(Checker *checker, Expr *expr) {
    const Component *source = constant_value(expr->operands[0]);
    Component *result = new_components(checker, expr->type);
    for (uint32_t i = 0; i < type_component_count(expr->type); i++) {
        if (scalar_is_float(expr->type->scalar)) result[i] = (Component){.f = -source[i].f};
        else if (expr->operation == OPERATOR_NEGATE) result[i] = (Component){.u = 0 - source[i].u};
        else result[i] = (Component){.u = expr->operation == OPERATOR_NOT ? !source[i].u : ~source[i].u};
    }
    return become_constant(expr, result);
}

static bool compare(Operator operation, double a, double b) {
    switch (operation) {
    case OPERATOR_LESS: return a < b;
    case OPERATOR_GREATER: return a > b;
    case OPERATOR_LESS_EQUAL: return a <= b;
    case OPERATOR_GREATER_EQUAL: return a >= b;
    case OPERATOR_EQUAL: return a == b;
    case OPERATOR_NOT_EQUAL: return a != b;
    case OPERATOR_AND: return a != 0 && b != 0;
    default: return a != 0 || b != 0;
    }
}

static double combine_floats(Operator operation, double a, double b) {
    switch (operation) {
    case OPERATOR_ADD: return a + b;
    case OPERATOR_SUBTRACT: return a - b;
    case OPERATOR_MULTIPLY: return a * b;
    case OPERATOR_DIVIDE: return a / b;
    default: return fmod(a, b);
    }
}

// The operands are ints or uints, widened; the result wraps to 32 bits.
static uint32_t combine_integers(Operator operation, int64_t a, int64_t b) {
    switch (operation) {
    case OPERATOR_ADD: return (uint32_t)(a + b);
    case OPERATOR_SUBTRACT: return (uint32_t)(a - b);
    case OPERATOR_MULTIPLY: return (uint32_t)a * (uint32_t)b;
    case OPERATOR_DIVIDE: return b ? (uint32_t)(a / b) : UINT32_MAX;
    case OPERATOR_REMAINDER: return b ? (uint32_t)(a % b) : UINT32_MAX;
    case OPERATOR_SHIFT_LEFT: return (uint32_t)a << (b & 31);
    case OPERATOR_SHIFT_RIGHT: return (uint32_t)(a >> (b & 31));
    case OPERATOR_BIT_AND: return (uint32_t)(a & b);
    case OPERATOR_BIT_OR: return (uint32_t)(a | b);
    default: return (uint32_t)(a ^ b);
    }
}

static double operand_number(const Expr *expr, uint32_t operand, uint32_t index) {
    double number = expr_constant_number(expr->operands[operand], index);
    ScalarKind scalar = expr->operands[operand]->type->scalar;
    return scalar_is_float(scalar) ? rounded(number, scalar, expr->literal) : number;
}

static Expr *fold_binary(Checker *checker, Expr *expr) {
    ScalarKind scalar = expr->type->scalar;
    Component *result = new_components(checker, expr->type);
    for (uint32_t i = 0; i < type_component_count(expr->type); i++) {
        double a = operand_number(expr, 0, i), b = operand_number(expr, 1, i);
        if (scalar == SCALAR_BOOL) result[i] = (Component){.u = compare(expr->operation, a, b)};
        else if (!scalar_is_float(scalar))
            result[i] = (Component){.u = combine_integers(expr->operation, (int64_t)a, (int64_t)b)};
        else result[i] = (Component){.f = rounded(combine_floats(expr->operation, a, b), scalar, expr->literal)};
    }
    return become_constant(expr, result);
}

static Expr *fold_select(Checker *checker, Expr *expr) {
    const Component *condition = constant_value(expr->operands[0]);
    if (expr->operands[0]->type->kind == TYPE_SCALAR)
        return become_constant(expr, constant_value(expr->operands[condition->u ? 1 : 2]));
    Component *result = new_components(checker, expr->type);
    for (uint32_t i = 0; i < type_component_count(expr->type); i++)
        result[i] = constant_value(expr->operands[condition[i].u ? 1 : 2])[i];
    return become_constant(expr, result);
}

static bool has_constant_operands(const Expr *expr) {
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (!constant_value(expr->operands[i])) return false;
    return true;
}

Expr *fold(Checker *checker, Expr *expr) {
    if (!has_constant_operands(expr) || is_error(expr)) return expr;
    switch (expr->kind) {
    case EXPR_CONVERT: return fold_conversion(checker, expr);
    case EXPR_CONSTRUCT:
    case EXPR_AGGREGATE: return fold_construction(checker, expr);
    case EXPR_SWIZZLE: return fold_swizzle(checker, expr);
    case EXPR_FIELD: return fold_field(expr);
    case EXPR_INDEX: return fold_index(expr);
    case EXPR_UNARY: return fold_unary(checker, expr);
    case EXPR_BINARY: return fold_binary(checker, expr);
    case EXPR_SELECT: return fold_select(checker, expr);
    default: return expr;
    }
}

static double saturate(double x) { return fmin(fmax(x, 0), 1); }
static double fraction(double x) { return x - floor(x); }
static double reciprocal(double x) { return 1 / x; }
static double reciprocal_root(double x) { return 1 / sqrt(x); }
static double to_radians(double x) { return x * M_PI / 180; }
static double to_degrees(double x) { return x * 180 / M_PI; }

// What array sizes and the default values of uniforms are likely to use. The rest is left to the driver.
static const struct {
    double (*one)(double);
    double (*two)(double, double);
} foldable[INTRINSIC_COUNT] = {
    [INTRINSIC_ABS] = {fabs},           [INTRINSIC_ACOS] = {acos},
    [INTRINSIC_ASIN] = {asin},          [INTRINSIC_ATAN] = {atan},
    [INTRINSIC_CEIL] = {ceil},          [INTRINSIC_COS] = {cos},
    [INTRINSIC_DEGREES] = {to_degrees}, [INTRINSIC_EXP] = {exp},
    [INTRINSIC_EXP2] = {exp2},          [INTRINSIC_FLOOR] = {floor},
    [INTRINSIC_FRAC] = {fraction},      [INTRINSIC_LOG] = {log},
    [INTRINSIC_LOG10] = {log10},        [INTRINSIC_LOG2] = {log2},
    [INTRINSIC_RADIANS] = {to_radians}, [INTRINSIC_RCP] = {reciprocal},
    [INTRINSIC_ROUND] = {rint},         [INTRINSIC_RSQRT] = {reciprocal_root},
    [INTRINSIC_SATURATE] = {saturate},  [INTRINSIC_SIN] = {sin},
    [INTRINSIC_SQRT] = {sqrt},          [INTRINSIC_TAN] = {tan},
    [INTRINSIC_TRUNC] = {trunc},        [INTRINSIC_ATAN2] = {NULL, atan2},
    [INTRINSIC_FMOD] = {NULL, fmod},    [INTRINSIC_MAX] = {NULL, fmax},
    [INTRINSIC_MIN] = {NULL, fmin},     [INTRINSIC_POW] = {NULL, pow},
};

static double dot_product(const Expr *call, uint32_t second) {
    double sum = 0;
    for (uint32_t i = 0; i < call->operands[0]->type->columns; i++)
        sum += operand_number(call, 0, i) * operand_number(call, second, i);
    return sum;
}

static bool evaluate(const Expr *call, uint32_t index, double *value) {
    if (foldable[call->intrinsic].one) *value = foldable[call->intrinsic].one(operand_number(call, 0, index));
    else if (foldable[call->intrinsic].two)
        *value = foldable[call->intrinsic].two(operand_number(call, 0, index), operand_number(call, 1, index));
    else if (call->intrinsic == INTRINSIC_CLAMP)
        *value =
            fmin(fmax(operand_number(call, 0, index), operand_number(call, 1, index)), operand_number(call, 2, index));
    else if (call->intrinsic == INTRINSIC_LENGTH) *value = sqrt(dot_product(call, 0));
    else if (call->intrinsic == INTRINSIC_NORMALIZE)
        *value = operand_number(call, 0, index) / sqrt(dot_product(call, 0));
    else if (call->intrinsic == INTRINSIC_DOT && scalar_is_float(call->type->scalar)) *value = dot_product(call, 1);
    else return false;
    return true;
}

Expr *fold_intrinsic(Checker *checker, Expr *call) {
    if (!type_is_numeric(call->type) || !has_constant_operands(call)) return call;
    ScalarKind scalar = call->type->scalar;
    Component result[NUMERIC_COMPONENTS];
    uint32_t count = type_component_count(call->type);
    for (uint32_t i = 0; i < count; i++) {
        double value;
        if (!evaluate(call, i, &value)) return call;
        if (scalar_is_float(scalar)) result[i] = (Component){.f = rounded(value, scalar, call->literal)};
        else result[i] = (Component){.u = (uint32_t)(int64_t)value};
    }
    return become_constant(call, arena_copy(checker->arena, result, count * sizeof(Component)));
}
