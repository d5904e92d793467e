#include "check/displacement.h"

#include <string.h>

// Calls are followed into their bodies, which could take exponential time.
enum { MOST_CALLS = 4096, FIELD_BITS = 64 };

// What a value holds, with a bit for each field of a struct. Any other value has all bits or none.
typedef struct Flow {
    uint64_t position; // It comes from the vertex's position.
    uint64_t moved;    // By way of arithmetic.
    uint64_t projected;
} Flow;

typedef struct Frame {
    Arena *arena;
    int *calls;
    Flow *variables;
    Flow result;
} Frame;

static const uint64_t ALL = ~(uint64_t)0;

static Flow join(Flow a, Flow b) {
    return (Flow){a.position | b.position, a.moved | b.moved, a.projected | b.projected};
}

static Flow masked(Flow flow, uint64_t mask) {
    return (Flow){flow.position & mask, flow.moved & mask, flow.projected & mask};
}

static Flow spread(Flow flow) {
    return (Flow){flow.position ? ALL : 0, flow.moved ? ALL : 0, flow.projected ? ALL : 0};
}

static uint64_t field_bit(const Variable *field) { return (uint64_t)1 << MINIMUM(field->index, FIELD_BITS - 1); }

static Flow after_arithmetic(Flow flow) {
    flow.moved |= flow.position & ~flow.projected;
    return flow;
}

static bool is_in_frame(const Variable *variable) {
    return variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_PARAMETER;
}

static Flow evaluate(Frame *frame, const Expr *expr);
static void execute(Frame *frame, const Stmt *statement);

// Values only accumulate, so the order of branches does not matter.
static void store(Frame *frame, const Expr *target, Flow flow) {
    if (target->kind == EXPR_VARIABLE) {
        if (is_in_frame(target->variable))
            frame->variables[target->variable->index] = join(frame->variables[target->variable->index], flow);
    } else if (target->operand_count) {
        store(frame, target->operands[0],
              target->kind == EXPR_FIELD ? masked(spread(flow), field_bit(target->field)) : flow);
    }
}

static bool is_only_w(const Expr *expr) {
    return expr->kind == EXPR_SWIZZLE && expr->type->columns == 1 && expr->swizzle[0] == 3;
}

static Flow evaluate_assignment(Frame *frame, const Expr *expr) {
    const Expr *target = expr->operands[0];
    Flow value = evaluate(frame, expr->operands[1]), before = evaluate(frame, target);
    if (is_only_w(target)) return value;
    // `p.y = height` moves the vertex as surely as `p.y += height`.
    bool overwrites = target->kind == EXPR_SWIZZLE && !value.position;
    if (expr->operation || overwrites) value = after_arithmetic(join(value, before));
    store(frame, target, value);
    return value;
}

static Flow evaluate_call(Frame *frame, const Expr *expr) {
    const Function *function = expr->function;
    Frame callee = {frame->arena, frame->calls,
                    ARENA_ARRAY(frame->arena, Flow, MAXIMUM(function->variable_count, expr->operand_count) + 1)};
    Flow any = {0};
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        Flow argument = evaluate(frame, expr->operands[i]);
        if (function->parameters.items[i]->modifiers & MODIFIER_IN) callee.variables[i] = argument;
        any = join(any, argument);
    }
    const char *name = function->name->text;
    bool changes_space = text_starts_with(name, "Transform") && strstr(name, "To");
    if (changes_space || text_starts_with(name, "ApplyShadow")) {
        Flow flow = callee.variables[0];
        if (strstr(name, "Clip")) flow.projected = flow.position;
        return flow;
    }
    if (!any.position || ++*frame->calls > MOST_CALLS) return (Flow){0};
    execute(&callee, function->body);
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (function->parameters.items[i]->modifiers & MODIFIER_OUT)
            store(frame, expr->operands[i], callee.variables[i]);
    return callee.result;
}

static void find_projection(void *found, const Expr *expr) {
    const char *name = expr->kind == EXPR_VARIABLE ? expr->variable->name->text
                       : expr->kind == EXPR_CALL   ? expr->function->name->text
                                                   : "";
    if (strstr(name, "VP") || strcasestr(name, "proj") || strstr(name, "Clip")) *(bool *)found = true;
}

static Flow evaluate(Frame *frame, const Expr *expr) {
    if (!expr) return (Flow){0};
    switch (expr->kind) {
    case EXPR_VARIABLE: return is_in_frame(expr->variable) ? frame->variables[expr->variable->index] : (Flow){0};
    case EXPR_FIELD: return spread(masked(evaluate(frame, expr->operands[0]), field_bit(expr->field)));
    case EXPR_ASSIGN: return evaluate_assignment(frame, expr);
    case EXPR_CALL: return evaluate_call(frame, expr);
    default: break;
    }
    Flow flow = {0};
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        Flow operand = evaluate(frame, expr->operands[i]);
        if (i || expr->kind != EXPR_SELECT) flow = join(flow, operand);
    }
    if (is_only_w(expr)) return (Flow){0};
    if (expr->kind == EXPR_INTRINSIC && expr->intrinsic == INTRINSIC_MUL) {
        bool projects = false;
        expr_visit(expr, find_projection, &projects);
        if (projects) flow.projected = flow.position;
        return flow;
    }
    bool arithmetic = expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY || expr->kind == EXPR_INTRINSIC ||
                      expr->kind == EXPR_METHOD;
    return arithmetic ? after_arithmetic(flow) : flow;
}

static void execute(Frame *frame, const Stmt *statement) {
    for (; statement; statement = statement->next) {
        if (statement->kind == STMT_FOR) execute(frame, statement->start);
        Flow flow = evaluate(frame, statement->expression);
        if (statement->kind == STMT_RETURN) frame->result = join(frame->result, flow);
        if (statement->kind == STMT_DECLARATION)
            frame->variables[statement->variable->index] = evaluate(frame, statement->variable->initializer);
        execute(frame, statement->body);
        if (statement->kind == STMT_IF) execute(frame, statement->otherwise);
    }
}

static bool is_position(const char *semantic) {
    return text_equal_folded(semantic, "POSITION") || text_equal_folded(semantic, "POSITION0") ||
           text_equal_folded(semantic, "SV_POSITION");
}

// The bits of a parameter or result that carry a position semantic.
static uint64_t position_bits(const Type *type, const char *semantic) {
    if (type->kind != TYPE_STRUCT) return is_position(semantic) ? ALL : 0;
    uint64_t bits = 0;
    ARRAY_EACH(field, &type->structure->fields) {
        if (is_position((*field)->semantic)) bits |= field_bit(*field);
    }
    return bits;
}

bool vertex_displaces(Arena *arena, const Function *entry) {
    int calls = 0;
    Frame frame = {arena, &calls, ARENA_ARRAY(arena, Flow, entry->variable_count + 1)};
    ARRAY_EACH(parameter, &entry->parameters) {
        if ((*parameter)->modifiers & MODIFIER_IN)
            frame.variables[(*parameter)->index].position = position_bits((*parameter)->type, (*parameter)->semantic);
    }
    execute(&frame, entry->body);
    uint64_t moved = frame.result.moved & position_bits(entry->result, entry->semantic);
    ARRAY_EACH(parameter, &entry->parameters) {
        if ((*parameter)->modifiers & MODIFIER_OUT)
            moved |=
                frame.variables[(*parameter)->index].moved & position_bits((*parameter)->type, (*parameter)->semantic);
    }
    return moved != 0;
}
