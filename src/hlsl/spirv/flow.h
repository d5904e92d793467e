// Structured control flow, with variables in SSA form. A variable is a slot that holds its current value; where paths
// meet, the slots that differ get a phi, struct member by struct member.
#pragma once

#include "hlsl/spirv/ssa.h"

// One way into a block: where from, and the slots' values there.
typedef struct Edge {
    Id block;
    IdArray slots;
} Edge;

typedef ARRAY(Edge) EdgeArray;

// A block that several paths may lead to.
typedef struct Join {
    Id label;
    EdgeArray edges;
} Join;

typedef struct Flow {
    Module *module;
    IdArray slots; // 0 in a slot that has no value yet.
    bool ended;    // Whether the current block has ended with a jump, so that no code may follow.
} Flow;

// What branches, loops and switches share.
typedef struct Construct {
    Id region;
    Id outer_region;
    uint32_t outer_scope;
    Edge entry;
    Join merge;
} Construct;

typedef struct Branch {
    Construct construct;
    Id condition;
    Id else_label;
    uint32_t cost_before;
    bool must_branch;
} Branch;

// Each begin is followed by one else and one end. Short arms with no effects become selections.
void flow_if_begin(Flow *flow, Branch *branch, Id condition, SpvSelectionControlMask control);
void flow_if_else(Flow *flow, Branch *branch);
void flow_if_end(Flow *flow, Branch *branch);

typedef struct Loop {
    Construct construct;
    Id header;
    Join next; // Where `continue` goes.
    IdArray carried;
} Loop;

// `changing` says of each slot whether the loop may change it.
void flow_loop_begin(Flow *flow, Loop *loop, const bool *changing, SpvLoopControlMask control);
// Leaves the loop unless the condition holds. Only at the start of the body.
void flow_loop_test(Flow *flow, Loop *loop, Id condition);
// Ends the body and starts the code that runs between iterations.
void flow_loop_step(Flow *flow, Loop *loop);
// Repeats if the condition holds, or always if it is 0.
void flow_loop_end(Flow *flow, Loop *loop, Id condition);

typedef struct Switch {
    Construct construct;
    Id instruction;
    IdArray operands;
    bool has_default;
} Switch;

void flow_switch_begin(Flow *flow, Switch *choice, Id selector);
// Starts the code for some values, which the code before it falls into unless it has jumped.
void flow_switch_case(Flow *flow, Switch *choice, Operands values, bool is_default);
void flow_switch_end(Flow *flow, Switch *choice);

// Jumps to the merge of a construct, or to a loop's `next`.
void flow_jump(Flow *flow, const Construct *construct, Join *target);
