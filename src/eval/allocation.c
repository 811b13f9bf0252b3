/* The lives of buffers, and the clock of parallel loops. */
#include "eval/allocation.h"

#include "eval/trace.h"

static mf_memory *memory_of(mf_frame *frame) {
    return frame->memory = frame->memory ? frame->memory : mf_alloc(1, sizeof(mf_memory));
}

mf_tensor *mf_memref_value(const mf_memref *memref) {
    mf_tensors items = {0};
    mf_push(&items, mf_tensor_unset(MF_UINT(8), MF_DIMS(sizeof *memref)));
    memcpy(items.items[0]->data, memref, sizeof *memref);
    return mf_tensor_tuple(&items);
}

void mf_view_extent(const mf_view *view, const mf_dims *shape, int64_t *low, int64_t *high) {
    *low = *high = view->offset;
    MF_EACH (d, *shape) {
        int64_t reach = mf_size_multiply(view->strides.at[d], MF_MAX(shape->at[d] - 1, 0));
        *(reach < 0 ? low : high) = mf_size_add(reach < 0 ? *low : *high, reach);
    }
}

mf_tensor *mf_poison_scalar(mf_frame *frame, const mf_op *op, mf_element element, const char *why) {
    mf_numerics numerics = {frame->options.latitude, op, true};
    mf_tensor *scalar = mf_tensor_new(element, MF_SCALAR_SHAPE);
    mf_bound poison = mf_undefined(&numerics, why);
    mf_open_all(&numerics, scalar, &poison);
    return scalar;
}

/* What the type leaves dynamic is made as dense as it can be, or has gaps. A layout without strides
 * has no views, so that nothing can tell it from the row-major one. */
static mf_view choose_view(const mf_type *type, const mf_memref *memref, bool gaps) {
    mf_dims shape = memref->shape, known = mf_dims_part(shape, 0, memref->rank);
    mf_view layout, view = {0, mf_strides(shape)};
    if (mf_has_identity_layout(type) || !mf_layout_of(type, &layout))
        return view;
    int64_t low, high, lanes = mf_dims_product(mf_dims_part(shape, memref->rank, shape.count));
    MF_EACH (d, known)
        known.at[d] = layout.strides.at[d] == MF_DYNAMIC ? 1 : known.at[d];
    mf_view_extent(&(mf_view){0, layout.strides}, &known, &low, &high);
    for (int d = memref->rank - 1; d >= 0; d--) {
        if (layout.strides.at[d] == MF_DYNAMIC) {
            layout.strides.at[d] = mf_size_add(high - low, 1 + gaps);
            high = mf_size_add(high,
                               mf_size_multiply(layout.strides.at[d], MF_MAX(shape.at[d] - 1, 0)));
        }
        view.strides.at[d] = mf_size_multiply(layout.strides.at[d], lanes);
    }
    view.offset = mf_size_multiply(layout.offset == MF_DYNAMIC ? 3 * gaps : layout.offset, lanes);
    return view;
}

/* Whether each stride steps past all that the smaller ones reach. */
static bool is_nested(const mf_memref *memref) {
    const mf_dims *shape = &memref->shape, *strides = &memref->view.strides;
    MF_EACH (d, *shape) {
        int64_t reach = 0;
        MF_EACH (inner, *shape)
            if (inner != d && llabs(strides->at[inner]) <= llabs(strides->at[d]))
                reach = mf_size_add(
                    reach, mf_size_multiply(llabs(strides->at[inner]), shape->at[inner] - 1));
        if (shape->at[d] > 1 && reach >= llabs(strides->at[d]))
            return false;
    }
    return true;
}

static mf_status lay_out(mf_frame *frame, const mf_op *op, const mf_memref *memref, int64_t low,
                         const mf_tensor *contents, mf_allocation *allocation) {
    mf_dims strides = mf_strides(memref->shape);
    if (!contents || !contents->count) {
        allocation->initial =
            mf_poison_scalar(frame, op, memref->element, "nothing has been written to it");
    } else if (contents->count == 1 || (allocation->count == contents->count &&
                                        mf_dims_equal(memref->view.strides, strides))) {
        allocation->initial = mf_retain(contents);
    } else if (!is_nested(memref)) {
        return mf_fail_at(frame->error, MF_UNDECIDED, op,
                          "has a buffer of shape %s whose elements overlap",
                          mf_dims_text(memref->shape).text);
    } else {
        MF_TRY(mf_afford(frame, op, memref->element, MF_DIMS(allocation->count)));
        allocation->initial = mf_tensor_new(memref->element, MF_DIMS(allocation->count));
        mf_copy(allocation->initial, (mf_view){memref->view.offset - low, memref->view.strides},
                contents, (mf_view){0, strides}, memref->shape);
    }
    return MF_OK;
}

mf_status mf_allocate(mf_frame *frame, const mf_op *op, mf_storage storage, const mf_type *type,
                      mf_dims shape, const mf_tensor *contents, mf_memref *memref) {
    mf_memory *memory = memory_of(frame);
    const mf_type *vector = mf_as_tensor(type)->foreign;
    const mf_trace *trace = frame->options.trace;
    *memref = (mf_memref){memory->allocations.count, shape.count - (vector ? vector->rank : 0),
                          type->contents->element, shape};
    memref->view = choose_view(type, memref, storage == MF_LENT && trace && trace->world.seed & 1);
    int64_t low, high;
    mf_view_extent(&memref->view, &shape, &low, &high);
    low = MF_MIN(low, 0);
    mf_allocation allocation = {storage,
                                .count = mf_dims_product(shape) ? MF_MAX(high, 0) - low + 1 : 0};
    MF_TRY(mf_afford(frame, op, MF_I64, MF_DIMS(2 * mf_count_pages(&allocation))));
    MF_TRY(lay_out(frame, op, memref, low, contents, &allocation));
    memref->base = mf_size_multiply(-low, (int64_t)mf_element_size(memref->element));
    allocation.bytes = (int64_t)mf_data_size(allocation.initial) +
                       mf_count_pages(&allocation) * (int64_t)sizeof(mf_page);
    frame->bytes += allocation.bytes + (int64_t)sizeof allocation;
    mf_push(&memory->allocations, allocation);
    if (storage == MF_ON_STACK)
        mf_push(&memory->stack, memref->allocation);
    return MF_OK;
}

mf_status mf_lend(mf_frame *frame, const mf_op *op, const mf_type *type, mf_tensor **value) {
    mf_memref memref;
    MF_TRY(mf_allocate(frame, op, MF_LENT, type, (*value)->shape, *value, &memref));
    mf_release(*value);
    *value = mf_memref_value(&memref);
    return MF_OK;
}

void mf_may_share(mf_frame *frame, const mf_op *op, const mf_memref *memref) {
    if (frame->options.latitude != MF_NOMINAL)
        frame->memory->allocations.items[memref->allocation].sharer = op;
}

bool mf_is_read_only(const mf_frame *frame, const mf_memref *memref) {
    return frame->memory->allocations.items[memref->allocation].storage == MF_READ_ONLY;
}

static void drop_pages(mf_frame *frame, mf_allocation *allocation) {
    for (int64_t i = 0; allocation->pages && i < mf_count_pages(allocation); i++) {
        mf_release(allocation->pages[i].cells);
        free(allocation->pages[i].stamps);
    }
    free(allocation->pages);
    allocation->pages = NULL;
    frame->bytes -= allocation->bytes;
    allocation->bytes = 0;
}

/* The generator may yet take this back, and then needs what the buffer held at first. */
static void retire(mf_frame *frame, mf_allocation *allocation) {
    drop_pages(frame, allocation);
    allocation->freed = true;
    if (!frame->keeps_values) {
        mf_release(allocation->initial);
        allocation->initial = NULL;
    }
}

mf_status mf_deallocate(mf_frame *frame, const mf_op *op, const mf_memref *memref) {
    mf_allocation *allocation = &frame->memory->allocations.items[memref->allocation];
    const char *fault = allocation->freed                    ? "that has been freed already"
                        : allocation->storage == MF_ON_STACK ? "on the stack"
                        : allocation->storage >= MF_GLOBAL   ? "that is a global"
                        : mf_is_concurrent(frame->memory, allocation->touched)
                            ? "that another parallel iteration uses"
                            : NULL;
    if (fault)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "frees a buffer %s", fault);
    retire(frame, allocation);
    frame->effects++;
    return MF_OK;
}

int mf_stack_mark(const mf_frame *frame) {
    return frame->memory ? frame->memory->stack.count : 0;
}

void mf_unwind_stack(mf_frame *frame, int mark) {
    mf_memory *memory = frame->memory;
    while (mf_stack_mark(frame) > mark)
        retire(frame, &memory->allocations.items[memory->stack.items[--memory->stack.count]]);
}

void mf_begin_parallel(mf_frame *frame) {
    mf_memory *memory = memory_of(frame);
    memory->clock++;
    mf_push(&memory->loops, (mf_parallel_loop){memory->clock, memory->clock});
}

void mf_begin_iteration(mf_frame *frame) {
    mf_memory *memory = frame->memory;
    memory->loops.items[memory->loops.count - 1].iteration = ++memory->clock;
}

void mf_end_parallel(mf_frame *frame) {
    frame->memory->loops.count--;
}

bool mf_is_parallel(const mf_frame *frame) {
    return frame->memory && frame->memory->loops.count;
}

const mf_memory *mf_save_memory(const mf_frame *frame, mf_arena *arena) {
    mf_memory *saved = frame->memory ? MF_NEW(arena, mf_memory) : NULL;
    for (int i = 0; saved && i < frame->memory->allocations.count; i++) {
        mf_allocation copy = frame->memory->allocations.items[i];
        size_t pages = copy.pages ? (size_t)mf_count_pages(&copy) : 0;
        copy.pages = pages ? mf_arena_copy(arena, copy.pages, pages * sizeof(mf_page)) : NULL;
        for (size_t page = 0; page < pages; page++)
            if (copy.pages[page].cells)
                mf_release_with(arena, mf_retain(copy.pages[page].cells));
        mf_push_in(arena, &saved->allocations, copy);
    }
    return saved;
}

void mf_restore_memory(mf_frame *frame, const mf_memory *saved) {
    assert(frame->keeps_values);
    for (int i = 0; frame->memory && i < frame->memory->allocations.count; i++) {
        mf_allocation *now = &frame->memory->allocations.items[i];
        const mf_allocation *then =
            saved && i < saved->allocations.count ? &saved->allocations.items[i] : NULL;
        drop_pages(frame, now);
        now->freed = then && then->freed;
        if (!then || !then->pages)
            continue;
        now->pages = mf_alloc((size_t)mf_count_pages(now), sizeof(mf_page));
        for (int64_t page = 0; page < mf_count_pages(now); page++)
            if (then->pages[page].cells)
                now->pages[page].cells = mf_retain(then->pages[page].cells);
    }
}

void mf_free_memory(mf_frame *frame) {
    mf_memory *memory = frame->memory;
    if (!memory)
        return;
    MF_EACH (i, memory->allocations) {
        drop_pages(frame, &memory->allocations.items[i]);
        mf_release(memory->allocations.items[i].initial);
    }
    free(memory->allocations.items);
    free(memory->stack.items);
    free(memory->loops.items);
    free(memory);
    frame->memory = NULL;
}
