#include "dialect/check/parallel.h"

#include "eval/grid.h"

static mf_status find_function(mf_inference *in, const mf_attr *name, const mf_type **signature) {
    const mf_op *function =
        name->kind == MF_ATTR_SYMBOL ? mf_find_symbol(in->op, name->text.start) : NULL;
    MF_REQUIRE(in,
               function && mf_has_trait(function, MF_FUNCTION) &&
                   mf_signature(function)->kind == MF_TYPE_FUNCTION,
               "names something that is no function of the module");
    *signature = mf_signature(function);
    return MF_OK;
}

static mf_status add_program(mf_inference *in, const mf_attr *name, int *operand) {
    const mf_type *signature = NULL;
    MF_TRY(find_function(in, name, &signature));
    for (int i = 0; signature && i < signature->inputs.count; i++, ++*operand)
        MF_REQUIRE(in,
                   *operand < in->operands.count &&
                       mf_types_compatible(mf_in(in, *operand), signature->inputs.items[i]),
                   "has no operand %d that suits @%s", *operand, name->text.start);
    for (int i = 0; signature && i < signature->results.count; i++)
        mf_give(in, signature->results.items[i]);
    return MF_OK;
}

static mf_status check_programs(mf_inference *in) {
    const mf_attr *rows = mf_attr_of(in->op, "programs"), *queue = mf_attr_of(in->op, "infeed");
    int operand = 0;
    MF_REQUIRE(in, rows->kind == MF_ATTR_ARRAY && rows->items.count,
               "programs must be an array with a row for each replica");
    MF_EACH (replica, rows->items) {
        const mf_attr *row = rows->items.items[replica];
        MF_REQUIRE(in,
                   row->kind == MF_ATTR_ARRAY && row->items.count &&
                       row->items.count == rows->items.items[0]->items.count,
                   "the rows of programs must be arrays of one length");
        MF_EACH (partition, row->items)
            MF_TRY(add_program(in, row->items.items[partition], &operand));
    }
    MF_REQUIRE(in, operand == in->operands.count, "has %d operands, but its programs take %d",
               in->operands.count, operand);
    for (int i = 0; queue && i < queue->items.count; i++)
        MF_TRY(find_function(in, queue->items.items[i], &(const mf_type *){NULL}));
    return mf_compare_results(in->op, in->results, in->error);
}

static const mf_op *program_of(const mf_grid *grid, int device) {
    const mf_attr *row = mf_attr_of(grid->op, "programs")->items.items[device / grid->partitions];
    return mf_find_symbol(grid->op, row->items.items[device % grid->partitions]->text.start);
}

static mf_status run_program(mf_frame *frame, const mf_op *op, mf_tensors *values) {
    return mf_call(frame, program_of(frame->device->grid, frame->device->id), values);
}

mf_status mf_eval_run_parallel(mf_frame *frame, const mf_op *op) {
    mf_arena_reset(&frame->scratch);
    mf_inference in = mf_inference_of(op, &frame->scratch, frame->error);
    MF_TRY(check_programs(&in));
    mf_attr_list rows = mf_attr_of(op, "programs")->items;
    mf_grid grid = {rows.count, rows.items[0]->items.count, op, run_program, true};
    int count = mf_grid_size(&grid);
    if (frame->device || count > MF_MOST_DEVICES)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold runs one grid at a time, of at most %d devices",
                          MF_MOST_DEVICES);
    mf_tensors *each = mf_alloc((size_t)count, sizeof *each), results = {0};
    for (int id = 0, first = 0; id < count; first += each[id++].count)
        mf_take_operands(frame, op, first,
                         first + mf_signature(program_of(&grid, id))->inputs.count, &each[id]);
    mf_status status = mf_run_grid(frame, &grid, each);
    for (int id = 0; id < count; id++) {
        MF_EACH (i, each[id])
            mf_push(&results, each[id].items[i]);
        free(each[id].items);
    }
    free(each);
    return mf_finish(frame, op, status, &results);
}
