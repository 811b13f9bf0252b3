/* An op becomes a node by its name and the kinds of its attributes, so this knows no op but those
 * that stand for no node. */
#include "format/onnx/onnx.h"

#include "dialect/onnx/onnx.h"
#include "format/onnx/tensor.h"
#include "ir/function.h"
#include "ir/node_name.h"

#include <stdio.h>

typedef struct {
    mf_arena arena;
    mf_onnx_writing writing;
    char **names; /* by value id */
    mf_map values_taken, nodes_taken, domains;
    MF_ARRAY(Onnx__Opset *) opsets;
    int made_up;
    mf_error *error;
} writer;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `init` is a list in braces */
#define MESSAGE(w, type, init) ((type *)mf_arena_copy(&(w)->arena, &(type)init, sizeof(type)))
#define LIST(w, type, count) ((type *)mf_arena_alloc(&(w)->arena, (size_t)(count) * sizeof(type)))

/* `wanted`, unless that is NULL or taken; otherwise `stem` and a number. */
static char *claim(writer *w, mf_map *taken, const char *wanted, const char *stem) {
    char text[64];
    while (!wanted || !*wanted || mf_map_get(taken, mf_span_of(wanted))) {
        snprintf(text, sizeof text, "%.40s%d", stem, w->made_up++);
        wanted = text;
    }
    char *name = mf_arena_text(&w->arena, wanted, strlen(wanted));
    *mf_map_slot(&w->arena, taken, mf_span_of(name)) = name;
    return name;
}

static char *name_of(writer *w, const mf_value *value) {
    char **name = &w->names[value->id];
    const char *own = value->op && !value->index && !w->writing.numbered
                          ? mf_output_name(value->op->origin)
                          : NULL;
    if (!*name)
        *name = mf_is_named(value->op, "onnx.NoValue") ? "" : claim(w, &w->values_taken, own, "v");
    return *name;
}

/* Of an argument or a result of a function. */
static const char *described(const mf_op *owner, const char *list, int index, const char *key) {
    const mf_attr *all = mf_has_trait(owner, MF_FUNCTION) ? mf_attr_of(owner, list) : NULL,
                  *text = all && index < all->items.count ? mf_field(all->items.items[index], key)
                                                          : NULL;
    return text && text->kind == MF_ATTR_STRING ? text->text.start : NULL;
}

static char *name_end(writer *w, const mf_op *owner, const char *list, const char *stem,
                      int index) {
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s%d", stem, index);
    const char *own = w->writing.numbered ? NULL : described(owner, list, index, MF_ONNX_NAME);
    return claim(w, &w->values_taken,
                 own                                ? own
                 : mf_has_trait(owner, MF_FUNCTION) ? numbered
                                                    : NULL,
                 "v");
}

static Onnx__Shape *shape_of(writer *w, const mf_type *type, const char *symbols) {
    Onnx__Shape *shape = MESSAGE(w, Onnx__Shape, ONNX__SHAPE__INIT);
    shape->n_dimensions = (size_t)type->rank;
    shape->dimensions = LIST(w, Onnx__Dimension *, type->rank);
    for (int d = 0; d < type->rank; d++) {
        shape->dimensions[d] = MESSAGE(w, Onnx__Dimension, ONNX__DIMENSION__INIT);
        shape->dimensions[d]->has_size = type->sizes[d] != MF_DYNAMIC;
        shape->dimensions[d]->size = type->sizes[d];
    }
    for (mf_span rest = mf_span_of(symbols ? symbols : ""); rest.length;) {
        mf_span symbol = mf_split(&rest, ',');
        long d = strtol(mf_split(&symbol, ':').start, NULL, 10);
        if (d >= 0 && d < type->rank && type->sizes[d] == MF_DYNAMIC && symbol.length)
            shape->dimensions[d]->symbol = mf_arena_text(&w->arena, symbol.start, symbol.length);
    }
    return shape;
}

static mf_status require_type(writer *w, const mf_op *op, const mf_type *type) {
    if (!mf_is_tensor(type) || !mf_onnx_data_type(type->element))
        return mf_fail_at(w->error, MF_UNSUPPORTED, op, "has the type %s, which ONNX lacks",
                          mf_type_text(type).text);
    return MF_OK;
}

static Onnx__Value *declare(writer *w, char *name, const mf_type *type, const char *symbols) {
    Onnx__Value *value = MESSAGE(w, Onnx__Value, ONNX__VALUE__INIT);
    value->name = name;
    value->type = MESSAGE(w, Onnx__Type, ONNX__TYPE__INIT);
    Onnx__TensorType *tensor = value->type->tensor =
        MESSAGE(w, Onnx__TensorType, ONNX__TENSOR_TYPE__INIT);
    tensor->has_data_type = true;
    tensor->data_type = (int32_t)mf_onnx_data_type(type->element);
    tensor->shape = type->rank == MF_UNRANKED ? NULL : shape_of(w, type, symbols);
    return value;
}

static ProtobufCBinaryData bytes_of(mf_span text) {
    return (ProtobufCBinaryData){text.length, (uint8_t *)text.start};
}

static bool write_list(writer *w, const mf_attr *list, Onnx__Attribute *out) {
    if (mf_is_integer(list->element)) {
        out->kind = ONNX__ATTRIBUTE__KIND__INTS;
        out->n_integers = (size_t)list->count;
        out->integers = (int64_t *)list->entries;
        return true;
    }
    out->kind = ONNX__ATTRIBUTE__KIND__FLOATS;
    out->reals = LIST(w, float, list->count);
    for (int i = 0; i < list->count; i++)
        out->reals[out->n_reals++] =
            (float)mf_decode_float(mf_format_of(list->element), list->entries[i]);
    return true;
}

/* MLIR's other spellings of a list: ["a"], [1] and [1.0]. */
static bool write_array(writer *w, mf_attr_list items, Onnx__Attribute *out) {
    out->texts = LIST(w, ProtobufCBinaryData, items.count);
    out->integers = LIST(w, int64_t, items.count);
    out->reals = LIST(w, float, items.count);
    MF_EACH (i, items) {
        const mf_attr *item = items.items[i];
        if (item->kind == MF_ATTR_STRING)
            out->texts[out->n_texts++] = bytes_of(item->text);
        else if (item->kind == MF_ATTR_NUMBER && mf_is_integer(item->element))
            out->integers[out->n_integers++] = mf_attr_scalar(item).i;
        else if (item->kind == MF_ATTR_NUMBER)
            out->reals[out->n_reals++] = (float)mf_attr_scalar(item).f;
    }
    out->kind = out->n_texts   ? ONNX__ATTRIBUTE__KIND__STRINGS
                : out->n_reals ? ONNX__ATTRIBUTE__KIND__FLOATS
                               : ONNX__ATTRIBUTE__KIND__INTS;
    return MF_MAX(out->n_texts, MF_MAX(out->n_reals, out->n_integers)) == (size_t)items.count;
}

static bool write_attribute(writer *w, const mf_attr *attr, Onnx__Attribute *out) {
    if (attr->kind == MF_ATTR_NUMBER && mf_is_integer(attr->element)) {
        out->kind = ONNX__ATTRIBUTE__KIND__INT, out->has_integer = true;
        out->integer = mf_attr_scalar(attr).i;
    } else if (attr->kind == MF_ATTR_NUMBER) {
        out->kind = ONNX__ATTRIBUTE__KIND__FLOAT, out->has_real = true;
        out->real = (float)mf_attr_scalar(attr).f;
    } else if (attr->kind == MF_ATTR_STRING || attr->kind == MF_ATTR_ENUM) {
        out->kind = ONNX__ATTRIBUTE__KIND__STRING, out->has_text = true;
        out->text = bytes_of(attr->kind == MF_ATTR_ENUM ? mf_span_of(attr->def->words[attr->bits])
                                                        : attr->text);
    } else if (attr->kind == MF_ATTR_DENSE && mf_onnx_data_type(attr->type->element)) {
        out->kind = ONNX__ATTRIBUTE__KIND__TENSOR;
        out->tensor =
            mf_store_onnx_tensor(&w->arena, mf_release_with(&w->arena, mf_attr_tensor(attr)));
    } else {
        return attr->kind == MF_ATTR_LIST
                   ? write_list(w, attr, out)
                   : attr->kind == MF_ATTR_ARRAY && write_array(w, attr->items, out);
    }
    return true;
}

static Onnx__Attribute *add_attribute(writer *w, Onnx__Node *node, const char *name) {
    Onnx__Attribute *attribute = MESSAGE(w, Onnx__Attribute, ONNX__ATTRIBUTE__INIT);
    attribute->name = (char *)name;
    attribute->has_kind = true;
    return node->attributes[node->n_attributes++] = attribute;
}

static void import_domain(writer *w, const mf_module *module, char *domain) {
    void **slot = mf_map_slot(&w->arena, &w->domains, mf_span_of(domain));
    if (*slot)
        return;
    char *key = mf_format(MF_ONNX_OPSET ".%s", domain);
    const mf_attr *version = mf_attr_of(module->root, key);
    free(key);
    Onnx__Opset *opset = *slot = MESSAGE(w, Onnx__Opset, ONNX__OPSET__INIT);
    opset->domain = domain;
    opset->has_version = true;
    opset->version = !*domain ? (w->writing.opset ? w->writing.opset : mf_onnx_opset(module))
                     : version && version->kind == MF_ATTR_NUMBER ? (int64_t)version->bits
                                                                  : 1;
    mf_push_in(&w->arena, &w->opsets, opset);
}

static Onnx__Node *add_node(writer *w, Onnx__Graph *graph, const char *op, const char *name,
                            int inputs, int outputs) {
    Onnx__Node *node = graph->nodes[graph->n_nodes++] = MESSAGE(w, Onnx__Node, ONNX__NODE__INIT);
    node->op = (char *)op;
    node->name = claim(w, &w->nodes_taken, name, op);
    node->inputs = LIST(w, char *, node->n_inputs = (size_t)inputs);
    node->outputs = LIST(w, char *, node->n_outputs = (size_t)outputs);
    return node;
}

static mf_status write_graph(writer *w, const mf_op *owner, int region, Onnx__Graph **out);

static mf_status write_region(writer *w, const mf_op *op, int region, Onnx__Node *node) {
    Onnx__Graph *graph;
    MF_TRY(write_graph(w, op, region, &graph));
    Onnx__Attribute *attribute = add_attribute(w, node,
                                               op->regions.count == 1 ? "body"
                                               : region               ? "else_branch"
                                                                      : "then_branch");
    attribute->kind = ONNX__ATTRIBUTE__KIND__GRAPH, attribute->has_graph = true;
    attribute->graph.data = LIST(w, uint8_t, onnx__graph__get_packed_size(graph));
    attribute->graph.len = onnx__graph__pack(graph, attribute->graph.data);
    return MF_OK;
}

static mf_status write_node(writer *w, const mf_op *op, Onnx__Graph *graph) {
    const char *domain = op->name + strlen("onnx."), *dot = strrchr(op->name, '.');
    mf_span name = mf_node_name(op->origin);
    Onnx__Node *node =
        add_node(w, graph, dot + 1, mf_arena_text(&w->arena, name.start, name.length),
                 op->operands.count, op->results.count);
    if (dot > domain) {
        node->domain = mf_arena_text(&w->arena, domain, (size_t)(dot - domain));
        import_domain(w, op->module, node->domain);
    }
    MF_EACH (i, op->operands)
        node->inputs[i] = name_of(w, mf_operand_value(op, i));
    MF_EACH (i, op->results) {
        MF_TRY(require_type(w, op, mf_result_type(op, i)));
        node->outputs[i] = name_of(w, mf_result(op, i));
        /* No one else may know what it gives. */
        if (!op->kind)
            graph->inner_values[graph->n_inner_values++] =
                declare(w, node->outputs[i], mf_result_type(op, i), NULL);
    }
    node->attributes = LIST(w, Onnx__Attribute *, op->attrs.count + op->regions.count);
    MF_EACH (i, op->attrs) {
        const mf_named_attr *attr = &op->attrs.items[i];
        if (!write_attribute(w, attr->value, add_attribute(w, node, attr->name)))
            return mf_fail_at(w->error, MF_UNSUPPORTED, op,
                              "has the attribute '%s', of a kind that ONNX lacks", attr->name);
    }
    MF_EACH (i, op->regions)
        MF_TRY(write_region(w, op, i, node));
    return MF_OK;
}

static mf_status write_op(writer *w, const mf_op *op, Onnx__Graph *graph) {
    const mf_attr *constant = op->results.count == 1 ? mf_constant_attr(mf_result(op, 0)) : NULL;
    if (constant && constant->kind == MF_ATTR_DENSE) {
        MF_TRY(require_type(w, op, mf_result_type(op, 0)));
        Onnx__Tensor *stored =
            mf_store_onnx_tensor(&w->arena, mf_release_with(&w->arena, mf_attr_tensor(constant)));
        stored->name = name_of(w, mf_result(op, 0));
        graph->initializers[graph->n_initializers++] = stored;
        return MF_OK;
    }
    if (!mf_starts_with(op->name, "onnx."))
        return mf_fail_at(w->error, MF_UNSUPPORTED, op, "is no op of ONNX");
    return mf_is_named(op, "onnx.NoValue") ? MF_OK : write_node(w, op, graph);
}

/* An output takes the place of a node's own, unless it is an input, a constant, a value of an outer
 * graph or a repeat. Then it is copied. */
static mf_status declare_outputs(writer *w, const mf_op *owner, const mf_op *exit,
                                 Onnx__Graph *graph) {
    graph->outputs = LIST(w, Onnx__Value *, graph->n_outputs = (size_t)exit->operands.count);
    MF_EACH (i, exit->operands) {
        const mf_value *value = mf_operand_value(exit, i);
        MF_TRY(require_type(w, exit, value->type));
        char *name = name_end(w, owner, "res_attrs", "out", i);
        graph->outputs[i] =
            declare(w, name, value->type, described(owner, "res_attrs", i, MF_ONNX_SYMBOLS));
        if (value->op && value->op->block == exit->block && !mf_constant_attr(value) &&
            !w->names[value->id])
            w->names[value->id] = name;
    }
    return MF_OK;
}

static mf_status write_graph(writer *w, const mf_op *owner, int region, Onnx__Graph **out) {
    if (owner->regions.items[region]->blocks.count != 1 || !mf_body(owner, region)->last)
        return mf_fail_at(w->error, MF_UNSUPPORTED, owner, "must have one block, to be a graph");
    const mf_block *block = mf_body(owner, region);
    const mf_op *exit = block->last;
    int room = 0;
    MF_EACH_OP (op, block)
        room += op == exit ? op->operands.count : op->results.count + 1;
    Onnx__Graph *graph = *out = MESSAGE(w, Onnx__Graph, ONNX__GRAPH__INIT);
    graph->name = claim(w, &w->nodes_taken, mf_symbol_name(owner), "graph");
    graph->nodes = LIST(w, Onnx__Node *, room);
    graph->initializers = LIST(w, Onnx__Tensor *, room);
    graph->inner_values = LIST(w, Onnx__Value *, room);
    graph->inputs = LIST(w, Onnx__Value *, graph->n_inputs = (size_t)block->arguments.count);
    MF_EACH (i, block->arguments) {
        const mf_value *argument = block->arguments.items[i];
        MF_TRY(require_type(w, owner, argument->type));
        w->names[argument->id] = name_end(w, owner, "arg_attrs", "in", i);
        graph->inputs[i] = declare(w, w->names[argument->id], argument->type,
                                   described(owner, "arg_attrs", i, MF_ONNX_SYMBOLS));
    }
    MF_TRY(declare_outputs(w, owner, exit, graph));
    for (const mf_op *op = block->first; op != exit; op = op->next)
        MF_TRY(write_op(w, op, graph));
    MF_EACH (i, exit->operands) {
        char *source = name_of(w, mf_operand_value(exit, i));
        if (source == graph->outputs[i]->name)
            continue;
        Onnx__Node *copy = add_node(w, graph, "Identity", NULL, 1, 1);
        copy->inputs[0] = source, copy->outputs[0] = graph->outputs[i]->name;
    }
    return MF_OK;
}

/* The oldest that goes with the opset, since a consumer refuses one that is newer than its own. */
static int64_t ir_version_for(int64_t opset) {
    static const int first_opsets[] = {15, 19, 21, 23, 24, 25, 28};
    int version = 7;
    for (int i = 0; i < MF_COUNT(first_opsets); i++)
        version += opset >= first_opsets[i];
    return version;
}

static mf_status write_model(writer *w, const mf_op *function, mf_buffer *out) {
    Onnx__Model model = ONNX__MODEL__INIT;
    import_domain(w, function->module, "");
    MF_TRY(write_graph(w, function, 0, &model.graph));
    model.has_ir_version = true;
    model.ir_version = ir_version_for(w->opsets.items[0]->version);
    model.producer = "misfold";
    model.opsets = w->opsets.items, model.n_opsets = (size_t)w->opsets.count;
    size_t size = onnx__model__get_packed_size(&model);
    if (size > INT32_MAX)
        return mf_fail(w->error, MF_UNSUPPORTED, MF_NOWHERE,
                       "the model has more than 2 GiB of weights, which one ONNX file cannot hold");
    mf_buffer_commit(out, onnx__model__pack(&model, (uint8_t *)mf_buffer_reserve(out, size)));
    return MF_OK;
}

mf_status mf_append_onnx(mf_buffer *out, const mf_op *function, mf_onnx_writing writing,
                         mf_error *error) {
    writer w = {.writing = writing, .error = error};
    w.names = LIST(&w, char *, function->module->value_count);
    mf_status status = write_model(&w, function, out);
    mf_arena_free(&w.arena);
    return status;
}
