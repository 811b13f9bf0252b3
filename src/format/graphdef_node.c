#include "format/graphdef_node.h"

#include "dialect/tf/derived.h"
#include "dialect/tf/passes/passes.h"

enum { MOST_RESULTS = 1 << 14 };

const mf_graph_primitive mf_graph_primitives[] = {
    {"Switch", "Switch", "T =i1 > output_false:T output_true:T", MF_NODE_SWITCH},
    {"_SwitchN", "_SwitchN", "T =i32 > outputs:num_outs*T", MF_NODE_SWITCH_N},
    {"Merge", "Merge", "N*T > output:T value_index:=i32", MF_NODE_MERGE},
    {"Enter", "Enter", "T > output:T", MF_NODE_ENTER},
    {"Exit", "Exit", "T > output:T", MF_NODE_EXIT},
    {"NextIteration", "NextIteration.Source", " > output:T", MF_NODE_SOURCE},
    {"LoopCond", "LoopCond", "=i1 > output:=i1", MF_NODE_LOOP_COND},
    {"ControlTrigger", "ControlTrigger", " > ", MF_NODE_TRIGGER},
    {0},
};

const char *mf_node_signature(const mf_op *op) {
    for (const mf_graph_primitive *each = mf_graph_primitives; each->name; each++)
        if (each->role == mf_role_of(op))
            return each->signature;
    return mf_is_named(op, "tf.LegacyCall") ? NULL : op->def->signature;
}

static mf_op *new_op(mf_graph_reader *reader, const char *kind) {
    const mf_graph_primitive *primitive = mf_graph_primitives;
    while (primitive->name && !mf_streq(primitive->name, kind))
        primitive++;
    bool calls = mf_map_get(&reader->library, mf_span_of(kind)) != NULL;
    bool stateless = mf_streq(kind, "StatelessWhile") || mf_streq(kind, "StatelessIf") ||
                     mf_streq(kind, "StatelessCase");
    char *name = primitive->name
                     ? mf_format("tf_executor.%s", primitive->op)
                     : mf_format("tf.%s", calls                             ? "LegacyCall"
                                          : mf_streq(kind, "PlaceholderV2") ? "Placeholder"
                                          : stateless ? kind + strlen("Stateless")
                                                      : kind);
    mf_op *op = mf_op_named(reader->module, mf_span_of(name));
    free(name);
    if (calls && !primitive->name)
        mf_set_attr(op, "f",
                    mf_text_attr(&reader->module->arena, MF_ATTR_SYMBOL, mf_span_of(kind)));
    if (mf_find_spec(op->def, mf_span_of("is_stateless")))
        mf_set_int(op, "is_stateless", stateless);
    return op;
}

mf_status mf_begin_node(mf_graph_reader *reader, const mf_proto *node, mf_op **made) {
    mf_arena *arena = &reader->module->arena;
    if (!*mf_proto_text(node, "op"))
        return mf_fail(reader->error, MF_INVALID, node->location, "this node has no op");
    mf_op *op = *made = new_op(reader, mf_proto_text(node, "op"));
    op->location = node->location;
    MF_EACH_FIELD(entry, node, "attr") {
        const char *key = mf_proto_text(entry, "key");
        const mf_attr *attr;
        MF_TRY(mf_read_attr_value(arena, mf_proto_field(entry, "value"), reader->limits, &attr,
                                  reader->error));
        if (*key && !(mf_is_named(op, "tf.LegacyCall") && mf_streq(key, "f")))
            mf_set_attr(op, mf_arena_text(arena, key, strlen(key)), attr);
    }
    mf_remove_attr(op, MF_OUTPUT_NAMES);
    mf_set_text(op, MF_NODE_NAME, mf_proto_text(node, "name"));
    if (*mf_proto_text(node, "device"))
        mf_set_text(op, "device", mf_proto_text(node, "device"));
    mf_read_cases(op);
    return MF_OK;
}

static const mf_proto *callee_signature(const mf_graph_reader *reader, const mf_op *op) {
    const mf_attr *name = mf_is_named(op, "tf.LegacyCall") ? mf_attr_of(op, "f") : NULL;
    return name && name->kind == MF_ATTR_SYMBOL ? mf_map_get(&reader->library, name->text) : NULL;
}

static int name_new_output(mf_op *op, mf_span name, int64_t index) {
    mf_arena *arena = &op->module->arena;
    const mf_attr *old = mf_attr_of(op, MF_OUTPUT_NAMES);
    mf_attr names = old ? *old : (mf_attr){.kind = MF_ATTR_ARRAY, .items = {0}};
    char *text = mf_format("%.*s:%d", MF_SPAN_ARGS(name), (int)index);
    int found = 0;
    while (found < names.items.count && !mf_streq(names.items.items[found]->text.start, text))
        found++;
    if (found == names.items.count) {
        mf_push_in(arena, &names.items, mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(text)));
        mf_set_attr(op, MF_OUTPUT_NAMES, mf_keep_attr(arena, names));
    }
    free(text);
    return found;
}

mf_status mf_find_output(mf_graph_reader *reader, mf_op *op, mf_span name, int64_t index,
                         int *result) {
    const char *signature = mf_node_signature(op);
    const mf_proto *callee = callee_signature(reader, op);
    mf_ports ports = mf_ports_of(signature ? signature : "", MF_OUTPUT_PORTS, 0);
    int64_t first = 0;
    bool found = !name.length;
    for (int i = 0; i < ports.count && !found; i++) {
        found = ports.at[i].name.length == name.length &&
                !memcmp(ports.at[i].name.start, name.start, name.length);
        first += found ? 0 : mf_tf_port_size(op, &ports.at[i]);
    }
    MF_EACH_FIELD(output, callee, "output_arg") {
        found = found || mf_span_is(name, mf_proto_text(output, "name"));
        first += !found;
    }
    if (index >= MOST_RESULTS || (!found && (signature || callee)))
        return mf_fail_at(reader->error, MF_INVALID, op, "has no output '%.*s:%lld'",
                          MF_SPAN_ARGS(name), (long long)index);
    *result = found ? (int)(first + index) : name_new_output(op, name, index);
    return MF_OK;
}

static void drop_derived(mf_op *op, const mf_ports *ports) {
    MF_EACH (i, *ports) {
        const mf_span names[] = {ports->at[i].type, ports->at[i].count};
        for (int k = ports->at[i].fixed; k < 2; k++) {
            char *name = mf_format("%.*s", MF_SPAN_ARGS(names[k]));
            if (!mf_find_spec(op->def, names[k]))
                mf_remove_attr(op, name);
            free(name);
        }
    }
}

mf_status mf_finish_node(mf_graph_reader *reader, mf_op *op, int least_results) {
    mf_arena *arena = &reader->module->arena;
    const char *signature = mf_node_signature(op);
    const mf_proto *callee = callee_signature(reader, op);
    mf_ports operands = mf_ports_of(signature ? signature : "", MF_INPUT_PORTS, op->operands.count),
             results = mf_ports_of(signature ? signature : "", MF_OUTPUT_PORTS, 0);
    mf_tf_add_derived_results(op, signature ? signature : "",
                              mf_dtype_type(arena, MF_UNKNOWN_DTYPE));
    MF_EACH_FIELD(output, callee, "output_arg")
    mf_add_result(op, mf_dtype_type(arena, mf_proto_text(output, "type")));
    const mf_attr *dtype = mf_is_named(op, "tf._Arg") ? mf_attr_of(op, "T") : NULL;
    const mf_type *argument = mf_tf_type_from(arena, dtype);
    while (!signature && !callee && op->results.count < MF_MAX(least_results, argument != NULL))
        mf_add_result(op, argument ? argument : mf_dtype_type(arena, MF_UNKNOWN_DTYPE));
    if (op->results.count < least_results)
        return mf_fail_at(reader->error, MF_INVALID, op, "has no output %d", least_results - 1);
    bool known = mf_role_of(op) != MF_NODE_SOURCE;
    MF_EACH (i, op->operands)
        known &= !mf_has_unknown_dtype(mf_operand_type(op, i));
    if (known) {
        drop_derived(op, &operands);
        drop_derived(op, &results);
    }
    return MF_OK;
}
