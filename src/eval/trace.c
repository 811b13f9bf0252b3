#include "eval/trace.h"

#include "eval/memref.h"

enum { DYNAMIC_SIZE = 3 };

void mf_trace_free(mf_trace *trace) {
    MF_EACH (i, trace->events) {
        mf_tensors_free(&trace->events.items[i].operands);
        mf_tensors_free(&trace->events.items[i].results);
    }
    free(trace->events.items);
    mf_tensors_free(&trace->arguments);
    mf_tensors_free(&trace->lent);
    *trace = (mf_trace){0};
}

char *mf_event_name(const mf_event *event) {
    return mf_has_trait(event->op, MF_FUNCTION) ? mf_format("@%s", mf_symbol_name(event->op))
                                                : mf_strdup(event->op->name);
}

bool mf_is_unregistered(const mf_op *op) {
    /* Of upstream MLIR and the tensor compilers. Passes fold, move and remove their ops. */
    static const char real[] =
        " acc amdgpu amx arm_neon arm_sme arm_sve async complex dlti emitc flow gpu"
        " hal iree_linalg_ext irdl llvm mesh ml_program mpi nvgpu nvvm omp onnx pdl pdl_interp"
        " polynomial ptr quant rocdl shape shard smt sparse_tensor spirv stream tf tf_device"
        " tf_executor tfg tfl tfrt torch transform tt util vector vhlo wasmssa x86 x86vector"
        " xegpu xevm ";
    if (op->kind || op->regions.count || op->successors.count || !op->next)
        return false;
    mf_span dialect = {op->name, strcspn(op->name, ".")};
    for (mf_span rest = mf_span_of(real); rest.length;) {
        mf_span name = mf_split(&rest, ' ');
        if (name.length == dialect.length && !memcmp(name.start, dialect.start, name.length))
            return false;
    }
    return !mf_find_dialect(op->module->registry, dialect);
}

static const mf_type *operand_type(const mf_op *op, int index) {
    return mf_has_trait(op, MF_FUNCTION) ? mf_signature(op)->inputs.items[index]
                                         : mf_operand_type(op, index);
}

/* Whoever is passed a buffer sees what it holds, and overwrites it unless it is a constant. */
static mf_status show(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                      mf_choices *choices, mf_event *event) {
    const mf_world *world = &frame->options.trace->world;
    mf_tensor *seen;
    MF_TRY(mf_read_memref(frame, op, memref, &seen));
    mf_push(&event->operands, seen);
    if (mf_is_read_only(frame, memref))
        return MF_OK;
    mf_tensor *written = world->answer(world->context, choices, seen->element, seen->shape);
    mf_status status = mf_write_memref(frame, op, memref, written);
    mf_release(written);
    return status;
}

static mf_status answer(mf_frame *frame, const mf_op *op, const mf_type *declared,
                        mf_choices *choices, mf_event *event, mf_tensors *values) {
    mf_trace *trace = frame->options.trace;
    const mf_type *type = declared->contents ? declared->contents : declared;
    if (type->element.kind == MF_KIND_NONE || type->rank == MF_UNRANKED)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold does not compute on %s",
                          mf_type_text(declared).text);
    mf_dims shape = mf_shape_of(type);
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] == MF_DYNAMIC ? DYNAMIC_SIZE : shape.at[d];
    MF_TRY(mf_afford(frame, op, type->element, shape));
    mf_tensor *result = trace->world.answer(trace->world.context, choices, type->element, shape);
    mf_push(&event->results, result);
    mf_push(values, mf_retain(result));
    if (declared->contents) {
        MF_TRY(mf_lend(frame, op, declared, &values->items[values->count - 1]));
        mf_push(&trace->lent, mf_retain(values->items[values->count - 1]));
    }
    return MF_OK;
}

mf_status mf_record_event(mf_frame *frame, const mf_op *op, mf_tensors *values) {
    mf_trace *trace = frame->options.trace;
    mf_choices choices = mf_choices_from_seed(trace->world.seed, (uint64_t)trace->events.count);
    /* The results are the same whether operands come as tensors or in buffers. */
    mf_choices writes = mf_choices_from_seed(~trace->world.seed, (uint64_t)trace->events.count);
    if (frame->point)
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "is an effect whose order is open");
    mf_push(&trace->events, (mf_event){op});
    mf_event *event = &trace->events.items[trace->events.count - 1];
    frame->effects++;
    MF_EACH (i, *values) {
        if (operand_type(op, i)->contents)
            MF_TRY(show(frame, op, mf_memref_of(values->items[i]), &writes, event));
        else
            mf_flatten(values->items[i], &event->operands);
    }
    mf_tensors_clear(values);
    bool call = mf_has_trait(op, MF_FUNCTION);
    for (int i = 0; i < (call ? mf_signature(op)->results.count : op->results.count); i++)
        MF_TRY(answer(frame, op, call ? mf_signature(op)->results.items[i] : mf_result_type(op, i),
                      &choices, event, values));
    MF_EACH (i, event->operands)
        mf_count_kept(frame, event->operands.items[i]);
    MF_EACH (i, event->results)
        mf_count_kept(frame, event->results.items[i]);
    return MF_OK;
}

mf_status mf_finish_trace(mf_frame *frame, const mf_op *function) {
    mf_tensors *lent = &frame->options.trace->lent;
    MF_EACH (i, *lent) {
        mf_tensor *contents;
        MF_TRY(mf_reclaim(frame, function, mf_memref_of(lent->items[i]), &contents));
        mf_release(lent->items[i]);
        lent->items[i] = contents;
    }
    return MF_OK;
}
