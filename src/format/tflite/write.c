#include "dialect/quant/quant.h"
#include "format/tflite/plan.h"
#include "format/tflite/tflite.h"

/* Offsets in a FlatBuffer have 31 bits. */
#define LARGEST_FILE (INT32_MAX - (1 << 20))

typedef struct {
    mf_buffer *out;
    mf_arena arena;
    mf_tflite_indices codes;
    MF_ARRAY(const mf_attr *) buffers; /* from 1 */
    mf_error *error;
} writer;

static size_t add_tables(writer *w, size_t table, int field, int count) {
    return mf_flat_add_list(w->out, mf_flat_slot(w->out, table, field), NULL, (size_t)count, 4);
}

static size_t add_item(writer *w, size_t list, int index, int fields) {
    return mf_flat_add_table(w->out, list + 4 * (size_t)index, fields);
}

static void add_ints(writer *w, size_t table, int field, mf_tflite_indices ints) {
    mf_flat_add_list(w->out, mf_flat_slot(w->out, table, field), ints.items, (size_t)ints.count, 4);
}

static void add_shape(writer *w, size_t tensor, int field, mf_dims shape, int32_t dynamic) {
    int32_t sizes[MF_MAX_RANK];
    MF_EACH (d, shape)
        sizes[d] = shape.at[d] == MF_DYNAMIC ? dynamic : (int32_t)shape.at[d];
    add_ints(w, tensor, field, (mf_tflite_indices){sizes, shape.count});
}

static void add_quantization(writer *w, size_t tensor, const mf_quant_parameters *given) {
    size_t count = (size_t)given->count,
           table = mf_flat_add_table(w->out, mf_flat_slot(w->out, tensor, TENSOR_QUANTIZATION),
                                     QUANT_AXIS + 1);
    float *scales = mf_arena_alloc(&w->arena, count * sizeof *scales);
    for (size_t i = 0; i < count; i++)
        scales[i] = (float)given->scales[i];
    mf_flat_set(w->out, table, QUANT_AXIS, MF_MAX(given->axis, 0));
    mf_flat_add_list(w->out, mf_flat_slot(w->out, table, QUANT_SCALES), scales, count,
                     sizeof *scales);
    mf_flat_add_list(w->out, mf_flat_slot(w->out, table, QUANT_ZERO_POINTS), given->zero_points,
                     count, sizeof *given->zero_points);
}

/* MLIR has no quantised type of 64 bits, so such a bias gets the scales of its accumulators. */
static bool is_wide_bias(writer *w, const mf_value *value, mf_quant_parameters *bias) {
    const mf_op *user = value->uses ? value->uses->user : NULL;
    int count = user ? user->operands.count : 0;
    mf_quant_parameters input;
    if (!mf_same_element(value->type->element, MF_I64) || count < 3 ||
        mf_operand_value(user, count - 1) != value ||
        !mf_has_word("conv_2d depthwise_conv_2d fully_connected transpose_conv", user->def->name) ||
        !mf_read_quantized(&w->arena, mf_operand_type(user, count == 4 ? 2 : 0), &input) ||
        !input.count || !mf_read_quantized(&w->arena, mf_operand_type(user, 1), bias))
        return false;
    bias->axis = 0;
    for (int i = 0; i < bias->count; i++)
        bias->scales[i] *= input.scales[0];
    return true;
}

/* That of its origin, less the part that names the op. */
static void add_name(writer *w, size_t tensor, const mf_value *value, int index) {
    const mf_origin *origin = value->op ? value->op->origin : value->origin;
    const char *name = origin ? origin->name : NULL,
               *slash = name && value->op ? strrchr(name, '/') : NULL;
    char *text = !name   ? mf_format("t%d", index)
                 : slash ? mf_format("%.*s", (int)(slash - name), name)
                         : mf_strdup(name);
    mf_flat_add_list(w->out, mf_flat_slot(w->out, tensor, TENSOR_NAME), text, strlen(text), 1);
    free(text);
}

static mf_status write_tensor(writer *w, size_t tensor, const mf_value *value, int index) {
    const mf_type *type = value->type;
    const mf_op *place = value->op ? value->op : value->block->region->op;
    const mf_attr *data =
        value->op && mf_has_trait(place, MF_CONSTANT) ? mf_attr_of(place, "value") : NULL;
    mf_dims shape = mf_shape_of(type);
    mf_quant_parameters quantization;
    bool quantized = mf_read_quantized(&w->arena, type, &quantization), fits = true;
    int code = mf_is_handle(type) ? MF_TFLITE_RESOURCE : mf_tflite_type_of(mf_stored_element(type));
    MF_EACH (d, shape)
        fits &= shape.at[d] <= INT32_MAX;
    if (code < 0 || !fits || !mf_is_tensor(type) || quantized != mf_is_quantized(type) ||
        (data &&
         (data->kind != MF_ATTR_DENSE || data->type->element.bits != mf_stored_element(type).bits)))
        return mf_fail_at(w->error, MF_UNSUPPORTED, place,
                          "has a value of %s, which a .tflite file cannot hold",
                          mf_type_text(type).text);
    mf_flat_set(w->out, tensor, TENSOR_TYPE, code);
    mf_flat_set(w->out, tensor, TENSOR_HAS_RANK, type->rank != MF_UNRANKED);
    add_shape(w, tensor, TENSOR_SHAPE, shape, 1);
    if (mf_dims_find(shape, MF_DYNAMIC) >= 0)
        add_shape(w, tensor, TENSOR_SIGNATURE, shape, -1);
    add_name(w, tensor, value, index);
    if (quantized || is_wide_bias(w, value, &quantization))
        add_quantization(w, tensor, &quantization);
    if (data) {
        mf_push_in(&w->arena, &w->buffers, data);
        mf_flat_set(w->out, tensor, TENSOR_BUFFER, w->buffers.count);
    }
    return MF_OK;
}

static void write_node(writer *w, size_t table, const mf_tflite_node *node) {
    const mf_tflite_operator *builtin = mf_tflite_operator_at(node->code);
    int code = 0;
    while (code < w->codes.count && w->codes.items[code] != node->code)
        code++;
    if (code == w->codes.count)
        mf_push_in(&w->arena, &w->codes, node->code);
    mf_flat_set(w->out, table, OPERATOR_CODE, code);
    add_ints(w, table, OPERATOR_INPUTS, node->inputs);
    add_ints(w, table, OPERATOR_OUTPUTS, node->outputs);
    if (!builtin->fields)
        return;
    mf_flat_set(w->out, table, OPERATOR_OPTIONS_TYPE, builtin->options);
    mf_write_tflite_options(w->out, mf_flat_slot(w->out, table, OPERATOR_OPTIONS), builtin->fields,
                            node->op, node->subgraphs);
}

static mf_status write_graph(writer *w, size_t table, const mf_tflite_graph *graph, int number) {
    char *name = number ? mf_format("subgraph%d", number) : mf_strdup("main");
    mf_flat_add_list(w->out, mf_flat_slot(w->out, table, GRAPH_NAME), name, strlen(name), 1);
    free(name);
    add_ints(w, table, GRAPH_INPUTS, graph->inputs);
    add_ints(w, table, GRAPH_OUTPUTS, graph->outputs);
    size_t tensors = add_tables(w, table, GRAPH_TENSORS, graph->tensors.count),
           nodes = add_tables(w, table, GRAPH_OPERATORS, graph->nodes.count);
    MF_EACH (i, graph->tensors)
        MF_TRY(write_tensor(w, add_item(w, tensors, i, TENSOR_HAS_RANK + 1),
                            graph->tensors.items[i], i));
    MF_EACH (i, graph->nodes)
        write_node(w, add_item(w, nodes, i, OPERATOR_OPTIONS + 1), &graph->nodes.items[i]);
    return MF_OK;
}

static mf_status write_buffer(writer *w, size_t table, const mf_attr *data) {
    mf_element element = data->type->element;
    if (mf_size_multiply(mf_dims_product(mf_shape_of(data->type)),
                         (int64_t)mf_element_size(element)) >
        LARGEST_FILE - (int64_t)w->out->length)
        return mf_fail(w->error, MF_UNSUPPORTED, MF_NOWHERE,
                       "misfold writes no .tflite file of more than 2 GiB");
    mf_tensor *values = mf_attr_tensor(data);
    bool packed = element.bits < 8 && !mf_is_bool(element);
    size_t at = mf_flat_add_list(
        w->out, mf_flat_slot(w->out, table, BUFFER_DATA), packed ? NULL : values->data,
        packed ? (size_t)(values->count * element.bits + 7) / 8 : mf_data_size(values), 1);
    uint8_t *bytes = (uint8_t *)w->out->bytes + at;
    for (int64_t i = 0; packed && i < values->count; i++)
        bytes[i * element.bits / 8] |= (uint8_t)(mf_get_bits(values, i) << i * element.bits % 8);
    mf_release(values);
    return MF_OK;
}

/* A version only tells a runtime whether it is new enough, so each is the least that it takes. */
static void write_code(writer *w, size_t table, int code) {
    mf_flat_set(w->out, table, CODE_SMALL, MF_MIN(code, MF_TFLITE_LARGE_CODE));
    mf_flat_set(w->out, table, CODE_VERSION,
                1 + mf_streq(mf_tflite_operator_at(code)->name, "broadcast_to"));
    mf_flat_set(w->out, table, CODE_BUILTIN, code);
}

static mf_status write_model(writer *w, const mf_op *function) {
    mf_tflite_graphs graphs = {0};
    MF_TRY(mf_plan_tflite(function, &w->arena, &graphs, w->error));
    mf_append_bytes(w->out, "\0\0\0\0" MF_TFLITE_MAGIC, 8);
    size_t model = mf_flat_add_table(w->out, 0, MODEL_BUFFERS + 1),
           list = add_tables(w, model, MODEL_SUBGRAPHS, graphs.count);
    mf_flat_set(w->out, model, MODEL_VERSION, MF_TFLITE_VERSION);
    MF_EACH (i, graphs)
        MF_TRY(write_graph(w, add_item(w, list, i, GRAPH_NAME + 1), graphs.items[i], i));
    list = add_tables(w, model, MODEL_CODES, w->codes.count);
    MF_EACH (i, w->codes)
        write_code(w, add_item(w, list, i, CODE_BUILTIN + 1), w->codes.items[i]);
    list = add_tables(w, model, MODEL_BUFFERS, w->buffers.count + 1);
    add_item(w, list, 0, 0);
    MF_EACH (i, w->buffers)
        MF_TRY(write_buffer(w, add_item(w, list, i + 1, BUFFER_DATA + 1), w->buffers.items[i]));
    return MF_OK;
}

mf_status mf_write_tflite(const mf_op *function, mf_buffer *out, mf_error *error) {
    assert(!out->length);
    writer w = {out, .error = error};
    mf_status status = write_model(&w, function);
    mf_arena_free(&w.arena);
    return status;
}
