#include "dialect/stablehlo/reduction/combiner.h"

#include "compute/convert.h"
#include "dialect/stablehlo/runtime/custom_call.h"

enum { MOST_PROBED_COLUMNS = 3 };

static bool is_promotable(const mf_type *from, const mf_type *to) {
    mf_classes a = mf_type_class(from), b = mf_type_class(to);
    return (a == b || (a & MF_INTS && b & MF_INTS) || (a == MF_BOOLS && b & MF_INTS)) &&
           from->element.bits <= to->element.bits;
}

mf_status mf_hlo_give_combined(mf_inference *in, const mf_block *body, int first, int count,
                               mf_dims shape) {
    mf_types yields = mf_yield_types(in, body), arguments = {0};
    MF_REQUIRE(in, yields.count == count, "the body must return %d values, not %d", count,
               yields.count);
    for (int i = 0; i < 2 * count; i++)
        mf_push_in(in->arena, &arguments, yields.items[i % count]);
    MF_TRY(mf_require_arguments(in, body, arguments, "the body"));
    MF_EACH (i, yields) {
        const mf_type *operand = mf_in(in, first + i);
        MF_REQUIRE(in, mf_is_tensor(yields.items[i]) && yields.items[i]->rank <= operand->rank,
                   "the body must work on tensors of rank 0, not %s",
                   mf_type_text(yields.items[i]).text);
        MF_REQUIRE(in, is_promotable(operand, yields.items[i]),
                   "the elements of %s cannot be promoted to the body's %s",
                   mf_type_text(operand).text, mf_type_text(yields.items[i]).text);
        MF_TRY(mf_give_shaped(in, yields.items[i], shape));
    }
    return MF_OK;
}

static int column_count(const mf_block *body) {
    return body->arguments.count / 2;
}

bool mf_hlo_is_pure(const mf_block *body) {
    MF_EACH_OP (op, body)
        if (mf_has_effects(op) && !mf_hlo_is_annotation(op))
            return false;
    return true;
}

const mf_kernel *mf_hlo_column_kernel(const mf_block *body, int column) {
    const mf_value *old = body->arguments.items[column],
                   *fresh = body->arguments.items[column_count(body) + column];
    const mf_op *op = mf_operand_value(body->last, column)->op;
    while (op && mf_hlo_is_annotation(op))
        op = mf_operand_value(op, 0)->op;
    if (!op || !op->def->kernel || !op->def->kernel->identity || op->operands.count != 2 ||
        op->def->compute || !mf_hlo_is_pure(body))
        return NULL;
    const mf_value *left = mf_operand_value(op, 0), *right = mf_operand_value(op, 1);
    return (left == old && right == fresh) || (left == fresh && right == old)
               ? mf_hlo_kernel(op->def, old->type->element)
               : NULL;
}

bool mf_hlo_column_overwrites(const mf_block *body, int column) {
    return mf_operand_value(body->last, column) ==
               body->arguments.items[column_count(body) + column] &&
           mf_hlo_is_pure(body);
}

/* The column whose two arguments are all that a value can be, or -1. */
static int column_of(const mf_block *body, const mf_value *value, int depth) {
    if (!value->op)
        return value->block == body ? value->index % column_count(body) : -1;
    const mf_op *op = value->op;
    bool picks = mf_streq(op->def->name, "select") ||
                 (!op->def->compute &&
                  (op->def->kernel == &mf_kernel_maximum || op->def->kernel == &mf_kernel_minimum));
    if (!picks || depth == 0)
        return -1;
    int last = op->operands.count - 1,
        column = column_of(body, mf_operand_value(op, last), depth - 1);
    return column == column_of(body, mf_operand_value(op, last - 1), depth - 1) ? column : -1;
}

/* Whether the body can tell nothing of its arguments but how each column's two compare. */
static bool sees_only_order(const mf_block *body) {
    enum { DEPTH = 4 };
    MF_EACH_OP (op, body) {
        if (op == body->last)
            break;
        if (op->results.count != 1 || !mf_has_trait(op, MF_ELEMENTWISE))
            return false;
        const mf_value *first = mf_operand_value(op, 0);
        if (mf_find_spec(op->def, mf_span_of("comparison_direction"))) {
            int column = column_of(body, first, DEPTH);
            if (column < 0 || column != column_of(body, mf_operand_value(op, 1), DEPTH) ||
                mf_hlo_is_total_order(op))
                return false;
        } else if (column_of(body, mf_result(op, 0), DEPTH) < 0) {
            MF_EACH (i, op->operands)
                if (!mf_is_bool(mf_operand_type(op, i)->element) ||
                    !mf_is_within(mf_operand_value(op, i)->op ? mf_operand_value(op, i)->op : op,
                                  body->region->op))
                    return false;
        }
    }
    MF_EACH (i, body->last->operands)
        if (column_of(body, mf_operand_value(body->last, i), DEPTH) != i ||
            mf_is_complex(mf_operand_type(body->last, i)->element))
            return false;
    return true;
}

static bool all_identical(const mf_tensors *a, mf_tensor *const *b) {
    MF_EACH (i, *a) {
        mf_bound bound = mf_given(b[i]->element, mf_get(b[i], 0));
        if (!mf_permits(MF_RELAXED, b[i]->element, &bound, mf_get(a->items[i], 0)))
            return false;
    }
    return true;
}

/* Such a body is settled by trying it on 0, 1 and NaN in every argument. */
mf_status mf_hlo_is_selection(mf_frame *frame, const mf_region *region, bool *selects) {
    const mf_block *body = region->blocks.items[0];
    int columns = column_count(body);
    *selects = columns <= MOST_PROBED_COLUMNS && sees_only_order(body);
    mf_dims choices = {0};
    for (int i = 0; *selects && i < 2 * columns; i++)
        mf_dims_push(&choices, mf_is_inexact(body->arguments.items[i]->type->element) ? 3 : 2);
    mf_status status = MF_OK;
    MF_EACH_INDEX (choice, choices) {
        if (!*selects || status != MF_OK)
            break;
        mf_tensors probes = {0};
        MF_EACH (i, choice) {
            mf_element element = body->arguments.items[i]->type->element;
            mf_push(&probes,
                    mf_tensor_filled(
                        element, MF_SCALAR_SHAPE,
                        mf_scalar_of(element, choice.at[i] == 2 ? NAN : (double)choice.at[i])));
        }
        mf_tensors results = mf_tensors_copy(&probes);
        status = mf_run_region(frame, region, &results);
        *selects = status == MF_OK && (all_identical(&results, probes.items) ||
                                       all_identical(&results, probes.items + columns));
        mf_tensors_free(&results);
        mf_tensors_free(&probes);
    }
    return status;
}

mf_status mf_hlo_take_promoted(mf_frame *frame, const mf_op *op, const mf_block *body, int first,
                               int count, mf_tensors *values) {
    for (int i = 0; i < count; i++) {
        const mf_type *type = body->arguments.items[i]->type;
        if (type->rank != 0)
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                              "is unsupported: its body works on %s and not on scalars",
                              mf_type_text(type).text);
        mf_tensor *operand = mf_take_operand(frame, op, first + i);
        mf_push(values, mf_convert(&frame->numerics, operand, type->element));
        mf_release(operand);
    }
    return MF_OK;
}

mf_status mf_hlo_combine_scalars(mf_frame *frame, const mf_region *body, const mf_tensors *left,
                                 const mf_tensors *right, mf_tensors *out) {
    mf_tensors values = mf_tensors_copy(left);
    MF_EACH (i, *right)
        mf_push(&values, mf_retain(right->items[i]));
    mf_status status = mf_run_region(frame, body, &values);
    mf_tensors_free(out);
    *out = values;
    return status;
}

void mf_hlo_elements_at(const mf_tensors *tensors, int64_t index, mf_tensors *scalars) {
    mf_tensors_clear(scalars);
    MF_EACH (i, *tensors)
        mf_push(scalars, mf_element_at(tensors->items[i], index));
}

/* Real programs pair a value with an index, or with another value of its own type. */
mf_element mf_hlo_companion_element(mf_gen *gen, mf_element first) {
    int style = mf_choose(gen->choices, 40);
    return style == 0   ? mf_gen_element(gen, MF_ANY_ELEMENT)
           : style < 20 ? first
                        : mf_gen_element(gen, MF_BITS);
}

const mf_op_kind *mf_hlo_choose_combiner(mf_gen *gen, mf_element element) {
    static const char *const names[] = {"add",     "add",     "add", "add", "multiply", "maximum",
                                        "maximum", "minimum", "and", "or",  "xor"};
    int count = mf_is_complex(element) ? 5 : mf_is_inexact(element) ? 8 : MF_COUNT(names);
    return mf_gen_kind(gen, names[mf_choose(gen->choices, count)]);
}

mf_value *mf_hlo_choose_init(mf_gen *gen, const mf_op_kind *combiner, mf_element element) {
    const mf_type *type = mf_hlo_scalar_type(gen, element);
    const mf_kernel *kernel = mf_hlo_kernel(combiner->def, element);
    if (kernel->idempotent && gen->attempt == 0 && MF_GEN_CHANCE(gen, "hlo.any_init", 15))
        return mf_gen_typed(gen, type);
    return mf_gen_splat(gen, type, kernel->identity(element));
}

void mf_hlo_add_combiner(mf_op *op, const mf_op_kind *const *combiners, const mf_element *elements,
                         int count) {
    mf_module *module = op->module;
    mf_block *body = mf_add_block(mf_add_region(op));
    for (int i = 0; i < 2 * count; i++)
        mf_add_argument(body, mf_tensor_type(&module->arena, elements[i % count], MF_SCALAR_SHAPE));
    mf_op *exit = mf_op_new(module, mf_kind_in(module->registry, op->kind->dialect, "return"));
    mf_insert(body, NULL, exit);
    for (int i = 0; i < count; i++) {
        mf_value *result = body->arguments.items[count + i];
        if (combiners[i]) {
            mf_op *step = mf_op_new(module, combiners[i]);
            step->location = op->location;
            mf_add_operand(step, body->arguments.items[i]);
            mf_add_operand(step, result);
            mf_insert(body, exit, step);
            result = mf_add_result(step, result->type);
        }
        mf_add_operand(exit, result);
    }
}
