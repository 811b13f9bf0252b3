#include "gen/profile.h"

mf_profile *mf_profile_new(void) {
    mf_profile *profile = mf_alloc(1, sizeof *profile);
    profile->ranks = profile->sizes = profile->elements = (mf_extent){0, MF_HUGE};
    return profile;
}

void mf_profile_free(mf_profile *profile) {
    if (profile)
        mf_arena_free(&profile->arena);
    free(profile);
}

mf_profile_op *mf_profile_entry(mf_profile *profile, const mf_registry *registry,
                                const mf_op_kind *kind) {
    if (!profile->ops)
        profile->ops =
            mf_arena_alloc(&profile->arena, (size_t)registry->kinds.count * sizeof *profile->ops);
    return &profile->ops[kind->index];
}

int mf_find_element(mf_elements elements, mf_element element) {
    MF_EACH (i, elements)
        if (mf_same_element(elements.items[i], element))
            return i;
    return -1;
}

static int value_count(const mf_op *op) {
    return op->operands.count + op->results.count;
}

static const mf_type *nth_type(const mf_op *op, int index) {
    return index < op->operands.count ? mf_operand_type(op, index)
                                      : mf_result_type(op, index - op->operands.count);
}

mf_element mf_main_element(const mf_op *op) {
    for (int i = 0; i < value_count(op); i++) {
        mf_element element = nth_type(op, i)->element;
        if (element.kind != MF_KIND_NONE && !mf_is_bool(element))
            return element;
    }
    return MF_I1;
}

bool mf_needs_listing(const mf_op_kind *kind) {
    return kind->def->successors ||
           !(kind->def->traits & (MF_SYMBOL_TABLE | MF_FUNCTION | MF_CONSTANT | MF_TERMINATOR));
}

bool mf_profile_lists(const mf_profile *profile, const mf_op_kind *kind) {
    return !profile || !profile->ops ||
           (kind && (profile->ops[kind->index].listed || !mf_needs_listing(kind)));
}

static bool includes(mf_elements elements, mf_element element) {
    return !elements.count || mf_find_element(elements, element) >= 0;
}

static bool is_within(mf_extent extent, int64_t number) {
    return number >= extent.least && number <= extent.most;
}

static bool takes_type(const mf_profile *profile, const mf_type *type) {
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count; i++)
        if (!takes_type(profile, type->inputs.items[i]))
            return false;
    for (int d = 0; d < type->rank; d++)
        if (type->sizes[d] != MF_DYNAMIC && !is_within(profile->sizes, type->sizes[d]))
            return false;
    if (mf_is_tensor(type) &&
        (!is_within(profile->ranks, type->rank) ||
         (mf_is_static(type) && !is_within(profile->elements, mf_dims_product(mf_shape_of(type))))))
        return false;
    return type->kind == MF_TYPE_TUPLE || mf_is_token(type) ||
           includes(profile->types, type->element);
}

static bool takes_arguments(const mf_profile *profile, const mf_region *region) {
    MF_EACH (i, region->blocks)
        MF_EACH (j, region->blocks.items[i]->arguments)
            if (!takes_type(profile, region->blocks.items[i]->arguments.items[j]->type))
                return false;
    return true;
}

bool mf_profile_takes(const mf_profile *profile, const mf_op *op) {
    if (!profile)
        return true;
    if (!mf_profile_lists(profile, op->kind) ||
        (profile->ops && !includes(profile->ops[op->kind->index].types, mf_main_element(op))))
        return false;
    for (int i = 0; i < value_count(op); i++)
        if (!takes_type(profile, nth_type(op, i)))
            return false;
    MF_EACH (i, op->regions)
        if (!takes_arguments(profile, op->regions.items[i]))
            return false;
    return true;
}

const mf_op *mf_first_outside(const mf_profile *profile, const mf_module *module) {
    if (profile)
        MF_WALK (op, module->root)
            if (!mf_profile_takes(profile, op))
                return op;
    return NULL;
}

static bool matches(const char *pattern, const char *message) {
    for (mf_span rest = mf_span_of(pattern); rest.length && message;) {
        mf_span part = mf_split(&rest, '*');
        char *words = mf_format("%.*s", MF_SPAN_ARGS(part));
        message = strcasestr(message, words);
        message = message ? message + part.length : NULL;
        free(words);
    }
    return message != NULL;
}

bool mf_is_refusal(const mf_profile *profile, const char *message) {
    for (int i = 0; profile && i < profile->refusals.count; i++)
        if (matches(profile->refusals.items[i], message))
            return true;
    return false;
}
