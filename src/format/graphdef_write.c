/* Writes a node for each op. A block's order becomes control edges between the ops that have
 * effects, and its results wait for the last of those. */
#include "dialect/tf/derived.h"
#include "dialect/tf/passes/passes.h"
#include "format/graphdef.h"
#include "format/graphdef_node.h"
#include "ir/clone.h"
#include "ir/segments.h"
#include "ir/sweep.h"

typedef MF_ARRAY(const char *) names;

typedef struct {
    mf_buffer *out;
    mf_graphdef_options options;
    mf_error *error;
    mf_arena arena;
    const char **tensors; /* by value id: how an input names it, with a '^' for a control */
    /* Of the body that is being written: */
    bool in_library;
    mf_map taken;
    names controls; /* that each node now waits for */
    names written;  /* the nodes so far, as controls */
    const char *last_effect;
    mf_buffer header; /* comments that name the graph's ends */
} writer;

static const char *keep(writer *w, char *text) {
    const char *kept = mf_arena_text(&w->arena, text, strlen(text));
    free(text);
    return kept;
}

static const char *claim_name(writer *w, const char *wanted) {
    /* These would end it in an input, or in the header. */
    const char *name = wanted && *wanted && !strpbrk(wanted, "^:, \t\v\f\r\n") ? wanted : NULL;
    for (size_t i = w->taken.count; !name || mf_map_get(&w->taken, mf_span_of(name)); i++)
        name = keep(w, mf_format("n%zu", i));
    *mf_map_slot(&w->arena, &w->taken, mf_span_of(name)) = w;
    return name;
}

static void put_string(writer *w, const char *field, const char *text) {
    mf_appendf(w->out, " %s: ", field);
    mf_append_proto_string(w->out, mf_span_of(text));
}

static void begin_node(writer *w, const char *name, const char *kind) {
    mf_append(w->out, w->in_library ? "    node_def {" : "node {");
    put_string(w, "name", name);
    put_string(w, "op", kind);
    mf_push_in(&w->arena, &w->written, keep(w, mf_format("^%s", name)));
}

static void end_node(writer *w, bool waits_for_effects) {
    MF_EACH (i, w->controls)
        put_string(w, "input", w->controls.items[i]);
    if (waits_for_effects && w->last_effect)
        put_string(w, "input", w->last_effect);
    mf_append(w->out, " }\n");
}

static void begin_attr(writer *w, mf_span key) {
    mf_append(w->out, " attr { key: ");
    mf_append_proto_string(w->out, key);
    mf_append(w->out, " value { ");
}

static void put_attr(writer *w, const char *key, const char *value) {
    begin_attr(w, mf_span_of(key));
    mf_appendf(w->out, "%s } }", value);
}

static void put_type(writer *w, mf_span key, const mf_type *type) {
    begin_attr(w, key);
    mf_append(w->out, "type: ");
    mf_append_dtype(w->out, type);
    mf_append(w->out, " } }");
}

static void put_shape(writer *w, const mf_type *type) {
    begin_attr(w, mf_span_of("shape"));
    mf_append(w->out, "shape ");
    mf_append_proto_shape(w->out, type);
    mf_append(w->out, " } }");
}

static bool is_result_of_last_effect(const writer *w, const mf_value *value) {
    mf_span tensor = mf_span_of(w->tensors[value->id]);
    return w->last_effect && mf_span_is(mf_split(&tensor, ':'), w->last_effect + 1);
}

static const char *put_identity(writer *w, const char *wanted, const mf_value *value,
                                bool waits_for_effects) {
    const char *name = wanted ? wanted : claim_name(w, NULL);
    begin_node(w, name, "Identity");
    put_string(w, "input", w->tensors[value->id]);
    put_type(w, mf_span_of("T"), value->type);
    end_node(w, waits_for_effects && !is_result_of_last_effect(w, value));
    return w->in_library ? keep(w, mf_format("%s:output:0", name)) : name;
}

/* Whether the attribute is yet to be written. It then counts as written. */
static bool is_new(writer *w, mf_map *done, mf_span key) {
    void **slot = mf_map_slot(&w->arena, done, key);
    bool fresh = !*slot;
    *slot = w;
    return fresh;
}

static mf_status put_attrs(writer *w, const mf_op *op, mf_named_attrs derived, mf_map *done) {
    static const char *const unwritten[] = {MF_NODE_NAME,       MF_OUTPUT_NAMES,   "device",
                                            "is_stateless",     "shape_invariant", MF_SEGMENTS,
                                            MF_RESULT_SEGMENTS, "callee",          "func"};
    for (int i = 0; i < MF_COUNT(unwritten) - (op->kind ? 0 : 2); i++)
        is_new(w, done, mf_span_of(unwritten[i]));
    /* It names the nodes to share a device with, and they have other names now. */
    if (w->options.numbered)
        is_new(w, done, mf_span_of("_class"));
    mf_tf_control control = mf_tf_control_of(op);
    if (control && control != MF_TF_CALL && w->options.numbered &&
        is_new(w, done, mf_span_of("_lower_using_switch_merge")))
        put_attr(w, "_lower_using_switch_merge", w->options.switch_merge ? "b: true" : "b: false");
    for (int i = -derived.count; i < op->attrs.count; i++) {
        const mf_named_attr *attr = i < 0 ? &derived.items[i + derived.count] : &op->attrs.items[i];
        if (!is_new(w, done, mf_span_of(attr->name)))
            continue;
        begin_attr(w, mf_span_of(attr->name));
        if (!mf_append_attr_value(w->out, attr->value))
            return mf_fail_at(w->error, MF_UNSUPPORTED, op,
                              "has an attribute '%s' that a GraphDef cannot hold", attr->name);
        mf_append(w->out, " } }");
    }
    /* Devices are only labels, and an engine may lack them. */
    if (*mf_text_of(op, "device") && (!w->options.numbered || w->options.placed))
        put_string(w, "device", mf_text_of(op, "device"));
    return MF_OK;
}

static void name_results(writer *w, const mf_op *op, const char *name, const char *signature,
                         int count) {
    mf_ports ports = mf_ports_in(op, signature ? signature : "", MF_OUTPUT_PORTS, count);
    const mf_attr *listed = mf_attr_of(op, MF_OUTPUT_NAMES);
    for (int i = 0; i < count; i++) {
        const mf_port *port = mf_port_at(&ports, i);
        const mf_attr *own = listed && listed->kind == MF_ATTR_ARRAY && i < listed->items.count
                                 ? listed->items.items[i]
                                 : NULL;
        w->tensors[mf_result(op, i)->id] = keep(
            w, !w->in_library ? mf_format(i ? "%s:%d" : "%s", name, i)
               : port ? mf_format("%s:%.*s:%d", name, MF_SPAN_ARGS(port->name), i - port->first)
               : own && own->kind == MF_ATTR_STRING ? mf_format("%s:%s", name, own->text.start)
                                                    : mf_format("%s:result%d:0", name, i));
    }
}

/* Sets `signature` too. NULL for an op of no GraphDef. */
static const char *kind_of(writer *w, const mf_op *op, const char **signature) {
    *signature = mf_node_signature(op);
    for (const mf_graph_primitive *each = mf_graph_primitives; each->name; each++)
        if (each->role == mf_role_of(op))
            return each->name;
    if (mf_has_trait(op, MF_CONSTANT) && mf_is_tensor(mf_result_type(op, 0))) {
        *signature = " > output:dtype";
        return "Const";
    }
    if (mf_is_named(op, "tf.LegacyCall"))
        return mf_attr_of(op, "f")->text.start;
    if (op->def->flow.kind == MF_FLOW_CALL && !*signature) {
        *signature = "*Tin > output:*Tout";
        return "StatefulPartitionedCall";
    }
    if (!mf_starts_with(op->name, "tf.") || op->regions.count)
        return NULL;
    return mf_tf_int(op, "is_stateless") ? keep(w, mf_format("Stateless%s", op->name + 3))
                                         : op->name + 3;
}

/* TensorFlow's tools look for a variable under its own name. */
static const char *name_for(writer *w, const mf_op *op) {
    const char *name = w->options.numbered ? "" : mf_text_of(op, MF_NODE_NAME);
    return claim_name(w, *name || w->in_library ? name : mf_text_of(op, "shared_name"));
}

/* A Source is only named, and is written where its Sink stands. */
static mf_status put_op(writer *w, const mf_op *written) {
    bool sink = mf_role_of(written) == MF_NODE_SINK;
    const mf_op *op = sink ? mf_operand_value(written, 0)->op : written;
    const char *signature, *kind = kind_of(w, op, &signature);
    if (!kind)
        return mf_fail_at(w->error, MF_UNSUPPORTED, op,
                          "is unsupported: a GraphDef has no such op");
    const mf_value *control = mf_role_of(op) ? mf_result(op, op->results.count - 1) : NULL;
    const char *name = sink ? w->tensors[control->id] + 1 : name_for(w, op);
    mf_values results = op->results, operands = mf_operand_values(written, sink);
    results.count -= (control != NULL) + (mf_role_of(op) == MF_NODE_SOURCE);
    name_results(w, op, name, signature, results.count);
    if (control)
        w->tensors[control->id] = keep(w, mf_format("^%s", name));
    if (mf_role_of(written) == MF_NODE_SOURCE)
        return MF_OK;
    begin_node(w, name, kind);
    MF_EACH (i, operands)
        put_string(w, "input", w->tensors[operands.items[i]->id]);
    mf_map done = {0};
    operands.count = mf_count_data_operands(written) - sink;
    if (op->def->flow.kind == MF_FLOW_CALL && is_new(w, &done, mf_span_of("f")) && signature) {
        begin_attr(w, mf_span_of("f"));
        mf_append_attr_value(w->out, mf_attr_of(op, op->def->flow.callee));
        mf_append(w->out, " } }");
    }
    MF_TRY(put_attrs(
        w, op,
        mf_tf_derive_attrs(op, signature ? signature : "", operands, results, mf_has_unknown_dtype),
        &done));
    bool stateful = !control && mf_has_effects(op) && (!op->results.count || mf_tf_is_stateful(op));
    end_node(w, stateful);
    w->last_effect = stateful ? w->written.items[w->written.count - 1] : w->last_effect;
    return MF_OK;
}

static mf_status put_block(writer *w, const mf_block *block);

/* Makes the nodes that are written next wait for these controls too. */
static void wait_for(writer *w, const mf_op *op) {
    for (int i = mf_count_data_operands(op); i < op->operands.count; i++)
        mf_push_in(&w->arena, &w->controls, w->tensors[mf_operand_value(op, i)->id]);
}

static const char *put_barrier(writer *w, int first_awaited) {
    names awaited = w->written;
    begin_node(w, claim_name(w, NULL), "NoOp");
    for (int i = first_awaited; i < awaited.count; i++)
        put_string(w, "input", awaited.items[i]);
    end_node(w, false);
    return w->written.items[w->written.count - 1];
}

/* Only its own edges order an island. One of several ops is done when all of them are. */
static mf_status put_island(writer *w, const mf_op *island) {
    const mf_op *yield = mf_body(island, 0)->last;
    const char *last_effect = w->last_effect;
    int first = w->written.count, controls = w->controls.count;
    wait_for(w, island);
    MF_TRY(put_block(w, yield->block));
    bool simple = w->written.count == first + 1;
    MF_EACH (i, yield->operands)
        simple &= mf_operand_value(yield, i)->op == yield->previous;
    const char *done = simple ? w->written.items[first] : put_barrier(w, first);
    mf_push_in(&w->arena, &w->controls, done);
    MF_EACH (i, yield->operands)
        w->tensors[mf_result(island, i)->id] =
            simple ? w->tensors[mf_operand_value(yield, i)->id]
                   : put_identity(w, NULL, mf_operand_value(yield, i), false);
    w->tensors[mf_result(island, yield->operands.count)->id] = done;
    w->controls.count = controls;
    w->last_effect = last_effect;
    return MF_OK;
}

/* An op whose one region just runs: a graph, or code that is placed on a device. */
static mf_status put_inline(writer *w, const mf_op *op) {
    const mf_op *last = mf_body(op, 0)->last;
    int controls = w->controls.count;
    MF_TRY(put_block(w, last->block));
    MF_EACH (i, op->results)
        w->tensors[mf_result(op, i)->id] = w->tensors[mf_operand_value(last, i)->id];
    if (mf_count_data_operands(last) < last->operands.count) {
        wait_for(w, last);
        if (w->last_effect)
            mf_push_in(&w->arena, &w->controls, w->last_effect);
        w->last_effect =
            w->controls.count == 1 ? w->controls.items[0] : put_barrier(w, w->written.count);
    }
    w->controls.count = controls;
    return MF_OK;
}

static mf_status put_block(writer *w, const mf_block *block) {
    for (const mf_op *op = block->first; op != block->last; op = op->next) {
        mf_node_role role = mf_role_of(op);
        MF_TRY(role == MF_NODE_ISLAND ? put_island(w, op)
               : role == MF_NODE_GRAPH || (op->def->flow.kind == MF_FLOW_ONCE &&
                                           op->regions.items[0]->blocks.count == 1)
                   ? put_inline(w, op)
                   : put_op(w, op));
    }
    return MF_OK;
}

static mf_status begin_body(writer *w, const mf_op *function, bool in_library) {
    w->in_library = in_library;
    w->taken = (mf_map){0};
    w->written.count = 0;
    w->last_effect = NULL;
    if (function->regions.items[0]->blocks.count != 1)
        return mf_fail_at(w->error, MF_UNSUPPORTED, function,
                          "is unsupported: a GraphDef needs a body of one block");
    return MF_OK;
}

static void put_ports(writer *w, const char *field, const char *prefix, mf_types types) {
    MF_EACH (i, types) {
        mf_appendf(w->out, " %s { name: \"%s%d\" type: ", field, prefix, i);
        mf_append_dtype(w->out, types.items[i]);
        mf_append(w->out, " }");
    }
}

static mf_status put_function(writer *w, const mf_op *function) {
    MF_TRY(begin_body(w, function, true));
    const mf_block *block = mf_body(function, 0);
    mf_append(w->out, "  function {\n");
    MF_EACH (i, block->arguments)
        w->tensors[block->arguments.items[i]->id] =
            claim_name(w, keep(w, mf_format("argument%d", i)));
    MF_TRY(put_block(w, block));
    MF_EACH (i, block->last->operands) {
        mf_appendf(w->out, "    ret { key: \"result%d\"", i);
        put_string(w, "value", w->tensors[mf_operand_value(block->last, i)->id]);
        mf_append(w->out, " }\n");
    }
    if (w->last_effect) {
        mf_append(w->out, "    control_ret { key: \"effects\"");
        put_string(w, "value", w->last_effect + 1);
        mf_append(w->out, " }\n");
    }
    mf_append(w->out, "    signature {");
    put_string(w, "name", mf_symbol_name(function));
    put_ports(w, "input_arg", "argument", mf_signature(function)->inputs);
    put_ports(w, "output_arg", "result", mf_signature(function)->results);
    mf_append(w->out, w->last_effect ? " is_stateful: true control_output: \"effects\" }\n  }\n"
                                     : " }\n  }\n");
    return MF_OK;
}

/* The name that tf.entry_function gives one end, if it is that of a node's first output. */
static const char *end_name(writer *w, const mf_op *entry, const char *side, int index) {
    const mf_attr *ends = mf_attr_of(entry, "tf.entry_function");
    const mf_attr *list = ends && ends->kind == MF_ATTR_DICTIONARY && !w->options.numbered
                              ? mf_field(ends, side)
                              : NULL;
    mf_span rest = list && list->kind == MF_ATTR_STRING ? list->text : mf_span_of(""), name = rest;
    for (int i = 0; i <= index; i++)
        name = mf_split(&rest, ',');
    mf_span node = mf_split(&name, ':');
    return node.length && (!name.length || mf_span_is(name, "0"))
               ? mf_arena_text(&w->arena, node.start, node.length)
               : keep(w, mf_format("%.*s%d", side[0] == 'i' ? 2 : 3, side, index));
}

static mf_status put_graph(writer *w, const mf_op *entry) {
    MF_TRY(begin_body(w, entry, false));
    const mf_block *block = mf_body(entry, 0);
    mf_append(&w->header, "# feed:");
    MF_EACH (i, block->arguments) {
        const mf_value *argument = block->arguments.items[i];
        begin_node(w, w->tensors[argument->id] = claim_name(w, end_name(w, entry, "inputs", i)),
                   "Placeholder");
        put_type(w, mf_span_of("dtype"), argument->type);
        put_shape(w, argument->type);
        end_node(w, false);
        mf_appendf(&w->header, "%s %s", i ? "," : "", w->tensors[argument->id]);
    }
    mf_append(&w->header, "\n# fetch:");
    MF_TRY(put_block(w, block));
    MF_EACH (i, block->last->operands) {
        const mf_value *result = mf_operand_value(block->last, i);
        const char *name = end_name(w, entry, "outputs", i);
        if (!mf_streq(w->tensors[result->id], name))
            name = put_identity(w, claim_name(w, name), result, true);
        mf_appendf(&w->header, "%s %s", i ? "," : "", name);
    }
    if (w->last_effect)
        mf_appendf(&w->header, "%s %s", block->last->operands.count ? "," : "", w->last_effect);
    mf_append(&w->header, "\n");
    return MF_OK;
}

static mf_op *wrap_for_xla(mf_op *function) {
    mf_op *entry = mf_function_new(function->module, "graph", true), *call = mf_call_new(function);
    MF_EACH (i, mf_signature(function)->inputs)
        mf_add_operand(call,
                       mf_add_argument(mf_body(entry, 0), mf_signature(function)->inputs.items[i]));
    mf_set_attr(call, "_XlaMustCompile", mf_bool_attr(&call->module->arena, true));
    mf_insert(mf_body(entry, 0), NULL, call);
    mf_finish_function(entry, call->results);
    return entry;
}

static mf_status put_module(writer *w, mf_op *entry) {
    mf_module *module = entry->module;
    MF_TRY(mf_tf_to_functional_pass.run(&(mf_pass_run){.module = module, .error = w->error}));
    entry = w->options.compiled ? wrap_for_xla(entry) : entry;
    if (w->options.numbered)
        mf_sweep_functions(module, entry);
    w->tensors = mf_arena_alloc(&w->arena, (size_t)module->value_count * sizeof *w->tensors);
    MF_TRY(put_graph(w, entry));
    mf_append(w->out, "library {\n");
    MF_EACH_OP (op, entry->block)
        if (op != entry && mf_has_trait(op, MF_FUNCTION))
            MF_TRY(put_function(w, op));
    /* That of TensorFlow 2.19. */
    mf_append(w->out, "}\nversions { producer: 2129 }\n");
    return MF_OK;
}

mf_status mf_append_graphdef(mf_buffer *out, const mf_op *entry, mf_graphdef_options options,
                             mf_error *error) {
    mf_module *module = mf_clone_module(entry->module);
    mf_buffer nodes = {0};
    writer w = {&nodes, options, error};
    mf_op *copy = mf_find_symbol(module->root, mf_symbol_name(entry));
    mf_status status = copy ? put_module(&w, copy)
                            : mf_fail_at(error, MF_UNSUPPORTED, entry, "is in an inner module");
    if (status == MF_OK)
        mf_appendf(out, "%s%s", w.header.bytes, nodes.bytes);
    mf_buffer_free(&w.header);
    mf_buffer_free(&nodes);
    mf_arena_free(&w.arena);
    mf_module_free(module);
    return status;
}
