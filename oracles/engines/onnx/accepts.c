/* Learns which ops an engine takes by having it load a model of just that op. Ops of one name, with
 * the same element types, constant operands and choices, share an answer. What an engine takes in
 * one opset, it is trusted to take in later ones. */
#include "oracles/engines/onnx/runtime.h"

#include "dialect/onnx/generate.h"
#include "ir/clone.h"

/* One refusal may be for a size or a padding. */
enum { MOST_REFUSALS = 3 };

typedef struct {
    int taken_from;           /* an opset, or 0 */
    int refusals, refused_to; /* how many there were, and the latest opset of any */
} answer;

static void append_element(mf_buffer *out, const mf_type *type, bool constant) {
    mf_append_bytes(out, &(char){(char)('0' + mf_onnx_data_type(type->element) + 64 * constant)},
                    1);
}

static void append_signature(mf_buffer *out, const mf_op *op) {
    bool elementwise = mf_has_trait(op, MF_ELEMENTWISE);
    mf_append(out, op->name);
    for (int i = 0; i < (elementwise ? MF_MIN(op->operands.count, 2) : op->operands.count); i++)
        append_element(out, mf_operand_type(op, i),
                       i && !elementwise && mf_constant_attr(mf_operand_value(op, i)));
    MF_EACH (i, op->results)
        append_element(out, mf_result_type(op, i), false);
    MF_EACH (i, op->attrs) {
        const mf_attr *value = op->attrs.items[i].value;
        if (value->kind == MF_ATTR_STRING && !mf_streq(op->attrs.items[i].name, "equation"))
            mf_appendf(out, " %s", value->text.start);
        else if (value->kind == MF_ATTR_NUMBER && value->bits == 1 &&
                 !mf_streq(op->attrs.items[i].name, "axis"))
            mf_appendf(out, " %s", op->attrs.items[i].name);
    }
}

static mf_op *function_of_one(const mf_op *op) {
    mf_module *module = mf_module_new(op->module->registry);
    mf_op *function = mf_function_new(module, "main", true);
    mf_block *body = mf_body(function, 0);
    mf_mapping mapping = {0};
    mf_onnx_set_opset(module, mf_onnx_opset(op->module));
    MF_EACH (i, op->operands) {
        mf_value *operand = mf_operand_value(op, i);
        if (!mf_is_tensor(operand->type) || (i && mf_constant_attr(operand)))
            mf_insert(body, NULL, mf_clone_op(module, operand->op, &mapping));
        else
            mf_map_value(&mapping, operand,
                         mf_add_argument(body, mf_copy_type(&module->arena, operand->type)));
    }
    mf_op *copy = mf_clone_op(module, op, &mapping);
    mf_insert(body, NULL, copy);
    mf_finish_function(function, copy->results);
    mf_mapping_free(&mapping);
    return function;
}

/* A crash is for the hunt to find. */
static bool loads(mf_target *target, const mf_op *op) {
    mf_op *function = function_of_one(op);
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_onnx_ask(target, "load", function, NULL, "", &outcome, NULL, &(mf_error){0});
    bool taken = outcome.failure != MF_VERDICT_UNSUPPORTED;
    mf_outcome_free(&outcome);
    mf_module_free(function->module);
    return taken;
}

bool mf_onnx_accepts(const mf_target *target, const mf_op *op) {
    mf_onnx_state *state = target->state;
    if (mf_starts_with(op->name, "onnx.") && mf_onnx_is_refused(op))
        return false;
    if (!mf_starts_with(op->name, "onnx.") || !op->operands.count || !op->results.count ||
        op->regions.count)
        return !mf_has_word(state->runtime->refused, op->name);
    mf_buffer signature = {0};
    append_signature(&signature, op);
    answer *known = mf_map_get(&state->answers, mf_buffer_span(&signature));
    if (!known) {
        mf_arena *arena = &state->python.arena;
        mf_span key = {mf_arena_text(arena, signature.bytes, signature.length), signature.length};
        *mf_map_slot(arena, &state->answers, key) = known = MF_NEW(arena, answer);
    }
    mf_buffer_free(&signature);
    int opset = mf_onnx_opset(op->module);
    if (known->taken_from && opset >= known->taken_from)
        return true;
    if (known->refusals >= MOST_REFUSALS && opset <= known->refused_to)
        return false;
    if (loads((mf_target *)target, op)) {
        known->taken_from = opset;
        return true;
    }
    known->refusals++;
    known->refused_to = MF_MAX(known->refused_to, opset);
    return false;
}
