// Whether a body is sound depends only on its signature, its tokens and the declarations of the names among them.
// A fingerprint of those three stands for the body in every variant and shader where they are the same.
#include <stdlib.h>

#include "hlsl/check/check.h"

// A fixed table with no locks: a lost or evicted entry only costs one more reading of a body.
enum { CACHE_SLOTS = 1 << 15, CACHE_WAYS = 8 };

struct CheckCache {
    _Atomic(uint64_t) bodies[CACHE_SLOTS];
};

CheckCache *check_cache_create(void) { return memory_allocate(1, sizeof(CheckCache)); }

void check_cache_destroy(CheckCache *cache) { free(cache); }

static _Atomic(uint64_t) *bucket_of(CheckCache *cache, uint64_t body) {
    return &cache->bodies[(body >> 32) % (CACHE_SLOTS / CACHE_WAYS) * CACHE_WAYS];
}

bool check_cache_has(CheckCache *cache, uint64_t body) {
    _Atomic(uint64_t) *bucket = bucket_of(cache, body);
    for (int way = 0; way < CACHE_WAYS; way++)
        if (atomic_load_explicit(&bucket[way], memory_order_relaxed) == body) return true;
    return false;
}

void check_cache_add(CheckCache *cache, uint64_t body) {
    _Atomic(uint64_t) *bucket = bucket_of(cache, body);
    uint64_t way = 0;
    while (way < CACHE_WAYS && atomic_load_explicit(&bucket[way], memory_order_relaxed)) way++;
    atomic_store_explicit(&bucket[way < CACHE_WAYS ? way : (body >> 1) % CACHE_WAYS], body, memory_order_relaxed);
}

// A folded multiplication, whose every output bit depends on every input bit.
static uint64_t mix(uint64_t state, uint64_t value) {
    __uint128_t product = (__uint128_t)(state ^ value ^ 0x2d358dccaa6c78a5U) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint64_t mix_address(uint64_t state, const void *address) { return mix(state, (uintptr_t)address); }

uint64_t fingerprint_type(const Type *type) {
    if (type->kind == TYPE_STRUCT) return type->structure->fingerprint;
    if (!type->element) return (uintptr_t)type;
    return mix(mix_address(fingerprint_type(type->element), type->name), type->length);
}

uint64_t fingerprint_variable(uint64_t fingerprint, const Variable *variable) {
    uint64_t traits = (uint64_t)variable->modifiers << 8 | variable->storage << 2 | variable->written << 1 |
                      (variable->initializer != NULL);
    fingerprint = mix(mix(mix_address(fingerprint, variable->name), fingerprint_type(variable->type)), traits);
    const Expr *value = variable->initializer;
    if (!value || value->kind != EXPR_CONSTANT || is_error(value)) return fingerprint;
    for (uint32_t i = 0; i < type_component_count(value->type); i++) {
        union {
            double number;
            uint64_t bits;
        } component = {expr_constant_number(value, i)};
        fingerprint = mix(fingerprint, component.bits);
    }
    return fingerprint;
}

uint64_t fingerprint_signature(uint64_t fingerprint, const Function *function) {
    fingerprint =
        mix(mix(mix_address(fingerprint, function->name), fingerprint_type(function->result)), function->defined);
    ARRAY_EACH(parameter, &function->parameters) fingerprint = fingerprint_variable(fingerprint, *parameter);
    return fingerprint;
}

void fingerprint_name(Checker *checker, const Name *name, uint64_t declaration) {
    if (checker->scope || name->id >= checker->slot_count) return;
    uint64_t *fingerprint = &checker->slots[name->id].fingerprint;
    *fingerprint = mix(mix_address(*fingerprint, checker->space), declaration);
}

uint64_t fingerprint_body(const Checker *checker, const Function *function) {
    uint64_t fingerprint = fingerprint_signature(0, function);
    for (const Token *token = function->syntax->begin; token < function->syntax->end; token++)
        fingerprint = mix(fingerprint, token->name->id + checker->slots[token->name->id].fingerprint);
    return fingerprint | 1; // Zero marks an empty slot.
}
