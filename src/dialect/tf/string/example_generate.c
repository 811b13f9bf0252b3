/* Makes a schema of features, examples that keep to it, and an op that parses them. */
#include "dialect/tf/shape_attr.h"
#include "dialect/tf/string/string.h"
#include "ir/segments.h"

#include <example.pb-c.h>

enum { SPARSE, DENSE, RAGGED, UNREAD, MOST_OF_A_KIND = 2 };

typedef struct {
    mf_span key;
    int kind;
    mf_element element;
    mf_dims shape; /* of a dense one */
    bool required;
} feature;

typedef MF_ARRAY(feature) schema;

static feature any_feature(mf_gen *gen, int kind, int number) {
    static const char *const keys[] = {"",    "a",      "image/height", "label",
                                       "a/b", "label2", "\xC3\xA9",     "image/width"};
    const mf_element elements[] = {MF_STRING, MF_F32, MF_I64};
    feature made = {mf_span_of(keys[number % MF_COUNT(keys)]), kind,
                    MF_CHOOSE_FROM(gen->choices, elements)};
    for (int rank = kind == DENSE ? mf_choose(gen->choices, 3) : 0; rank > 0; rank--)
        mf_dims_push(&made.shape, mf_gen_between(gen, 1, 2));
    if (made.shape.count && MF_GEN_CHANCE(gen, "tf.example.padded", 40))
        made.shape.at[0] = MF_DYNAMIC;
    else
        made.required = kind == DENSE && MF_GEN_CHANCE(gen, "tf.example.required", 30);
    return made;
}

/* An example of one entry. Examples that are concatenated are one. */
static void append_entry(mf_gen *gen, mf_buffer *out, const feature *of, bool has_list) {
    bool fixed = of->kind == DENSE && mf_are_known(of->shape);
    int64_t count =
        fixed ? mf_dims_product(of->shape)
              : mf_choose(gen->choices, 4) *
                    mf_dims_product(mf_dims_part(of->shape, !!of->shape.count, of->shape.count));
    mf_tensor *values = mf_choose_tensor(gen->choices, of->element, MF_DIMS(count),
                                         mf_gen_recipe(gen, of->element));
    Tf__Strings strings = TF__STRINGS__INIT;
    Tf__Floats floats = TF__FLOATS__INIT;
    Tf__Integers integers = TF__INTEGERS__INIT;
    Tf__Feature value = TF__FEATURE__INIT;
    Tf__Entry entry = TF__ENTRY__INIT;
    Tf__Features features = TF__FEATURES__INIT;
    Tf__Example example = TF__EXAMPLE__INIT;
    strings.n_values = floats.n_values = integers.n_values = (size_t)count;
    strings.values = mf_arena_alloc(gen->arena, (size_t)(count + 1) * sizeof *strings.values);
    for (int64_t i = 0; mf_is_string(of->element) && i < count; i++)
        strings.values[i] = (ProtobufCBinaryData){mf_get_string(values, i).length,
                                                  (uint8_t *)mf_get_string(values, i).start};
    floats.values = values->data;
    integers.values = values->data;
    value.strings = &(Tf__Strings *){&strings};
    value.floats = &(Tf__Floats *){&floats};
    value.integers = &(Tf__Integers *){&integers};
    *(mf_is_string(of->element)    ? &value.n_strings
      : mf_is_inexact(of->element) ? &value.n_floats
                                   : &value.n_integers) = has_list;
    entry.has_key = true;
    entry.key = (ProtobufCBinaryData){of->key.length, (uint8_t *)of->key.start};
    entry.n_values = features.n_entries = example.n_features = 1;
    entry.values = &(Tf__Feature *){&value};
    features.entries = &(Tf__Entry *){&entry};
    example.features = &(Tf__Features *){&features};
    char *room = mf_buffer_reserve(out, tf__example__get_packed_size(&example));
    mf_buffer_commit(out, tf__example__pack(&example, (uint8_t *)room));
    mf_release(values);
}

/* Their entries are in any order, and some are missing, empty or repeated. */
static mf_value *any_examples(mf_gen *gen, schema features, mf_dims batch) {
    mf_tensor *serialized = mf_tensor_new(MF_STRING, batch);
    mf_buffer bytes = {0};
    for (int64_t row = 0; row < serialized->count; row++, bytes.length = 0) {
        mf_dims order = mf_gen_axes(gen, features.count, features.count);
        MF_EACH (i, order) {
            const feature *next = &features.items[order.at[i]];
            if (!next->required && MF_GEN_CHANCE(gen, "tf.example.missing", 20))
                continue;
            append_entry(gen, &bytes, next,
                         next->required || !MF_GEN_CHANCE(gen, "tf.example.no_list", 10));
            if (MF_GEN_CHANCE(gen, "tf.example.repeated", 10))
                append_entry(gen, &bytes, next, true);
        }
        mf_set(serialized, row, mf_string_value(mf_buffer_span(&bytes)));
    }
    mf_buffer_free(&bytes);
    return mf_tf_given(gen, serialized);
}

static void add_strings(mf_gen *gen, mf_op *op, const feature *features, mf_dims shape) {
    mf_tensor *keys = mf_release_with(gen->arena, mf_tensor_new(MF_STRING, shape));
    for (int64_t i = 0; i < keys->count; i++)
        mf_set(keys, i, mf_string_value(features[i].key));
    mf_add_operand(op, mf_gen_constant(gen, mf_tensor_type(gen->arena, MF_STRING, shape), keys));
}

static void add_default(mf_gen *gen, mf_op *op, const feature *dense, mf_attr_list *shapes) {
    mf_dims shape = dense->required              ? MF_DIMS(0)
                    : mf_are_known(dense->shape) ? dense->shape
                                                 : MF_SCALAR_SHAPE;
    mf_add_operand(op, mf_gen_fresh(gen, mf_tensor_type(gen->arena, dense->element, shape),
                                    mf_gen_recipe(gen, dense->element)));
    mf_push_in(
        gen->arena, shapes,
        mf_tf_shape_attr(gen->arena, mf_tensor_type(gen->arena, dense->element, dense->shape)));
}

bool mf_tf_generate_parse(mf_gen *gen, const mf_op_kind *kind) {
    static const int results[] = {SPARSE, SPARSE, SPARSE, DENSE, RAGGED, RAGGED};
    bool second = kind->def->variant;
    schema features = {0};
    int counts[UNREAD + 1], firsts[UNREAD + 1], sizes[MF_COUNT(results)];
    if (!mf_tf_wants_strings(gen, kind))
        return false;
    for (int k = SPARSE, number = mf_choose(gen->choices, 8); k <= UNREAD; k++) {
        firsts[k] = features.count;
        counts[k] = k == RAGGED && !second ? 0 : mf_choose(gen->choices, MOST_OF_A_KIND + 1);
        for (int i = 0; i < counts[k]; i++)
            mf_push_in(gen->arena, &features, any_feature(gen, k, number++));
    }
    if (!firsts[UNREAD])
        return false;
    mf_dims batch = second && MF_GEN_CHANCE(gen, "tf.example.single", 25)
                        ? MF_SCALAR_SHAPE
                        : MF_DIMS(mf_gen_between(gen, !gen->config.empties, 4));
    mf_op *op = MF_GEN_OP(gen, kind, any_examples(gen, features, batch));
    mf_attr shapes = {MF_ATTR_ARRAY, .items = {0}};
    add_strings(gen, op, NULL, MF_DIMS(0));
    for (int k = SPARSE; k < UNREAD; k++)
        for (int i = 0; i < (second ? 1 : counts[k]); i++)
            add_strings(gen, op, &features.items[firsts[k] + i],
                        second ? MF_DIMS(counts[k]) : MF_SCALAR_SHAPE);
    for (int i = 0; i < counts[DENSE]; i++)
        add_default(gen, op, &features.items[firsts[DENSE] + i], &shapes.items);
    for (int group = 0; group < MF_COUNT(results); group++) {
        int k = results[group];
        for (int i = 0; i < (sizes[group] = counts[k]); i++) {
            mf_element element = group + 1 == MF_COUNT(results)
                                     ? mf_tf_index_element(gen)
                                     : features.items[firsts[k] + i].element;
            mf_add_result(op, mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE));
        }
    }
    mf_set_attr(op, "dense_shapes", mf_keep_attr(gen->arena, shapes));
    mf_set_segment_sizes(op, MF_RESULT_SEGMENTS, sizes, second ? 6 : 4);
    if (second)
        mf_set_int(op, "num_sparse", counts[SPARSE]);
    else
        mf_set_segment_sizes(op, MF_SEGMENTS,
                             (int[]){1, 1, counts[SPARSE], counts[DENSE], counts[DENSE]}, 5);
    return mf_tf_emit_as(gen, op, 0, MF_I32);
}
