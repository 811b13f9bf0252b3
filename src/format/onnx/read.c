/* A file has no types for most values, so each op is asked for those of its results. Nodes are read
 * as they are needed: ONNX wants them in order, but its runtimes and quantisers do not care. */
#include "format/onnx/onnx.h"

#include "dialect/onnx/onnx.h"
#include "format/onnx/attribute.h"
#include "ir/function.h"
#include "ir/node_name.h"

typedef struct {
    mf_arena arena; /* the messages, and the scopes' tables */
    mf_onnx_storage storage;
    mf_module *module;
    mf_map functions;
    int depth;
    mf_error *error;
} reader;

/* What a name stands for: a value, or else what will give one. */
typedef struct {
    mf_value *value;
    const Onnx__Tensor *dense;
    const Onnx__SparseTensor *sparse;
    struct pending *producer;
    const Onnx__Value *declared;
} meaning;

typedef struct pending {
    const Onnx__Node *node;
    size_t inputs_seen;
    enum { WAITING, OPEN, READ } state;
} pending;

/* A graph, or one call of a function. */
typedef struct scope {
    struct scope *outer;
    mf_map names;
    mf_block *block;
    mf_map *passed;    /* in a function: the attributes of its call, by name */
    const char *layer; /* "", or the names of the calls, each with a slash */
} scope;

#define REFUSE(r, status, ...) mf_fail((r)->error, status, MF_NOWHERE, __VA_ARGS__)

static void *allocate(void *arena, size_t size) {
    return mf_arena_alloc(arena, size);
}

static void keep(void *arena, void *memory) {}

static void *unpack(reader *r, const ProtobufCMessageDescriptor *kind, const void *bytes,
                    size_t length) {
    return protobuf_c_message_unpack(kind, &(ProtobufCAllocator){allocate, keep, &r->arena}, length,
                                     bytes);
}

/* Functions that call functions can stand for a model of any size. */
static mf_status charge(reader *r, size_t bytes) {
    r->storage.bytes += (int64_t)bytes;
    return r->storage.bytes > r->storage.limits->of[MF_LIMIT_MEMORY]
               ? mf_exceeded(r->storage.limits, MF_LIMIT_MEMORY, "the model", MF_NOWHERE, r->error)
               : MF_OK;
}

static meaning *meaning_in(reader *r, scope *in, const char *name) {
    void **slot = mf_map_slot(&r->arena, &in->names, mf_span_of(name));
    return *slot = *slot ? *slot : MF_NEW(&r->arena, meaning);
}

static bool is_given(const meaning *named) {
    return named && (named->value || named->dense || named->sparse || named->producer);
}

static bool is_default_domain(const char *domain) {
    return !*domain || mf_streq(domain, "ai.onnx");
}

/* Names within a function are put under that of its call. */
static const mf_origin *origin_named(reader *r, const char *layer, const char *node,
                                     const char *output) {
    char *full = mf_format("%s%s" MF_NODE_GIVES "%s%s", layer, node, layer, output);
    const mf_origin *origin = mf_copy_origin(&r->module->arena, &(mf_origin){full});
    free(full);
    return origin;
}

static const char *name_of(const Onnx__Node *node) {
    return *node->name || !node->n_outputs ? node->name : node->outputs[0];
}

/* Takes over the tensor. */
static mf_value *add_constant(reader *r, scope *in, mf_tensor *tensor, const char *name) {
    const mf_type *type = mf_tensor_type(&r->module->arena, tensor->element, tensor->shape);
    mf_op *op = mf_op_named(r->module, mf_span_of("onnx.Constant"));
    mf_set_attr(op, "value", mf_dense_attr(&r->module->arena, type, tensor));
    op->origin = origin_named(r, in->layer, "", name);
    mf_insert(in->block, NULL, op);
    mf_release(tensor);
    return mf_add_result(op, type);
}

static mf_status read_in_order(reader *r, scope *in, pending *last);

static mf_status find_value(reader *r, scope *from, const char *name, mf_value **value) {
    scope *in = from;
    while (in && !is_given(mf_map_get(&in->names, mf_span_of(name))))
        in = in->outer;
    if (!in)
        return REFUSE(r, MF_INVALID, "no input, initializer or node gives the value '%.200s'",
                      name);
    meaning *named = meaning_in(r, in, name);
    if (!named->value && named->producer) {
        MF_TRY(read_in_order(r, in, named->producer));
    } else if (!named->value) {
        mf_tensor *tensor;
        mf_status status = named->dense
                               ? mf_read_onnx_tensor(&r->storage, named->dense, &tensor)
                               : mf_read_sparse_onnx_tensor(&r->storage, named->sparse, &tensor);
        if (status != MF_OK) {
            mf_release(tensor);
            return status;
        }
        named->value = add_constant(r, in, tensor, name);
    }
    *value = named->value;
    return *value ? MF_OK : REFUSE(r, MF_INVALID, "the value '%.200s' is given by nothing", name);
}

static mf_status read_type(reader *r, const Onnx__Value *declared, const mf_type **type) {
    const Onnx__TensorType *tensor = declared->type ? declared->type->tensor : NULL;
    mf_element element;
    mf_dims shape = {0};
    if (!tensor || !mf_onnx_element(tensor->data_type, &element))
        return REFUSE(r, MF_UNSUPPORTED, "the value '%.200s' is no tensor of numbers",
                      declared->name);
    if (tensor->shape && tensor->shape->n_dimensions > MF_MAX_RANK)
        return REFUSE(r, MF_LIMIT, "the value '%.200s' has more than %d dimensions", declared->name,
                      MF_MAX_RANK);
    for (size_t d = 0; tensor->shape && d < tensor->shape->n_dimensions; d++) {
        const Onnx__Dimension *each = tensor->shape->dimensions[d];
        mf_dims_push(&shape, each->has_size && each->size >= 0 && each->size < MF_HUGE
                                 ? each->size
                                 : MF_DYNAMIC);
    }
    *type = mf_tensor_type(&r->module->arena, element, shape);
    *type = tensor->shape ? *type : mf_unranked_type(&r->module->arena, *type);
    return MF_OK;
}

static mf_status read_nodes(reader *r, scope *in, Onnx__Node *const *nodes, size_t count) {
    pending *all = mf_arena_alloc(&r->arena, count * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i].node = nodes[i];
        MF_TRY(charge(r, 256 * (2 + nodes[i]->n_inputs + nodes[i]->n_outputs)));
        for (size_t k = 0; k < nodes[i]->n_outputs; k++) {
            meaning *named = meaning_in(r, in, nodes[i]->outputs[k]);
            if (*nodes[i]->outputs[k] && is_given(named))
                return REFUSE(r, MF_INVALID, "the value '%.200s' is given twice",
                              nodes[i]->outputs[k]);
            named->producer = *nodes[i]->outputs[k] ? &all[i] : NULL;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (all[i].state != READ)
            MF_TRY(read_in_order(r, in, &all[i]));
    return MF_OK;
}

/* A body need not declare its inputs' types, which its node's operands then give. */
static const mf_type *implied_type(const mf_op *owner, size_t argument, size_t count) {
    mf_arena *arena = &owner->module->arena;
    if (mf_is_named(owner, "onnx.Loop") && argument < 2)
        return mf_tensor_type(arena, argument ? MF_I1 : MF_I64, MF_SCALAR_SHAPE);
    return (size_t)owner->operands.count == count &&
                   mf_is_tensor(mf_operand_type(owner, (int)argument))
               ? mf_unranked_type(arena, mf_operand_type(owner, (int)argument))
               : NULL;
}

/* An input that has an initializer is a weight, which old exporters list as both. */
static mf_status read_graph(reader *r, scope *in, const mf_op *owner, const Onnx__Graph *graph,
                            mf_values *results) {
    for (size_t i = 0; i < graph->n_initializers; i++)
        meaning_in(r, in, graph->initializers[i]->name)->dense = graph->initializers[i];
    for (size_t i = 0; i < graph->n_sparse_initializers; i++)
        if (graph->sparse_initializers[i]->values)
            meaning_in(r, in, graph->sparse_initializers[i]->values->name)->sparse =
                graph->sparse_initializers[i];
    for (size_t i = 0; i < graph->n_inner_values; i++)
        meaning_in(r, in, graph->inner_values[i]->name)->declared = graph->inner_values[i];
    for (size_t i = 0; i < graph->n_outputs; i++)
        meaning_in(r, in, graph->outputs[i]->name)->declared = graph->outputs[i];
    for (size_t i = 0; i < graph->n_inputs; i++) {
        meaning *named = meaning_in(r, in, graph->inputs[i]->name);
        const mf_type *type =
            graph->inputs[i]->type ? NULL : implied_type(owner, i, graph->n_inputs);
        if (is_given(named))
            continue;
        if (!type)
            MF_TRY(read_type(r, graph->inputs[i], &type));
        named->value = mf_add_argument(in->block, type);
        if (mf_has_trait(owner, MF_FUNCTION))
            mf_describe_onnx_end((mf_op *)owner, "arg_attrs", graph->inputs[i]);
    }
    MF_TRY(read_nodes(r, in, graph->nodes, graph->n_nodes));
    for (size_t i = 0; i < graph->n_outputs; i++) {
        mf_value *value;
        MF_TRY(find_value(r, in, graph->outputs[i]->name, &value));
        mf_push_in(&r->arena, results, value);
    }
    return MF_OK;
}

static mf_status read_region(reader *r, scope *outer, mf_op *op, ProtobufCBinaryData bytes) {
    MF_TRY(charge(r, 2 * bytes.len));
    const Onnx__Graph *graph = unpack(r, &onnx__graph__descriptor, bytes.data, bytes.len);
    if (!graph)
        return REFUSE(r, MF_INVALID, "this ONNX model is damaged, in a graph that a node holds");
    scope in = {outer, {0}, mf_add_block(mf_add_region(op)), outer->passed, outer->layer};
    mf_values results = {0};
    MF_TRY(read_graph(r, &in, op, graph, &results));
    mf_op *yield = mf_op_named(r->module, mf_span_of("onnx.Yield"));
    mf_add_operands(yield, results.items, results.count);
    mf_insert(in.block, NULL, yield);
    return MF_OK;
}

/* NULL if it stands for one that the call leaves out. */
static const Onnx__Attribute *resolved(const scope *in, const Onnx__Attribute *attribute) {
    return *attribute->reference && in->passed
               ? mf_map_get(in->passed, mf_span_of(attribute->reference))
               : attribute;
}

static mf_status read_attributes(reader *r, scope *in, const Onnx__Node *node, mf_op *op) {
    /* Whatever the file's order, the branch for false comes last. */
    for (int last = 0; last < 2; last++)
        for (size_t i = 0; i < node->n_attributes; i++) {
            const char *name = node->attributes[i]->name;
            const Onnx__Attribute *attribute = resolved(in, node->attributes[i]);
            if (attribute && last == mf_streq(name, "else_branch"))
                MF_TRY(attribute->has_graph
                           ? read_region(r, in, op, attribute->graph)
                           : mf_read_onnx_attribute(&r->storage, op, name, attribute));
        }
    return MF_OK;
}

static mf_status read_operands(reader *r, scope *in, const Onnx__Node *node, mf_op *op) {
    size_t count = node->n_inputs;
    while (count && !*node->inputs[count - 1] && !(count <= 2 && mf_streq(node->op, "Loop")))
        count--;
    for (size_t i = 0; i < count; i++) {
        const meaning *passed = mf_map_get(&in->names, mf_span_of(node->inputs[i]));
        mf_value *value = NULL;
        /* In a function, one of its inputs that the call leaves out. */
        if (*node->inputs[i] && !(in->passed && !in->outer && passed && !is_given(passed)))
            MF_TRY(find_value(r, in, node->inputs[i], &value));
        if (!value) {
            mf_op *none = mf_op_named(r->module, mf_span_of("onnx.NoValue"));
            MF_TRY(mf_onnx_add_results(none, 1, r->error));
            mf_insert(in->block, NULL, none);
            value = mf_result(none, 0);
        }
        mf_add_operand(op, value);
    }
    return MF_OK;
}

/* Of an op that has no row. */
static mf_status add_declared_results(reader *r, scope *in, const Onnx__Node *node, mf_op *op,
                                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Onnx__Value *declared = meaning_in(r, in, node->outputs[i])->declared;
        const mf_type *type;
        if (!declared || !declared->type)
            return REFUSE(
                r, MF_UNSUPPORTED,
                "misfold does not know the op %.100s, and the model gives no type for its "
                "output '%.200s'%s",
                op->name + strlen("onnx."), node->outputs[i],
                mf_starts_with(node->domain, "com.microsoft.nchwc")
                    ? ". Save the model at the level ORT_ENABLE_EXTENDED, which keeps to "
                      "layouts that do not depend on the processor"
                    : "");
        MF_TRY(read_type(r, declared, &type));
        mf_add_result(op, type);
    }
    return MF_OK;
}

static mf_status read_op(reader *r, scope *in, const Onnx__Node *node) {
    bool usual = is_default_domain(node->domain);
    char *name = mf_format("onnx.%s%s%s", usual ? "" : node->domain, usual ? "" : ".", node->op);
    mf_op *op = mf_op_named(r->module, mf_span_of(name));
    free(name);
    op->origin = origin_named(r, in->layer, node->name, node->n_outputs ? node->outputs[0] : "");
    size_t count = node->n_outputs;
    while (count && !*node->outputs[count - 1])
        count--;
    if (!*node->op || mf_has_trait(op, MF_TERMINATOR))
        return REFUSE(r, MF_INVALID, "the node '%.200s' has no op of ONNX", name_of(node));
    MF_TRY(read_operands(r, in, node, op));
    MF_TRY(read_attributes(r, in, node, op));
    if (!op->kind)
        MF_TRY(add_declared_results(r, in, node, op, count));
    else if (mf_onnx_add_results(op, (int)count, r->error) != MF_OK &&
             !(!mf_has_trait(in->block->region->op, MF_FUNCTION) && mf_onnx_excuse(op)))
        return REFUSE(r, r->error->status, "in the node '%.100s': %s", name_of(node),
                      r->error->message);
    mf_insert(in->block, NULL, op);
    MF_EACH (i, op->results)
        if (*node->outputs[i])
            meaning_in(r, in, node->outputs[i])->value = mf_result(op, i);
    return MF_OK;
}

static mf_status read_call(reader *r, scope *caller, const Onnx__Node *node,
                           const Onnx__Function *function) {
    char *layer = mf_format("%s%s/", caller->layer, name_of(node));
    scope in = {
        NULL, {0}, caller->block, &(mf_map){0}, mf_arena_text(&r->arena, layer, strlen(layer))};
    free(layer);
    if (node->n_inputs > function->n_inputs || node->n_outputs > function->n_outputs)
        return REFUSE(r, MF_INVALID, "the node '%.200s' does not fit its function", name_of(node));
    MF_TRY(charge(r, 256 * (function->n_defaults + node->n_attributes + function->n_inputs) +
                         strlen(in.layer) * (2 * function->n_nodes + 1)));
    for (size_t i = 0; i < function->n_defaults; i++)
        *mf_map_slot(&r->arena, in.passed, mf_span_of(function->defaults[i]->name)) =
            function->defaults[i];
    for (size_t i = 0; i < node->n_attributes; i++)
        if (resolved(caller, node->attributes[i]))
            *mf_map_slot(&r->arena, in.passed, mf_span_of(node->attributes[i]->name)) =
                (void *)resolved(caller, node->attributes[i]);
    for (size_t i = 0; i < function->n_inputs; i++) {
        meaning *named = meaning_in(r, &in, function->inputs[i]);
        if (i < node->n_inputs && *node->inputs[i])
            MF_TRY(find_value(r, caller, node->inputs[i], &named->value));
    }
    MF_TRY(read_nodes(r, &in, function->nodes, function->n_nodes));
    for (size_t i = 0; i < node->n_outputs; i++)
        if (*node->outputs[i])
            MF_TRY(find_value(r, &in, function->outputs[i],
                              &meaning_in(r, caller, node->outputs[i])->value));
    return MF_OK;
}

static void **function_slot(reader *r, const char *domain, const char *name, const char *overload) {
    char *key = mf_format("%s\n%s\n%s", domain, name, overload);
    mf_span kept = mf_span_of(mf_arena_text(&r->arena, key, strlen(key)));
    free(key);
    return mf_map_slot(&r->arena, &r->functions, kept);
}

static mf_status read_node(reader *r, scope *in, const Onnx__Node *node) {
    const Onnx__Function *function =
        r->functions.count ? *function_slot(r, node->domain, node->op, node->overload) : NULL;
    if (++r->depth > r->storage.limits->of[MF_LIMIT_NESTING])
        return mf_exceeded(r->storage.limits, MF_LIMIT_NESTING, "the model", MF_NOWHERE, r->error);
    MF_TRY(function ? read_call(r, in, node, function) : read_op(r, in, node));
    r->depth--;
    return MF_OK;
}

/* After the nodes of this scope that it needs. */
static mf_status read_in_order(reader *r, scope *in, pending *last) {
    MF_ARRAY(pending *) stack = {0};
    for (pending *next = last; next || stack.count;) {
        if (next && next->state == OPEN)
            return REFUSE(r, MF_INVALID, "the node '%.200s' depends on itself",
                          name_of(next->node));
        if (next && next->state == WAITING) {
            next->state = OPEN;
            mf_push_in(&r->arena, &stack, next);
        }
        next = NULL;
        pending *top = stack.count ? stack.items[stack.count - 1] : NULL;
        if (top && top->inputs_seen < top->node->n_inputs) {
            const meaning *named =
                mf_map_get(&in->names, mf_span_of(top->node->inputs[top->inputs_seen++]));
            next = named ? named->producer : NULL;
        } else if (top) {
            MF_TRY(read_node(r, in, top->node));
            top->state = READ;
            stack.count--;
        }
    }
    return MF_OK;
}

static mf_status read_opsets(reader *r, Onnx__Opset *const *opsets, size_t count) {
    enum { OLDEST = 7 };
    for (size_t i = 0; i < count; i++) {
        bool usual = is_default_domain(opsets[i]->domain);
        if (usual && (opsets[i]->version < OLDEST || opsets[i]->version > INT16_MAX))
            return REFUSE(r, MF_UNSUPPORTED,
                          "the model is of opset %lld, and misfold reads those from %d on: "
                          "onnx.version_converter brings it up to date",
                          (long long)opsets[i]->version, OLDEST);
        char *key =
            mf_format(MF_ONNX_OPSET "%s%s", usual ? "" : ".", usual ? "" : opsets[i]->domain);
        if ((usual || opsets[i]->version != 1) && !mf_attr_of(r->module->root, key))
            mf_set_attr(r->module->root, mf_arena_text(&r->module->arena, key, strlen(key)),
                        mf_int_attr(&r->module->arena, opsets[i]->version));
        free(key);
    }
    return MF_OK;
}

static mf_status read_model(reader *r, mf_span bytes) {
    const Onnx__Model *model = unpack(r, &onnx__model__descriptor, bytes.start, bytes.length);
    /* The opsets follow the graph, so a file that is cut there still unpacks. */
    if (!model || !model->graph || !model->n_opsets)
        return REFUSE(r, MF_INVALID, "this ONNX model is damaged, or was cut short");
    MF_TRY(read_opsets(r, model->opsets, model->n_opsets));
    for (size_t i = 0; i < model->n_functions; i++) {
        Onnx__Function *function = model->functions[i];
        *function_slot(r, function->domain, function->name, function->overload) = function;
        MF_TRY(read_opsets(r, function->opsets, function->n_opsets));
    }
    mf_op *entry = mf_function_new(r->module, "main", true);
    mf_values results = {0};
    MF_TRY(read_graph(r, &(scope){.block = mf_body(entry, 0), .layer = ""}, entry, model->graph,
                      &results));
    const mf_attr *inputs = mf_attr_of(entry, "arg_attrs");
    mf_finish_function(entry, results);
    if (inputs)
        mf_set_attr(entry, "arg_attrs", inputs);
    for (size_t i = 0; i < model->graph->n_outputs; i++)
        mf_describe_onnx_end(entry, "res_attrs", model->graph->outputs[i]);
    return MF_OK;
}

mf_status mf_read_onnx(const mf_reading *reading, const char *path, mf_span bytes,
                       mf_module **module, mf_error *error) {
    reader r = {.storage = {path, reading->limits, error}, .error = error};
    *module = r.module = mf_module_new(reading->registry);
    mf_status status = read_model(&r, bytes);
    mf_arena_free(&r.arena);
    return status;
}
