/* ParseExample and ParseExampleV2. Each key is read from every example as one list of values, and
 * the lists are then laid out as a sparse, a dense or a ragged tensor. */
#include "dialect/tf/shape_attr.h"
#include "dialect/tf/string/string.h"
#include "ir/segments.h"

#include <example.pb-c.h>

/* The groups of results. The first version has only four. */
enum { INDICES, SPARSE, SHAPES, DENSE, RAGGED, SPLITS };
/* The groups of operands. */
enum { SERIALIZED, NAMES, SPARSE_KEYS, DENSE_KEYS, RAGGED_KEYS };

static bool is_second(const mf_op *op) {
    return op->def->variant;
}

static mf_ports ports_of(const mf_op *op, mf_side side) {
    return mf_ports_in(op, op->def->signature, side,
                       side == MF_INPUT_PORTS ? op->operands.count : op->results.count);
}

static mf_dims dense_shape(const mf_op *op, int feature) {
    mf_dims shape;
    mf_tf_read_shape(mf_attr_of(op, "dense_shapes")->items.items[feature], &shape);
    return shape;
}

static mf_status require_counts(mf_inference *in, const mf_ports *takes, const mf_ports *gives) {
    const mf_op *op = in->op;
    const mf_attr *shapes = mf_attr_of(op, "dense_shapes");
    int sparse = gives->at[SPARSE].size, dense = gives->at[DENSE].size;
    MF_TRY(mf_require_segments(in, MF_RESULT_SEGMENTS, gives->count, op->results.count));
    if (!is_second(op))
        MF_TRY(mf_require_segments(in, MF_SEGMENTS, takes->count, op->operands.count));
    MF_REQUIRE(in,
               gives->at[INDICES].size == sparse && gives->at[SHAPES].size == sparse &&
                   sparse ==
                       (is_second(op) ? mf_int_of(op, "num_sparse") : takes->at[SPARSE_KEYS].size),
               "needs three results for each sparse feature");
    MF_REQUIRE(in,
               takes->at[takes->count - 1].size == dense && shapes->kind == MF_ATTR_ARRAY &&
                   shapes->items.count == dense &&
                   (is_second(op) || takes->at[DENSE_KEYS].size == dense),
               "needs a default, a shape and a result for each dense feature");
    MF_REQUIRE(in, !is_second(op) || gives->at[RAGGED].size == gives->at[SPLITS].size,
               "needs two results for each ragged feature");
    for (int i = 0; i < takes->count - 1; i++)
        MF_REQUIRE(in, takes->at[i].size == 1 || (!is_second(op) && i > NAMES),
                   "needs one operand in group %d", i);
    return MF_OK;
}

static mf_status infer_parse(mf_inference *in) {
    mf_ports takes = ports_of(in->op, MF_INPUT_PORTS), gives = ports_of(in->op, MF_OUTPUT_PORTS);
    MF_TRY(require_counts(in, &takes, &gives));
    MF_REQUIRE_RANK(in, SERIALIZED, !is_second(in->op), 1);
    mf_dims batch = mf_in_shape(in, SERIALIZED);
    MF_EACH (i, in->op->results) {
        const mf_port *port = mf_port_at(&gives, i);
        mf_dims shape = MF_DIMS(MF_DYNAMIC);
        if (port == &gives.at[DENSE]) {
            shape = dense_shape(in->op, i - port->first);
            MF_REQUIRE(in,
                       shape.count >= 0 && shape.count < MF_MAX_RANK &&
                           mf_are_known(mf_dims_part(shape, MF_MIN(shape.count, 1), shape.count)),
                       "needs dense shapes that are known but for their first size");
            shape = mf_dims_join(batch, shape);
        } else if (port == &gives.at[INDICES] || port == &gives.at[SHAPES]) {
            shape =
                port == gives.at ? MF_DIMS(MF_DYNAMIC, batch.count + 1) : MF_DIMS(batch.count + 1);
        }
        MF_TRY(mf_give_port(in, shape));
    }
    return MF_OK;
}

typedef struct {
    mf_step *s;
    mf_ports takes, gives;
    mf_term serialized;
    mf_map keys; /* the columns */
    mf_term *results;
} parser;

/* One key's feature in each example: NULL where there is none. */
typedef struct {
    const Tf__Feature **features;
    bool dense;
} column;

static void *allocate(void *arena, size_t size) {
    return mf_arena_alloc(arena, size);
}

static void keep(void *arena, void *memory) {}

static size_t count_lists(const Tf__Feature *feature) {
    return feature ? feature->n_strings + feature->n_floats + feature->n_integers : 0;
}

/* Examples may be concatenated, and the last entry of a key counts. */
static mf_status read_example(parser *p, int64_t row) {
    mf_step *s = p->s;
    mf_span bytes = mf_get_string(p->serialized, row);
    MF_TRY(mf_afford(s->frame, s->op, MF_I64, MF_DIMS((int64_t)bytes.length)));
    const Tf__Example *example =
        tf__example__unpack(&(ProtobufCAllocator){allocate, keep, &s->arena}, bytes.length,
                            (const uint8_t *)bytes.start);
    MF_CHECK(s, example, "cannot parse example %lld", (long long)row);
    for (size_t i = 0; i < example->n_features; i++) {
        for (size_t k = 0; k < example->features[i]->n_entries; k++) {
            const Tf__Entry *entry = example->features[i]->entries[k];
            mf_span key = {entry->key.len ? (const char *)entry->key.data : "", entry->key.len};
            column *wanted = mf_map_get(&p->keys, key);
            MF_CHECK(s, entry->has_key && entry->n_values == 1,
                     "finds an entry without one key and one feature in example %lld",
                     (long long)row);
            size_t lists = count_lists(entry->values[0]);
            if (wanted && (lists > 1 || (!lists && wanted->dense && wanted->features[row])))
                return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                                  "finds a feature in several parts, of which any may count");
            if (wanted)
                wanted->features[row] = lists ? entry->values[0] : NULL;
        }
    }
    return MF_OK;
}

static mf_status add_column(parser *p, int group, int index, int count, column *added) {
    mf_step *s = p->s;
    mf_term keys = mf_arg(s, p->takes.at[group].first + (is_second(s->op) ? 0 : index));
    MF_CHECK(s, keys->count == (is_second(s->op) ? count : 1), "needs one key for each feature");
    void **slot =
        mf_map_slot(&s->arena, &p->keys, mf_get_string(keys, is_second(s->op) ? index : 0));
    MF_CHECK(s, !*slot, "has one key twice");
    MF_TRY(mf_afford(s->frame, s->op, MF_I64, p->serialized->shape));
    *added =
        (column){mf_arena_alloc(&s->arena, (size_t)(p->serialized->count + 1) * sizeof(void *)),
                 group == DENSE_KEYS};
    *slot = added;
    return MF_OK;
}

/* All of a column's values, and how many are in each row. */
static mf_status read_column(parser *p, const column *from, mf_element element, mf_term *values,
                             mf_term *lengths) {
    mf_step *s = p->s;
    mf_tensor *counts;
    int64_t total = 0;
    bool strings = mf_is_string(element), floats = mf_same_element(element, MF_F32);
    MF_CHECK(s, strings || floats || mf_same_element(element, MF_I64),
             "gives only strings, f32 and i64");
    MF_TRY(mf_new_places(s, p->serialized->shape, &counts));
    for (int64_t row = 0; row < counts->count; row++) {
        const Tf__Feature *f = from->features[row];
        MF_CHECK(s,
                 !f || (strings  ? f->n_strings
                        : floats ? f->n_floats
                                 : f->n_integers),
                 "finds a feature of another type in example %lld", (long long)row);
        total += places_of(counts)[row] = (int64_t)(!f        ? 0
                                                    : strings ? f->strings[0]->n_values
                                                    : floats  ? f->floats[0]->n_values
                                                              : f->integers[0]->n_values);
    }
    MF_TRY(mf_afford(s->frame, s->op, element, MF_DIMS(total)));
    mf_tensor *all = mf_keep(s, mf_tensor_new(element, MF_DIMS(total)));
    for (int64_t row = 0, next = 0; row < counts->count; row++) {
        const Tf__Feature *f = from->features[row];
        for (int64_t i = 0; i < places_of(counts)[row]; i++, next++) {
            const ProtobufCBinaryData *text = strings ? &f->strings[0]->values[i] : NULL;
            if (text)
                MF_TRY(mf_tf_set_string(s, all, next, (mf_span){(char *)text->data, text->len}));
            else if (floats)
                memcpy((float *)all->data + next, &f->floats[0]->values[i], sizeof(float));
            else
                places_of(all)[next] = f->integers[0]->values[i];
        }
    }
    *values = all;
    *lengths = counts;
    return MF_OK;
}

/* A feature whose first size is unknown is padded with its default. Any other is its default where
 * it is missing, and is required if that is empty. */
static mf_status lay_out_dense(parser *p, const column *from, int index, mf_term values,
                               mf_term lengths, mf_term *result) {
    mf_step *s = p->s;
    mf_term fallback = mf_arg(s, p->takes.at[p->takes.count - 1].first + index);
    mf_dims shape = dense_shape(s->op, index);
    bool padded = !mf_are_known(shape);
    MF_CHECK(s,
             padded ? fallback->count == 1
                    : !fallback->count || mf_dims_equal(fallback->shape, shape),
             "has a default that does not fit dense feature %d", index);
    int64_t stride = mf_dims_product(mf_dims_part(shape, padded, shape.count)), longest = 0;
    for (int64_t row = 0; row < lengths->count; row++) {
        int64_t length = places_of(lengths)[row];
        MF_CHECK(s, padded || from->features[row] || fallback->count,
                 "requires dense feature %d, which example %lld lacks", index, (long long)row);
        MF_CHECK(
            s, padded ? stride && length % stride == 0 : !from->features[row] || length == stride,
            "finds %lld values of dense feature %d in example %lld, which do not fit its shape",
            (long long)length, index, (long long)row);
        longest = MF_MAX(longest, length);
    }
    if (padded)
        shape.at[0] = longest ? longest / stride : 0;
    int64_t size = mf_dims_product(shape);
    shape = mf_dims_join(lengths->shape, shape);
    MF_TRY(mf_afford(s->frame, s->op, values->element, shape));
    mf_tensor *dense = mf_keep(s, mf_tensor_new(values->element, shape));
    for (int64_t row = 0, next = 0; row < lengths->count; row++)
        for (int64_t i = 0; i < size; i++)
            if (i < places_of(lengths)[row])
                mf_copy_element(dense, row * size + i, values, next++);
            else
                mf_copy_element(dense, row * size + i, fallback, padded ? 0 : i);
    *result = dense;
    return MF_OK;
}

/* A single example has no rows to split. */
static mf_status lay_out_splits(mf_step *s, mf_term lengths, mf_element element, mf_term *result) {
    MF_CHECK(s, mf_same_element(element, MF_I32) || mf_same_element(element, MF_I64),
             "gives only i32 and i64 as row splits");
    mf_tensor *splits =
        mf_keep(s, mf_tensor_new(element, MF_DIMS(lengths->shape.count ? lengths->count + 1 : 0)));
    for (int64_t row = 0, total = 0; row + 1 < splits->count; row++)
        mf_set(splits, row + 1, (mf_scalar){.i = total += places_of(lengths)[row]});
    *result = splits;
    return MF_OK;
}

static mf_status lay_out(parser *p, const column *from, int group, int index) {
    const mf_port *gives = p->gives.at;
    int own = gives[group].first + index;
    mf_term *results = p->results, lengths = NULL;
    MF_TRY(read_column(p, from, mf_result_type(p->s->op, own)->element, &results[own], &lengths));
    if (group == SPARSE)
        return mf_tf_sparse_layout(p->s, lengths, &results[gives[INDICES].first + index],
                                   &results[gives[SHAPES].first + index]);
    if (group == DENSE)
        return lay_out_dense(p, from, index, results[own], lengths, &results[own]);
    own = gives[SPLITS].first + index;
    return lay_out_splits(p->s, lengths, mf_result_type(p->s->op, own)->element, &results[own]);
}

static mf_status compute_parse(mf_step *s) {
    static const int groups[] = {SPARSE, DENSE, RAGGED};
    size_t count = (size_t)s->op->results.count + 1;
    MF_TRY(mf_tf_begin_strings(s));
    parser p = {s, ports_of(s->op, MF_INPUT_PORTS), ports_of(s->op, MF_OUTPUT_PORTS),
                mf_arg(s, SERIALIZED),
                .results = mf_arena_alloc(&s->arena, count * sizeof(mf_term))};
    column *columns = mf_arena_alloc(&s->arena, count * sizeof *columns); /* by result */
    MF_CHECK(s, !mf_arg(s, NAMES)->count || mf_arg(s, NAMES)->count == p.serialized->count,
             "needs no names, or one for each example");
    for (int g = 0; g < 2 + is_second(s->op); g++) {
        const mf_port *port = &p.gives.at[groups[g]];
        for (int i = 0; i < port->size; i++)
            MF_TRY(add_column(&p, SPARSE_KEYS + g, i, port->size, &columns[port->first + i]));
    }
    for (int64_t row = 0; row < p.serialized->count; row++)
        MF_TRY(read_example(&p, row));
    for (int g = 0; g < 2 + is_second(s->op); g++)
        for (int i = 0; i < p.gives.at[groups[g]].size; i++)
            MF_TRY(lay_out(&p, &columns[p.gives.at[groups[g]].first + i], groups[g], i));
    MF_EACH (i, s->op->results)
        mf_out(s, p.results[i]);
    return MF_OK;
}

#define S MF_TF_STRING
#define PARSE(name, operands, signature, second, weight, ...)                                      \
    {                                                                                              \
        MF_TF_OP(name, operands, MF_MANY, signature, infer_parse, compute_parse,                   \
                 .variant = (second)),                                                             \
            .traits = MF_VARIADIC | MF_ON_STRINGS | MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED,           \
            .attrs = MF_ATTRS({"dense_shapes", MF_AS_ANY}, {MF_RESULT_SEGMENTS, MF_AS_ANY},        \
                              __VA_ARGS__),                                                        \
            MF_TF_MADE_BY(mf_tf_generate_parse, weight)                                            \
    }
#define RESULTS(count)                                                                             \
    " > sparse_indices:" count "*=i64 sparse_values:*sparse_types sparse_shapes:" count            \
    "*=i64 dense_values:*Tdense"

const mf_op_def mf_tf_example_ops[] = {
    PARSE("ParseExample", 2, S " " S " Nsparse*" S " Ndense*" S " *Tdense" RESULTS("Nsparse"),
          false, 1, {MF_SEGMENTS, MF_AS_ANY}),
    PARSE("ParseExampleV2", 5,
          S " " S " " S " " S " " S
            " *Tdense" RESULTS("num_sparse") " ragged_values:*ragged_value_types "
                                             "ragged_row_splits:*ragged_split_types",
          true, 2, {"num_sparse", MF_AS_INT}),
    {0},
};
