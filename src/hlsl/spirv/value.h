// Values: constants, composites and arithmetic. What can be worked out while compiling is, so that a struct that is
// built and taken apart again, or a test of a constant, leaves no code.
#pragma once

#include "hlsl/spirv/module.h"

// The 32 bits of a scalar. A bool is 0 or 1.
typedef union Bits {
    float real;
    int32_t integer;
    uint32_t word;
} Bits;

Id value_scalar(Module *module, ProgramScalar scalar, Bits bits);
Id value_float(Module *module, float number);
Id value_int(Module *module, int32_t number);
Id value_uint(Module *module, uint32_t number);
Id value_bool(Module *module, bool truth);
Id value_zero(Module *module, Id type);
// A constant of the same type as `like`, with this number in every component.
Id value_like(Module *module, Id like, double number);

bool value_is_constant(const Module *module, Id value);
// Whether the value is a scalar constant, and if so its bits.
bool value_bits(const Module *module, Id value, Bits *bits);

// A value that stands for something known while compiling. The zero of the handle type has the number 0.
Id value_handle(Module *module, uint32_t number);
bool value_is_handle(const Module *module, Id value);
uint32_t value_handle_number(const Module *module, Id value);

static inline uint32_t value_length(const Module *module, Id value) {
    return spirv_length(module, spirv_type_of(module, value));
}

static inline ProgramScalar value_kind(const Module *module, Id value) {
    return spirv_scalar(module, spirv_type_of(module, value));
}

// The type with the shape of a scalar or vector and another kind of component.
Id value_type_as(Module *module, Id value, ProgramScalar scalar);

// In these, a scalar counts as a vector of one.
Id value_construct(Module *module, Id type, const Id *parts);
Id value_vector(Module *module, const Id *components, uint32_t count);
Id value_matrix(Module *module, const Id *rows, uint32_t count);
Id value_splat(Module *module, Id scalar, uint32_t count);
Id value_extract(Module *module, Id composite, uint32_t index);
Id value_insert(Module *module, Id composite, uint32_t index, Id part);
Id value_shuffle(Module *module, Id vector, const uint8_t *components, uint32_t count);
Id value_slice(Module *module, Id vector, uint32_t first, uint32_t count);
// Drops components, or adds those of (0, 0, 0, 1).
Id value_resize(Module *module, Id vector, uint32_t count);
// These take an index that need not be constant.
Id value_index(Module *module, Id composite, Id index);
Id value_replace(Module *module, Id composite, Id index, Id part);

// The handle that selecting between two different ones gives.
enum { VALUE_AMBIGUOUS_HANDLE = 0x7fffffff };

// `condition` is one bool, or has the shape of the values.
Id value_select(Module *module, Id condition, Id when_true, Id when_false);

typedef enum Operation {
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_REMAINDER, // With the sign of the dividend.
    OPERATION_AND,
    OPERATION_OR,
    OPERATION_XOR,
    OPERATION_SHIFT_LEFT, // Shifts use the low five bits of their count.
    OPERATION_SHIFT_RIGHT,
    OPERATION_EQUAL,
    OPERATION_NOT_EQUAL,
    OPERATION_LESS,
    OPERATION_LESS_EQUAL,
    OPERATION_GREATER,
    OPERATION_GREATER_EQUAL,
} Operation;

// These work component by component on scalars, vectors and matrices. Operands have one type.
Id value_binary(Module *module, Operation operation, Id left, Id right);
Id value_negate(Module *module, Id value);
// Logical for bools, and bitwise for integers.
Id value_not(Module *module, Id value);
Id value_convert(Module *module, Id value, ProgramScalar scalar);
Id value_bitcast(Module *module, Id value, ProgramScalar scalar);

// A GLSL.std.450 instruction on scalars or vectors, whose result has the type of its first operand.
Id value_standard(Module *module, enum GLSLstd450 instruction, Operands operands);
// One with another result type, which is never worked out while compiling.
Id value_standard_as(Module *module, enum GLSLstd450 instruction, Id type, Operands operands);
Id value_dot(Module *module, Id left, Id right);
Id value_transpose(Module *module, Id matrix);
// The linear algebraic product. A vector is a row on the left and a column on the right.
Id value_product(Module *module, Id left, Id right);

static inline Id value_add(Module *module, Id a, Id b) { return value_binary(module, OPERATION_ADD, a, b); }
static inline Id value_subtract(Module *module, Id a, Id b) { return value_binary(module, OPERATION_SUBTRACT, a, b); }
static inline Id value_multiply(Module *module, Id a, Id b) { return value_binary(module, OPERATION_MULTIPLY, a, b); }
static inline Id value_divide(Module *module, Id a, Id b) { return value_binary(module, OPERATION_DIVIDE, a, b); }

// An operation between a value and a number.
static inline Id value_with(Module *module, Operation operation, Id value, double number) {
    return value_binary(module, operation, value, value_like(module, value, number));
}
