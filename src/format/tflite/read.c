#include "dialect/all.h"
#include "format/foreign.h"
#include "format/tflite/reader.h"
#include "ir/framework.h"
#include "ir/verify.h"

/* What an op, or one use of a tensor, is counted as. */
enum { TEXT_OF_AN_OP = 1000, TEXT_OF_A_USE = 100 };

mf_status mf_tflite_damaged(mf_tflite_reader *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(in->error, MF_INVALID, MF_NOWHERE, format, arguments);
    va_end(arguments);
    return mf_fail(in->error, MF_INVALID, MF_NOWHERE, "this TFLite model is damaged: %s",
                   in->file.damaged ? "it is cut short, or points to something that it lacks"
                                    : in->error->message);
}

mf_status mf_tflite_spend(mf_tflite_reader *in, int64_t bytes) {
    if (in->file.damaged)
        return mf_tflite_damaged(in, "unreadable");
    in->spent = mf_size_add(in->spent, bytes);
    return in->spent > in->limits->of[MF_LIMIT_FILE_SIZE]
               ? mf_exceeded(in->limits, MF_LIMIT_FILE_SIZE, "the model, unpacked,", MF_NOWHERE,
                             in->error)
               : MF_OK;
}

/* A subgraph that is being read into a block. */
typedef struct {
    size_t table;
    mf_flat_vector tensors;
    mf_value **values; /* by tensor */
    mf_block *block;
} graph;

static int64_t int_at(mf_tflite_reader *in, mf_flat_vector list, int index) {
    return mf_flat_load(&in->file, list.start + 4 * (size_t)index, 4);
}

static mf_value *append(graph *g, mf_op *op) {
    mf_insert(g->block, NULL, op);
    return op->results.count ? mf_result(op, 0) : NULL;
}

static mf_value *no_value(mf_tflite_reader *in, graph *g) {
    mf_arena *arena = &in->module->arena;
    mf_op *op = mf_op_named(in->module, mf_span_of("tfl.no_value"));
    mf_set_attr(op, "value", mf_keep_attr(arena, (mf_attr){MF_ATTR_UNIT}));
    mf_add_result(
        op, mf_bare_type(arena, mf_map_get(&in->module->registry->types, mf_span_of("none"))));
    return append(g, op);
}

static mf_status find_tensor(mf_tflite_reader *in, const graph *g, int64_t index, size_t *tensor) {
    *tensor = mf_flat_item(&in->file, g->tensors, index);
    return mf_tflite_spend(in, TEXT_OF_A_USE);
}

/* The values of the tensors that a field lists, in the module's arena. */
static mf_status read_uses(mf_tflite_reader *in, graph *g, size_t table, int field,
                           mf_values *values) {
    mf_flat_vector list = mf_flat_list(&in->file, table, field, 4);
    *values = (mf_values){0};
    MF_EACH (i, list) {
        int64_t index = int_at(in, list, i);
        size_t tensor;
        mf_op *constant;
        if (index == -1) {
            MF_TRY(mf_tflite_spend(in, TEXT_OF_AN_OP));
            mf_push_in(&in->module->arena, values, no_value(in, g));
            continue;
        }
        MF_TRY(find_tensor(in, g, index, &tensor));
        if (!g->values[index]) {
            MF_TRY(mf_tflite_constant(in, tensor, &constant));
            g->values[index] = append(g, constant);
        }
        const mf_attr *scales =
            mf_is_quantized(g->values[index]->type)
                ? mf_field(g->values[index]->type->foreign->parameters, "scales")
                : NULL;
        MF_TRY(mf_tflite_spend(
            in, scales && scales->kind == MF_ATTR_ARRAY ? 30 * (int64_t)scales->items.count : 0));
        mf_push_in(&in->module->arena, values, g->values[index]);
    }
    return MF_OK;
}

static const mf_origin *origin_named(mf_tflite_reader *in, size_t tensor, const mf_op *op) {
    const char *name = mf_tflite_tensor_name(in, tensor);
    mf_arena *arena = &in->module->arena;
    if (!*name)
        return NULL;
    /* As in other paths of layers, the last part names the op itself. */
    char *path = op ? mf_format("%s/%s", name, strchr(op->name, '.') + 1) : mf_strdup(name);
    mf_origin origin = {mf_arena_text(arena, path, strlen(path))};
    free(path);
    return mf_arena_copy(arena, &origin, sizeof origin);
}

static mf_status read_graph(mf_tflite_reader *in, int64_t index, mf_block *block,
                            const mf_values *given, mf_values *outputs);

static mf_status read_function(mf_tflite_reader *in, int64_t index, const char *name,
                               bool is_public, mf_op **function) {
    mf_values outputs;
    *function = mf_function_new(in->module, name, is_public);
    MF_TRY(read_graph(in, index, mf_body(*function, 0), NULL, &outputs));
    mf_finish_function(*function, outputs);
    return MF_OK;
}

/* A loop's subgraphs take arguments, and those of a branch use its operands where they are. */
static mf_status read_regions(mf_tflite_reader *in, mf_op *op, const int64_t subgraphs[2],
                              mf_values *operands) {
    bool branches = op->def->flow.kind == MF_FLOW_BRANCH && operands->count;
    mf_values passed = {operands->items + branches, operands->count - branches}, outputs;
    for (int i = 0; i < 2; i++) {
        mf_block *block = mf_add_block(mf_add_region(op));
        MF_TRY(read_graph(in, subgraphs[i], block, branches ? &passed : NULL, &outputs));
        mf_op *yield = mf_op_named(in->module, mf_span_of("tfl.yield"));
        mf_add_operands(yield, outputs.items, outputs.count);
        mf_insert(block, NULL, yield);
    }
    operands->count = branches ? 1 : operands->count;
    return MF_OK;
}

/* Old models have the shape among the options. */
static void complete_reshape(mf_tflite_reader *in, graph *g, size_t options, mf_values *operands) {
    mf_flat_vector list = mf_flat_list(&in->file, options, 0, 4);
    mf_dims sizes = {0};
    if (!operands->count || (operands->count > 1 && operands->items[1]->type->rank == 1))
        return;
    MF_EACH (i, list)
        mf_dims_push(&sizes, int_at(in, list, i));
    mf_arena *arena = &in->module->arena;
    const mf_tensor *shape = mf_release_with(arena, mf_tensor_of_dims(MF_I32, sizes));
    operands->count = 1;
    mf_push_in(arena, operands,
               append(g, mf_constant_new(in->module, &mf_tfl_dialect,
                                         mf_tensor_type(arena, MF_I32, shape->shape), shape)));
}

static mf_status read_builtin(mf_tflite_reader *in, graph *g, size_t table,
                              const mf_tflite_operator *builtin, mf_op *op, mf_values *operands) {
    size_t options = mf_flat_table(&in->file, table, OPERATOR_OPTIONS);
    int64_t subgraphs[2] = {0};
    if (mf_streq(builtin->name, "reshape"))
        complete_reshape(in, g, options, operands);
    /* The runtime ignores options of another type. */
    bool typed =
        (uint8_t)mf_flat_int(&in->file, table, OPERATOR_OPTIONS_TYPE, 1, 0) == builtin->options;
    if (builtin->fields &&
        !mf_read_tflite_options(&in->file, typed ? options : 0, builtin->fields, op, subgraphs))
        return mf_tflite_damaged(in, "an operator %s has impossible options", builtin->name);
    MF_TRY(mf_tflite_spend(in, (int64_t)(strlen(mf_text_of(op, "container")) +
                                         strlen(mf_text_of(op, "shared_name")))));
    if (op->def->regions)
        MF_TRY(read_regions(in, op, subgraphs, operands));
    if (mf_streq(builtin->name, "call_once")) {
        mf_op *function;
        MF_TRY(read_function(in, subgraphs[0], "initialize", false, &function));
        mf_set_text(op, "session_init_function", mf_symbol_name(function));
    }
    if (operands->count > 1 && operands->count == op->def->operands - 1) /* a bias */
        mf_push_in(&in->module->arena, operands, no_value(in, g));
    return MF_OK;
}

/* The runtime works shapes out again from those of the inputs, and so does this. */
static void infer_shapes(mf_op *op) {
    mf_types types;
    mf_error error;
    if (!op->def->signature || op->regions.count || mf_verify_structure(op, &error) != MF_OK ||
        mf_infer(op, &op->module->arena, &types, &error) != MF_OK ||
        types.count != op->results.count)
        return;
    MF_EACH (i, types) {
        const mf_type *declared = mf_result_type(op, i);
        if (mf_is_tensor(types.items[i]) && types.items[i]->rank != MF_UNRANKED &&
            (mf_is_static(types.items[i]) || types.items[i]->rank != declared->rank))
            mf_result(op, i)->type =
                mf_with_shape(&op->module->arena, declared, mf_shape_of(types.items[i]));
    }
}

static mf_status read_results(mf_tflite_reader *in, graph *g, mf_flat_vector outputs, mf_op *op) {
    MF_EACH (i, outputs) {
        size_t tensor;
        const mf_type *type;
        MF_TRY(find_tensor(in, g, int_at(in, outputs, i), &tensor));
        MF_TRY(mf_tflite_tensor_type(in, tensor, false, &type));
        g->values[int_at(in, outputs, i)] = mf_add_result(op, type);
        op->origin = i ? op->origin : origin_named(in, tensor, op);
    }
    infer_shapes(op);
    if (outputs.count)
        mf_repeat_type(op, mf_result_type(op, 0));
    return MF_OK;
}

/* A composite means what its decomposition does. */
static mf_status read_composite(mf_tflite_reader *in, graph *g, size_t table, mf_values operands,
                                mf_flat_vector outputs) {
    enum { DECOMPOSITION = 1 };
    size_t options = mf_flat_table(&in->file, table, OPERATOR_OPTIONS_2), tensor;
    mf_values results;
    MF_TRY(read_graph(in, mf_flat_int(&in->file, options, DECOMPOSITION, 4, 0), g->block, &operands,
                      &results));
    if (results.count != outputs.count)
        return mf_tflite_damaged(in, "a composite and its decomposition have other results");
    MF_EACH (i, outputs) {
        MF_TRY(find_tensor(in, g, int_at(in, outputs, i), &tensor));
        g->values[int_at(in, outputs, i)] = results.items[i];
    }
    return MF_OK;
}

/* An operator that misfold does not know becomes an op without a row. */
static mf_status read_operator(mf_tflite_reader *in, graph *g, size_t table) {
    mf_flat_reader *file = &in->file;
    size_t kind = mf_flat_item(file, in->codes, mf_flat_int(file, table, OPERATOR_CODE, 4, 0));
    int64_t small = mf_flat_int(file, kind, CODE_SMALL, 1, 0),
            large = mf_flat_int(file, kind, CODE_BUILTIN, 4, 0), code = MF_MAX(small, large);
    mf_flat_vector outputs = mf_flat_list(file, table, OPERATOR_OUTPUTS, 4);
    mf_span custom = mf_flat_bytes(file, kind, CODE_CUSTOM);
    mf_values operands;
    MF_TRY(mf_tflite_spend(in, TEXT_OF_AN_OP + (int64_t)custom.length));
    MF_TRY(read_uses(in, g, table, OPERATOR_INPUTS, &operands));
    if (code == MF_TFLITE_COMPOSITE)
        return read_composite(in, g, table, operands, outputs);
    const mf_tflite_operator *builtin = mf_tflite_operator_at(code);
    char *name = builtin                    ? mf_format("tfl.%s", builtin->name)
                 : code == MF_TFLITE_CUSTOM ? mf_strdup("tfl.custom")
                                            : mf_format("tfl.builtin_%u", (unsigned)code);
    mf_op *op = mf_op_named(in->module, mf_span_of(name));
    free(name);
    if (code == MF_TFLITE_CUSTOM)
        mf_set_attr(op, "custom_code", mf_text_attr(&in->module->arena, MF_ATTR_STRING, custom));
    if (builtin)
        MF_TRY(read_builtin(in, g, table, builtin, op, &operands));
    mf_add_operands(op, operands.items, operands.count);
    append(g, op);
    return read_results(in, g, outputs, op);
}

/* A function's arguments have the sizes that the runtime first allocates. */
static mf_status read_inputs(mf_tflite_reader *in, graph *g, const mf_values *given) {
    mf_flat_vector inputs = mf_flat_list(&in->file, g->table, GRAPH_INPUTS, 4);
    if (given && given->count != inputs.count)
        return mf_tflite_damaged(in, "a subgraph of %d inputs is given %d", inputs.count,
                                 given->count);
    MF_EACH (i, inputs) {
        size_t tensor;
        const mf_type *type;
        MF_TRY(find_tensor(in, g, int_at(in, inputs, i), &tensor));
        MF_TRY(mf_tflite_tensor_type(in, tensor, in->depth == 1, &type));
        mf_value *value = given ? given->items[i] : mf_add_argument(g->block, type);
        value->origin = given ? value->origin : origin_named(in, tensor, NULL);
        g->values[int_at(in, inputs, i)] = value;
    }
    return MF_OK;
}

/* Its inputs are `given`, or if that is NULL, new arguments of the block. */
static mf_status read_graph(mf_tflite_reader *in, int64_t index, mf_block *block,
                            const mf_values *given, mf_values *outputs) {
    graph g = {mf_flat_item(&in->file, in->subgraphs, index), .block = block};
    g.tensors = mf_flat_list(&in->file, g.table, GRAPH_TENSORS, 4);
    mf_flat_vector operators = mf_flat_list(&in->file, g.table, GRAPH_OPERATORS, 4);
    MF_TRY(mf_tflite_spend(in, TEXT_OF_AN_OP + (int64_t)sizeof(mf_value *) * g.tensors.count));
    if (++in->depth > MF_TFLITE_DEEPEST)
        return mf_tflite_damaged(in, "a subgraph runs itself, or they lie more than %d deep",
                                 MF_TFLITE_DEEPEST);
    g.values = mf_arena_alloc(&in->module->arena, (size_t)g.tensors.count * sizeof(mf_value *));
    MF_TRY(read_inputs(in, &g, given));
    MF_EACH (i, operators)
        MF_TRY(read_operator(in, &g, mf_flat_item(&in->file, operators, i)));
    in->depth--;
    return read_uses(in, &g, g.table, GRAPH_OUTPUTS, outputs);
}

mf_status mf_read_tflite(const mf_reading *reading, mf_span bytes, mf_module **module,
                         mf_error *error) {
    mf_tflite_reader in = {{bytes},
                           .module = *module = mf_module_new(reading->registry),
                           .limits = reading->limits,
                           .error = error};
    if (!mf_has_magic(bytes, 4, MF_TFLITE_MAGIC))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "this is no TFLite model: it lacks the mark '" MF_TFLITE_MAGIC "'");
    size_t model = mf_flat_follow(&in.file, 0);
    in.codes = mf_flat_list(&in.file, model, MODEL_CODES, 4);
    in.subgraphs = mf_flat_list(&in.file, model, MODEL_SUBGRAPHS, 4);
    in.buffers = mf_flat_list(&in.file, model, MODEL_BUFFERS, 4);
    mf_op *function;
    MF_TRY(read_function(&in, 0, "main", true, &function));
    mf_flat_vector signatures = mf_flat_list(&in.file, model, MODEL_SIGNATURES, 4);
    MF_EACH (i, signatures) {
        enum { LONGEST_KEY = 200 };
        size_t signature = mf_flat_item(&in.file, signatures, i);
        int64_t subgraph = mf_flat_int(&in.file, signature, SIGNATURE_SUBGRAPH, 4, 0);
        mf_span key = mf_flat_bytes(&in.file, signature, SIGNATURE_KEY);
        const char *name =
            mf_arena_text(&in.module->arena, key.start, MF_MIN(key.length, LONGEST_KEY));
        if (subgraph)
            MF_TRY(read_function(&in, subgraph, *name ? name : "signature", true, &function));
    }
    return mf_tflite_spend(&in, 0);
}
