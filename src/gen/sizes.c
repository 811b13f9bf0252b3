#include "gen/sizes.h"

#include "gen/data.h"

#include <ctype.h>

/* Sizes up to 8 are tried anyway, and pass twice any smaller threshold. */
enum { LEAST_THRESHOLD = 4, MOST_THRESHOLD = 1 << 16, MOST_ELEMENTS = 1 << 18 };
enum { MOST_GROUPS = 12, MOST_PROBES = 300, MOST_SEARCHED_DIMENSIONS = 16, PROBE_STEPS = 1 << 14 };

static void note(mf_thresholds *thresholds, int64_t number) {
    if (number < -MOST_THRESHOLD || number > MOST_THRESHOLD || llabs(number) < LEAST_THRESHOLD)
        return;
    for (int i = 0; i < thresholds->count; i++)
        if (thresholds->at[i] == llabs(number))
            return;
    if (thresholds->count < MF_MOST_THRESHOLDS)
        thresholds->at[thresholds->count++] = llabs(number);
}

/* Digits that end a name, as in d10 or i32, are no number. */
void mf_note_text_thresholds(mf_thresholds *thresholds, mf_span text) {
    for (size_t i = 0; i < text.length; i++) {
        bool named = i > 0 && isalpha((unsigned char)text.start[i - 1]);
        int64_t number = 0;
        for (; i < text.length && isdigit((unsigned char)text.start[i]); i++)
            number = MF_MIN(10 * number + (text.start[i] - '0'), MOST_THRESHOLD + 1);
        if (!named)
            note(thresholds, number);
    }
}

static void note_expression(mf_thresholds *thresholds, const mf_affine *node) {
    if (node->left) {
        note_expression(thresholds, node->left);
        note_expression(thresholds, node->right);
    } else if (node->kind == MF_AFFINE_NUMBER) {
        note(thresholds, llabs(mf_saturate(node->number)));
    }
}

static void note_attr(mf_thresholds *thresholds, const mf_attr *attr) {
    mf_dims numbers;
    if (attr->kind == MF_ATTR_NUMBER && mf_is_integer(attr->element)) {
        note(thresholds, mf_attr_scalar(attr).i);
    } else if (attr->kind == MF_ATTR_OPAQUE) {
        mf_note_text_thresholds(thresholds, attr->text);
    } else if (attr->kind == MF_ATTR_AFFINE) {
        MF_EACH (i, attr->map->results)
            note_expression(thresholds, attr->map->results.items[i]);
    } else if (attr->kind == MF_ATTR_ARRAY) {
        MF_EACH (i, attr->items)
            note_attr(thresholds, attr->items.items[i]);
    } else if (attr->kind == MF_ATTR_DICTIONARY || attr->kind == MF_ATTR_RECORD) {
        MF_EACH (i, attr->fields)
            note_attr(thresholds, attr->fields.items[i].value);
    } else if (attr->kind == MF_ATTR_DENSE) {
        const mf_tensor *values = attr->tensor;
        bool sizes = mf_is_integer(values->element) && values->count <= MF_MAX_RANK;
        for (int64_t i = 0; sizes && i < values->count; i++)
            note(thresholds, mf_get_index(values, i));
    } else if (attr->kind == MF_ATTR_LIST && mf_read_dims(attr, &numbers)) {
        MF_EACH (i, numbers)
            note(thresholds, numbers.at[i]);
    }
}

static void note_type(mf_thresholds *thresholds, const mf_type *declared) {
    const mf_type *type = declared->contents ? declared->contents : declared;
    for (int d = 0; mf_is_tensor(type) && d < type->rank; d++)
        note(thresholds, type->sizes[d]);
}

void mf_note_function_thresholds(mf_thresholds *thresholds, const mf_op *function) {
    mf_arena arena = {0};
    mf_map seen = {0};
    MF_ARRAY(const mf_op *) functions = {0};
    mf_push_in(&arena, &functions, function);
    MF_EACH (f, functions) {
        MF_WALK (op, functions.items[f]) {
            MF_EACH (i, op->attrs)
                note_attr(thresholds, op->attrs.items[i].value);
            MF_EACH (i, op->operands)
                note_type(thresholds, mf_operand_type(op, i));
            const mf_op *callee = op->def->flow.kind == MF_FLOW_CALL ? mf_callee(op) : NULL;
            void **slot =
                callee ? mf_map_slot(&arena, &seen, mf_span_of(mf_symbol_name(callee))) : NULL;
            if (slot && !*slot) {
                *slot = &seen;
                mf_push_in(&arena, &functions, callee);
            }
        }
    }
    mf_arena_free(&arena);
}

typedef struct {
    const mf_op *function;
    mf_limits limits; /* for a probe */
    int dimensions, probes;
    /* The dynamic dimensions that are so far from the end of their argument's shape. */
    uint64_t axes[MF_MAX_RANK];
    int64_t usual;
    int group_count;
    uint64_t groups[MOST_GROUPS + 1]; /* of dimensions that can be stretched without the others */
} planner;

static void count_dimensions(planner *plan, const mf_type *declared) {
    const mf_type *type = declared->contents ? declared->contents : declared;
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count; i++)
        count_dimensions(plan, type->inputs.items[i]);
    if (type->kind == MF_TYPE_TUPLE || mf_is_token(type) ||
        mf_stored_element(type).kind == MF_KIND_NONE)
        return;
    mf_dims shape = type->rank == MF_UNRANKED ? MF_DIMS(MF_DYNAMIC) : mf_shape_of(type);
    MF_EACH (d, shape) {
        if (shape.at[d] == MF_DYNAMIC) {
            plan->axes[shape.count - 1 - d] |= UINT64_C(1) << MF_MIN(plan->dimensions, 63);
            plan->dimensions++;
        }
    }
}

static mf_tensor *make_ones(void *unused, mf_element element, mf_dims shape) {
    return mf_tensor_filled(element, shape, mf_scalar_of(element, element.kind != MF_KIND_INDEX));
}

/* Whether nothing in the function objects to these sizes. */
static bool suits(planner *plan, mf_sizing sizing) {
    mf_tensors inputs = {0}, results = {0};
    mf_error error;
    plan->probes++;
    mf_status status = mf_make_inputs(plan->function, &(mf_input_maker){make_ones, NULL, sizing},
                                      &plan->limits, &inputs, &error);
    if (status == MF_OK)
        status = mf_run(&(mf_run_options){.latitude = MF_NOMINAL, .limits = &plan->limits},
                        plan->function, &inputs, &results, &error);
    mf_tensors_free(&inputs);
    mf_tensors_free(&results);
    return status != MF_UNDEFINED && status != MF_INVALID;
}

/* A dimension may have to match a static one, or be a multiple of something. */
static int64_t find_usual_size(planner *plan, const mf_thresholds *thresholds) {
    static const int64_t small[] = {2, 3, 1};
    for (int i = 0; i < MF_COUNT(small) + thresholds->count; i++) {
        int64_t size = i < MF_COUNT(small) ? small[i] : thresholds->at[i - MF_COUNT(small)];
        if (suits(plan, (mf_sizing){size}))
            return size;
    }
    return small[0];
}

/* A union of known groups says nothing new. */
static void try_group(planner *plan, uint64_t group) {
    uint64_t covered = 0;
    for (int i = 0; i < plan->group_count; i++)
        covered |= plan->groups[i] & ~group ? 0 : plan->groups[i];
    if (covered != group && plan->group_count < MOST_GROUPS && plan->probes < MOST_PROBES &&
        suits(plan, (mf_sizing){plan->usual, 2 * plan->usual, group}))
        plan->groups[plan->group_count++] = group;
}

/* Whole axes first, as elementwise code has them, and then every subset from the smallest. */
static void find_groups(planner *plan) {
    uint64_t all = 0;
    for (int axis = 0; axis < MF_MAX_RANK; axis++)
        all |= plan->axes[axis];
    for (int axis = 0; axis < MF_MAX_RANK; axis++)
        if (plan->axes[axis] != all)
            try_group(plan, plan->axes[axis]);
    for (int size = 1; size < plan->dimensions && plan->dimensions <= MOST_SEARCHED_DIMENSIONS;
         size++)
        for (uint64_t group = 1; group < all; group++)
            if (__builtin_popcountll(group) == size)
                try_group(plan, group);
    plan->groups[plan->group_count++] = all;
}

static mf_tensor *count_elements(void *total, mf_element element, mf_dims shape) {
    *(int64_t *)total = mf_size_add(*(int64_t *)total, mf_dims_product(shape));
    return mf_tensor_new(element, MF_SCALAR_SHAPE);
}

static void add_sizing(const planner *plan, mf_sizing sizing, mf_sizings *sizings) {
    for (int i = 0; i < sizings->count; i++)
        if (sizings->at[i].size == sizing.size && sizings->at[i].stretched == sizing.stretched)
            return;
    int64_t total = 0;
    mf_tensors inputs = {0};
    if (sizings->count < MF_MOST_SIZINGS &&
        mf_make_inputs(plan->function, &(mf_input_maker){count_elements, &total, sizing},
                       &plan->limits, &inputs, &(mf_error){0}) == MF_OK &&
        total <= MOST_ELEMENTS)
        sizings->at[sizings->count++] = sizing;
    mf_tensors_free(&inputs);
}

void mf_plan_sizings(const mf_op *function, mf_thresholds thresholds, const mf_limits *limits,
                     mf_sizings *sizings) {
    /* A pass may bring constants of its own. */
    static const int64_t usual_tiles[] = {16, 128, 32, 64};
    static const struct {
        int times, plus;
    } forms[] = {{2, 1}, {2, 0}, {1, 1}, {1, 0}, {1, -1}, {2, -1}, {3, 0}, {4, 3}};
    planner plan = {function, *limits};
    sizings->count = 0;
    MF_EACH (i, mf_signature(function)->inputs)
        count_dimensions(&plan, mf_signature(function)->inputs.items[i]);
    if (!plan.dimensions)
        return;
    plan.limits.of[MF_LIMIT_STEPS] = MF_MIN(limits->of[MF_LIMIT_STEPS], PROBE_STEPS);
    plan.limits.of[MF_LIMIT_ELEMENTS] = MF_MIN(limits->of[MF_LIMIT_ELEMENTS], MOST_ELEMENTS);
    plan.usual = find_usual_size(&plan, &thresholds);
    find_groups(&plan);
    thresholds.count = MF_MIN(thresholds.count, MF_MOST_THRESHOLDS - MF_COUNT(usual_tiles));
    for (int i = 0; i < MF_COUNT(usual_tiles); i++)
        note(&thresholds, usual_tiles[i]);
    for (int f = 0; f < MF_COUNT(forms); f++)
        for (int t = 0; t < thresholds.count; t++)
            for (int g = 0; g < plan.group_count; g++)
                add_sizing(&plan,
                           (mf_sizing){plan.usual,
                                       forms[f].times * thresholds.at[t] + forms[f].plus,
                                       plan.groups[g]},
                           sizings);
}
