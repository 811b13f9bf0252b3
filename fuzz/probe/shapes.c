/* Tries types and shapes on a function that returns its argument. */
#include "eval/edit.h"
#include "fuzz/probe/probe.h"
#include "gen/generator.h"

/* The generator goes no further than these. */
enum { GREATEST_RANK = 5, LARGEST_SIZE = 8400, LARGEST_SQUARE = 162, AS_SCALAR = -1 };

/* A wrong value here means that the type does not get in or out, so it counts as a refusal. */
static mf_status try_type(mf_probe *probe, mf_element element, const mf_dims *shape,
                          mf_reply *reply, mf_short_text *name, mf_error *error) {
    mf_case test = {.module = mf_module_new(probe->target->registry)};
    mf_arena *arena = &test.module->arena;
    const mf_type *type =
        shape ? mf_tensor_type(arena, element, *shape) : mf_scalar_type(arena, element);
    *name = mf_type_text(type);
    if (probe->report)
        probe->report(name->text);
    test.entry = mf_function_new(test.module, "main", true);
    mf_push(&test.inputs, (mf_tensors){0});
    mf_choices choices = mf_choices_from_seed(0, 0);
    mf_tensor *contents =
        mf_choose_tensor(&choices, element, mf_shape_of(type), MF_STYLE(ORDINARY));
    mf_value *argument = mf_add_input(&test, type, contents);
    mf_finish_function(test.entry, (mf_values){&argument, 1});
    mf_status status = mf_probe_with(probe, &test, 1, reply, error);
    if (status == MF_OK && reply->verdict == MF_VERDICT_MISCOMPILE)
        reply->reason = mf_strdup("a function that returns its argument gives something else");
    mf_release(contents);
    mf_case_free(&test);
    return status;
}

static mf_status takes(mf_probe *probe, mf_element element, const mf_dims *shape, bool remark,
                       bool *taken, mf_error *error) {
    mf_reply reply;
    mf_short_text name;
    MF_TRY(try_type(probe, element, shape, &reply, &name, error));
    *taken = !reply.reason;
    if (reply.reason && remark)
        mf_leave_out(probe, name.text, &reply);
    free(reply.reason);
    return MF_OK;
}

static mf_status find_types_at(mf_probe *probe, int rank, mf_error *error) {
    const mf_element *all = probe->dialect->gen->elements;
    mf_dims shape = mf_dims_filled(MF_MAX(rank, 0), 2);
    for (int i = 0; all[i].kind != MF_KIND_NONE; i++) {
        bool taken = false;
        if (mf_find_element((mf_elements){(mf_element *)all, i}, all[i]) < 0)
            MF_TRY(takes(probe, all[i], rank == AS_SCALAR ? NULL : &shape, true, &taken, error));
        if (taken)
            mf_push_in(&probe->profile->arena, &probe->profile->types, all[i]);
    }
    return MF_OK;
}

/* A compiler for images may take nothing but rank 4. */
static mf_status find_types(mf_probe *probe, mf_error *error) {
    const int ranks[] = {probe->dialect->gen->scalars ? AS_SCALAR : 2, 4};
    for (int i = 0; i < MF_COUNT(ranks) && !probe->profile->types.count; i++) {
        mf_strings_free(&probe->remarks);
        MF_TRY(find_types_at(probe, ranks[i], error));
    }
    if (probe->profile->types.count)
        return MF_OK;
    return mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                   "the target cannot run a function that returns its argument, such as a %s",
                   probe->remarks.items[0]);
}

/* Keeps the first run of ranks that it takes. */
static mf_status find_ranks(mf_probe *probe, mf_error *error) {
    mf_profile *profile = probe->profile;
    bool found = false;
    for (int rank = 0; rank <= GREATEST_RANK; rank++) {
        mf_dims shape = mf_dims_filled(rank, 2);
        bool taken;
        MF_TRY(takes(probe, profile->types.items[0], &shape, true, &taken, error));
        if (taken && !found)
            profile->ranks.least = rank;
        if (!taken && found) {
            profile->ranks.most = rank - 1;
            break;
        }
        found |= taken;
    }
    if (!found) /* only scalars, since no tensor is within these */
        profile->ranks.most = profile->elements.most = 0;
    return MF_OK;
}

/* The largest size up to `*most` that it takes in the last `wide` dimensions. */
static mf_status find_largest(mf_probe *probe, int rank, int wide, int64_t *most, mf_error *error) {
    for (int64_t size = *most, low = 2, first = *most; low < *most; size = (low + *most + 1) / 2) {
        mf_dims shape = mf_dims_filled(rank, 1);
        for (int d = rank - wide; d < rank; d++)
            shape.at[d] = size;
        bool taken;
        MF_TRY(takes(probe, probe->profile->types.items[0], &shape, size == first, &taken, error));
        low = taken ? size : low;
        *most = taken ? *most : size - 1;
    }
    return MF_OK;
}

static mf_status find_sizes(mf_probe *probe, mf_error *error) {
    mf_profile *profile = probe->profile;
    int rank = (int)MF_CLAMP(2, profile->ranks.least, profile->ranks.most);
    if (rank == 0)
        return MF_OK;
    mf_dims empty = mf_dims_filled(rank, 0);
    bool taken;
    MF_TRY(takes(probe, profile->types.items[0], &empty, true, &taken, error));
    profile->sizes.least = !taken;

    int64_t size = LARGEST_SIZE;
    MF_TRY(find_largest(probe, rank, 1, &size, error));
    profile->sizes.most = size < LARGEST_SIZE ? size : MF_HUGE;
    int64_t hoped = MF_MIN(size, LARGEST_SQUARE), side = hoped;
    if (rank > 1)
        MF_TRY(find_largest(probe, rank, 2, &side, error));
    profile->elements.most = side < hoped ? MF_MAX(side * side, size) : MF_HUGE;
    return MF_OK;
}

mf_status mf_probe_shapes(mf_probe *probe, mf_error *error) {
    MF_TRY(find_types(probe, error));
    MF_TRY(find_ranks(probe, error));
    return find_sizes(probe, error);
}
