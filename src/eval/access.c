/* Reading and writing memory, and all that makes that undefined. */
#include "eval/allocation.h"

typedef struct {
    mf_frame *frame;
    const mf_op *op;
    mf_allocation *allocation;
    bool writes;
} access;

static mf_status charge(const access *a, int64_t bytes) {
    MF_TRY(mf_afford(a->frame, a->op, MF_UINT(8), MF_DIMS(MF_PAGE)));
    a->frame->bytes += bytes;
    a->allocation->bytes += bytes;
    return MF_OK;
}

static int64_t page_size(const mf_allocation *allocation, int64_t page) {
    return MF_MIN(MF_PAGE, allocation->count - page * MF_PAGE);
}

static mf_page *page_at(mf_allocation *allocation, int64_t page) {
    if (!allocation->pages)
        allocation->pages = mf_alloc((size_t)mf_count_pages(allocation), sizeof(mf_page));
    return &allocation->pages[page];
}

static mf_status find_stamps(const access *a, int64_t address, mf_stamps **stamps) {
    mf_page *page = page_at(a->allocation, address / MF_PAGE);
    if (!page->stamps) {
        int64_t size = page_size(a->allocation, address / MF_PAGE);
        MF_TRY(charge(a, size * (int64_t)sizeof(mf_stamps)));
        page->stamps = mf_alloc((size_t)size, sizeof(mf_stamps));
    }
    *stamps = &page->stamps[address % MF_PAGE];
    return MF_OK;
}

/* Of two times, one that is unordered with the present races with all that the present does. */
static void stamp(const mf_memory *memory, int64_t *time) {
    *time = mf_is_concurrent(memory, *time) ? *time : memory->clock;
}

static mf_status check_race(const access *a, int64_t address) {
    static const char *const verbs[] = {"reads", "writes", "updates"};
    const mf_memory *memory = a->frame->memory;
    mf_touch ours = memory->atomic ? MF_UPDATE : a->writes ? MF_WRITE : MF_READ;
    mf_stamps *stamps;
    MF_TRY(find_stamps(a, address, &stamps));
    for (mf_touch theirs = MF_READ; theirs < MF_TOUCH_COUNT; theirs++)
        if ((ours != theirs || ours == MF_WRITE) && mf_is_concurrent(memory, stamps->at[theirs]))
            return mf_fail_at(a->frame->error, MF_UNDEFINED, a->op,
                              "has a race: it %s an element that another parallel iteration %s",
                              verbs[ours], verbs[theirs]);
    stamp(memory, &stamps->at[ours]);
    return MF_OK;
}

static void copy_run(mf_tensor *target, mf_row to, const mf_tensor *source, mf_row from,
                     int64_t count) {
    from = source->count == 1 ? (mf_row){0, 0} : from;
    if (count == 1)
        mf_copy_element(target, to.first, source, from.first);
    else
        mf_copy_row(target, to, source, from, count);
}

static mf_status own_page(const access *a, int64_t number, mf_tensor **cells) {
    mf_page *page = page_at(a->allocation, number);
    if (!page->cells) {
        const mf_tensor *initial = a->allocation->initial;
        int64_t size = page_size(a->allocation, number);
        MF_TRY(charge(a, size * (int64_t)(mf_element_size(initial->element) + sizeof(mf_bound))));
        page->cells = mf_tensor_unset(initial->element, MF_DIMS(size));
        copy_run(page->cells, (mf_row){0, 1}, initial, (mf_row){number * MF_PAGE, 1}, size);
    }
    *cells = page->cells = mf_unshare(page->cells);
    return MF_OK;
}

/* Between a row of the allocation, and a tensor's elements from `at` on. */
static mf_status move_row(const access *a, mf_row row, mf_tensor *tensor, int64_t at,
                          int64_t count) {
    for (int64_t i = 0; a->frame->memory->loops.count && i < count; i++)
        MF_TRY(check_race(a, row.first + i * row.step));
    for (int64_t run; count; count -= run, at += run, row.first += run * row.step) {
        int64_t page = row.first / MF_PAGE, place = row.first % MF_PAGE;
        int64_t room = row.step > 0 ? MF_PAGE - 1 - place : place;
        run = row.step ? MF_MIN(count, room / llabs(row.step) + 1) : count;
        mf_tensor *cells = a->allocation->pages ? a->allocation->pages[page].cells : NULL;
        if (a->writes) {
            MF_TRY(own_page(a, page, &cells));
            copy_run(cells, (mf_row){place, row.step}, tensor, (mf_row){at, 1}, run);
        } else {
            copy_run(tensor, (mf_row){at, 1}, cells ? cells : a->allocation->initial,
                     (mf_row){cells ? place : row.first, row.step}, run);
        }
    }
    return MF_OK;
}

static void inherit_doubt(const access *a, mf_tensor *target, const mf_tensor *source) {
    mf_bound least = mf_least_known(source);
    mf_numerics numerics = {a->frame->options.latitude, a->op};
    mf_bound open = mf_open(&numerics, "the bytes of an inexact value are reinterpreted");
    if (least.state != MF_EXACT)
        mf_open_all(&numerics, target, mf_is_open(&least) ? &least : &open);
}

/* The same for one element, of a view that makes other elements of an allocation's bytes. */
static mf_status move_bytes(const access *a, int64_t first, mf_tensor *tensor, int64_t at) {
    int64_t size = (int64_t)mf_element_size(tensor->element);
    mf_tensor *bytes = mf_tensor_new(a->allocation->initial->element, MF_DIMS(size));
    mf_tensor *scalar = a->writes ? mf_element_at(tensor, tensor->count == 1 ? 0 : at)
                                  : mf_tensor_new(tensor->element, MF_SCALAR_SHAPE);
    if (a->writes) {
        memcpy(bytes->data, scalar->data, (size_t)size);
        inherit_doubt(a, bytes, scalar);
    }
    mf_status status = move_row(a, (mf_row){first, 1}, bytes, 0, size);
    if (!a->writes) {
        memcpy(scalar->data, bytes->data, (size_t)size);
        for (int part = 0; part < mf_parts(scalar->element); part++)
            mf_set_bits(scalar, part, mf_get_bits(scalar, part));
        inherit_doubt(a, scalar, bytes);
        mf_copy_element(tensor, at, scalar, 0);
    }
    mf_release(bytes);
    mf_release(scalar);
    return status;
}

static bool is_reinterpreted(const access *a, const mf_memref *memref) {
    return !mf_same_element(memref->element, a->allocation->initial->element);
}

static mf_status check_access(const access *a, const mf_memref *memref) {
    mf_error *error = a->frame->error;
    if (a->allocation->freed)
        return mf_fail_at(error, MF_UNDEFINED, a->op, "uses a buffer %s",
                          a->allocation->storage == MF_ON_STACK ? "whose scope has ended"
                                                                : "that has been freed");
    if (memref->fault)
        return mf_fail_at(error, MF_UNDEFINED, a->op, "uses a view that '%s' took out of bounds",
                          memref->fault->name);
    if (a->writes && a->allocation->storage == MF_READ_ONLY)
        return mf_fail_at(error, MF_UNDEFINED, a->op, "writes to a constant");
    if (a->writes && a->allocation->sharer)
        return mf_fail_at(error, MF_UNDECIDED, a->op, "writes to a buffer that '%s' may share",
                          a->allocation->sharer->name);
    int64_t low, high, size = (int64_t)mf_element_size(memref->element),
                       unit = (int64_t)mf_element_size(a->allocation->initial->element);
    if (is_reinterpreted(a, memref) ? unit != 1 : memref->base % unit != 0)
        return mf_fail_at(error, MF_UNSUPPORTED, a->op,
                          "is unsupported: it reinterprets a buffer that is not of bytes");
    mf_view_extent(&memref->view, &memref->shape, &low, &high);
    if (llabs(memref->base) > a->allocation->count * unit ||
        mf_size_add(memref->base, mf_size_multiply(low, size)) < 0 ||
        mf_size_add(memref->base, mf_size_multiply(high + 1, size)) > a->allocation->count * unit)
        return mf_fail_at(error, MF_UNDEFINED, a->op, "reaches outside its allocation");
    return MF_OK;
}

static mf_status move(mf_frame *frame, const mf_op *op, const mf_memref *memref, bool writes,
                      mf_tensor *tensor, int64_t at) {
    const access a = {frame, op, &frame->memory->allocations.items[memref->allocation], writes};
    if (!mf_dims_product(memref->shape))
        return MF_OK;
    MF_TRY(check_access(&a, memref));
    stamp(frame->memory, &a.allocation->touched);
    frame->effects += writes;
    mf_dims rows = memref->shape;
    rows.count -= rows.count > 0;
    int64_t size = (int64_t)mf_element_size(memref->element),
            length = memref->shape.count ? rows.at[rows.count] : 1,
            step = length > 1 ? memref->view.strides.at[rows.count] : 0;
    MF_EACH_INDEX (index, rows) {
        int64_t first = memref->view.offset + mf_offset(&index, &memref->view.strides);
        if (!is_reinterpreted(&a, memref))
            MF_TRY(move_row(&a, (mf_row){memref->base / size + first, step}, tensor, at, length));
        for (int64_t i = 0; is_reinterpreted(&a, memref) && i < length; i++)
            MF_TRY(move_bytes(&a, memref->base + (first + i * step) * size, tensor, at + i));
        at += length;
    }
    return MF_OK;
}

mf_status mf_read_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                         mf_tensor **contents) {
    *contents = NULL;
    MF_TRY(mf_afford(frame, op, memref->element, memref->shape));
    mf_tensor *read = mf_tensor_unset(memref->element, memref->shape);
    mf_status status = move(frame, op, memref, false, read, 0);
    if (status != MF_OK) {
        mf_release(read);
        return status;
    }
    if (read->count > 1 && mf_has_bounds(read))
        mf_settle_bounds(read);
    *contents = read;
    return MF_OK;
}

mf_status mf_write_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_tensor *contents) {
    assert(contents->count == 1 || contents->count == mf_dims_product(memref->shape));
    MF_TRY(mf_spend(frame, op, mf_dims_product(memref->shape)));
    return move(frame, op, memref, true, (mf_tensor *)contents, 0);
}

mf_status mf_read_operand(mf_frame *frame, const mf_op *op, int index, mf_tensor **contents) {
    if (mf_operand_type(op, index)->contents)
        return mf_read_memref(frame, op, mf_operand_memref(frame, op, index), contents);
    *contents = mf_retain(mf_operand(frame, op, index));
    return MF_OK;
}

mf_status mf_reclaim(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                     mf_tensor **contents) {
    const mf_allocation *allocation = &frame->memory->allocations.items[memref->allocation];
    if (allocation->freed) {
        mf_tensor *poison = mf_poison_scalar(frame, op, memref->element, "its buffer is freed");
        *contents = mf_broadcast_trailing(poison, memref->shape);
        mf_release(poison);
        return MF_OK;
    }
    if (allocation->pages || allocation->initial->count != mf_dims_product(memref->shape) ||
        !mf_dims_equal(allocation->initial->shape, memref->shape) || memref->view.offset ||
        !mf_dims_equal(memref->view.strides, mf_strides(memref->shape)))
        return mf_read_memref(frame, op, memref, contents);
    *contents = mf_retain(allocation->initial);
    return MF_OK;
}

mf_status mf_index_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_dims *index, mf_memref *part) {
    int taken = index->count;
    assert(taken <= memref->shape.count && part != memref);
    *part = *memref;
    MF_EACH (d, *index) {
        if (index->at[d] < 0 || index->at[d] >= memref->shape.at[d])
            return mf_fail_at(frame->error, MF_UNDEFINED, op,
                              "has the index %lld, which is out of range in dimension %d of %s",
                              (long long)index->at[d], d, mf_dims_text(memref->shape).text);
        part->view.offset = mf_size_add(part->view.offset,
                                        mf_size_multiply(index->at[d], memref->view.strides.at[d]));
    }
    part->rank = MF_MAX(memref->rank - taken, 0);
    part->shape.count = part->view.strides.count = memref->shape.count - taken;
    MF_EACH (d, part->shape) {
        part->shape.at[d] = memref->shape.at[taken + d];
        part->view.strides.at[d] = memref->view.strides.at[taken + d];
    }
    return MF_OK;
}

void mf_slice_memref(const mf_op *op, mf_memref *memref, mf_dims starts, mf_dims sizes,
                     mf_dims steps) {
    MF_EACH (d, sizes) {
        int64_t first = starts.at[d], *stride = &memref->view.strides.at[d];
        int64_t last = mf_size_add(first, mf_size_multiply(sizes.at[d] - 1, steps.at[d]));
        if (sizes.at[d] && (MF_MIN(first, last) < 0 || MF_MAX(first, last) >= memref->shape.at[d]))
            memref->fault = op;
        memref->view.offset = mf_size_add(memref->view.offset, mf_size_multiply(first, *stride));
        *stride = mf_size_multiply(*stride, steps.at[d]);
        memref->shape.at[d] = sizes.at[d];
    }
}

mf_status mf_load_element(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_dims *index, mf_tensor *target, int64_t at) {
    mf_memref part;
    MF_TRY(mf_index_memref(frame, op, memref, index, &part));
    return move(frame, op, &part, false, target, at);
}

mf_status mf_store_element(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                           const mf_dims *index, const mf_tensor *source, int64_t at) {
    mf_memref part;
    MF_TRY(mf_index_memref(frame, op, memref, index, &part));
    return move(frame, op, &part, true, (mf_tensor *)source, at);
}

mf_status mf_begin_atomic(mf_frame *frame, const mf_op *op, const mf_memref *part, int kind,
                          bool *unordered) {
    const access a = {frame, op, &frame->memory->allocations.items[part->allocation], true};
    *unordered = false;
    MF_TRY(check_access(&a, part));
    if (frame->memory->loops.count) {
        int64_t size = (int64_t)mf_element_size(part->element);
        mf_stamps *stamps;
        MF_TRY(find_stamps(
            &a, (part->base + part->view.offset * size) / (is_reinterpreted(&a, part) ? 1 : size),
            &stamps));
        bool first = stamps->at[MF_UPDATE] < frame->memory->loops.items[0].start;
        stamps->kind = first || stamps->kind == kind ? kind : 0;
        *unordered = mf_is_concurrent(frame->memory, stamps->at[MF_UPDATE]) && !stamps->kind;
    }
    frame->memory->atomic = true;
    return MF_OK;
}

void mf_end_atomic(mf_frame *frame) {
    frame->memory->atomic = false;
}
