/* Builds each body as an executor graph, in an order where every node follows its inputs, and then
 * lifts those that need not be one. */
#include "dialect/tf/passes/passes.h"
#include "format/graphdef.h"
#include "format/graphdef_node.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "text/printer.h"

enum { CONTROL = -1 };

typedef struct node node;

typedef struct {
    node *from;
    int result; /* or CONTROL */
} edge;

typedef MF_ARRAY(edge) edges;

/* Without an op, it is an argument of a function. */
struct node {
    const mf_proto *proto;
    mf_op *op;
    mf_op *holder; /* its island, or the op itself if that is the executor's */
    edges inputs;
    int results_used, next_input;
    mf_values fed; /* by result; NULL for one that is not */
    enum { UNSEEN, OPEN, BUILT } state;
    bool has_users, is_listed;
};

typedef struct {
    mf_graph_reader *reader;
    mf_arena arena;
    mf_map by_name;
    MF_ARRAY(node *) nodes, sources;
    mf_op *function, *fetch;
    bool in_library;
} body;

static node *add_node(body *work, const char *name, const mf_proto *proto) {
    void **slot = mf_map_slot(&work->arena, &work->by_name, mf_span_of(name));
    if (*slot) {
        mf_fail(work->reader->error, MF_INVALID, proto->location, "there are two nodes named '%s'",
                name);
        return NULL;
    }
    node *added = *slot = MF_NEW(&work->arena, node);
    added->proto = proto;
    mf_push_in(&work->arena, &work->nodes, added);
    return added;
}

/* "node", "node:1" or "^node"; in a function, "argument", "node:output:1" or "^node". */
static mf_status resolve(body *work, mf_span text, mf_location where, edge *out) {
    bool control = text.length && text.start[0] == '^';
    mf_span rest = {text.start + control, text.length - control}, name = mf_split(&rest, ':');
    mf_span output = work->in_library ? mf_split(&rest, ':') : mf_span_of("");
    *out = (edge){mf_map_get(&work->by_name, name), control ? CONTROL : 0};
    if (!out->from || rest.length > 9 ||
        (rest.length && strspn(rest.start, "0123456789") < rest.length))
        return mf_fail(work->reader->error, MF_INVALID, where, "the graph has no tensor '%.*s'",
                       MF_SPAN_ARGS(text));
    out->from->has_users = true;
    if (!control && out->from->op)
        MF_TRY(mf_find_output(work->reader, out->from->op, output,
                              rest.length ? strtol(rest.start, NULL, 10) : 0, &out->result));
    out->from->results_used = MF_MAX(out->from->results_used, out->result + 1);
    return MF_OK;
}

static mf_status resolve_list(body *work, const char *names, edges *list) {
    for (mf_span rest = mf_span_of(names ? names : ""); rest.length;) {
        edge named;
        MF_TRY(resolve(work, mf_trim(mf_split(&rest, ',')), MF_NOWHERE, &named));
        mf_push_in(&work->arena, list, named);
    }
    return MF_OK;
}

static mf_status read_nodes(body *work, const mf_proto *holder) {
    int first = work->nodes.count;
    MF_EACH_FIELD(proto, holder, work->in_library ? "node_def" : "node") {
        node *added = add_node(work, mf_proto_text(proto, "name"), proto);
        MF_TRY(added ? mf_begin_node(work->reader, proto, &added->op) : MF_INVALID);
    }
    for (int i = first; i < work->nodes.count; i++) {
        MF_EACH_FIELD(input, work->nodes.items[i]->proto, "input") {
            edge named;
            MF_TRY(resolve(work, input->text, input->location, &named));
            mf_push_in(&work->arena, &work->nodes.items[i]->inputs, named);
        }
    }
    return MF_OK;
}

/* A fed node has run before all others, so a control edge from it is no edge. */
static bool is_fed(edge input) {
    mf_values fed = input.from->fed;
    return input.result == CONTROL ? fed.count > 0
                                   : input.result < fed.count && fed.items[input.result];
}

static mf_value *value_of(edge input) {
    const mf_op *holder = input.from->holder;
    return is_fed(input) ? input.from->fed.items[input.result]
                         : mf_result(holder, input.result == CONTROL ? holder->results.count - 1
                                                                     : input.result);
}

static void add_operands(mf_op *op, edges inputs, bool controls) {
    MF_EACH (i, inputs)
        if ((inputs.items[i].result == CONTROL) == controls &&
            !(controls && is_fed(inputs.items[i])))
            mf_add_operand(op, value_of(inputs.items[i]));
}

static mf_status build_node(body *work, node *here) {
    mf_arena *arena = &work->reader->module->arena;
    mf_op *op = here->holder = here->op;
    bool source = mf_role_of(op) == MF_NODE_SOURCE;
    if (!source)
        add_operands(op, here->inputs, false);
    if (!op->results.count)
        MF_TRY(mf_finish_node(work->reader, op, here->results_used));
    if (source) {
        mf_add_result(op, mf_bare_type(arena, &mf_next_token_type));
        mf_push_in(&work->arena, &work->sources, here);
    }
    if (mf_role_of(op)) {
        mf_insert(work->fetch->block, work->fetch, op);
        mf_tf_add_control(op);
    } else {
        here->holder = mf_tf_wrap(op, work->fetch);
    }
    if (!source)
        add_operands(here->holder, here->inputs, true);
    here->state = BUILT;
    return MF_OK;
}

/* Depth first, and without recursion: a graph may be one long chain. */
static mf_status build_for(body *work, edges wanted) {
    MF_ARRAY(node *) path = {0};
    node root = {.inputs = wanted};
    mf_push_in(&work->arena, &path, &root);
    while (path.count > 1 || root.next_input < wanted.count) {
        node *here = path.items[path.count - 1];
        if (here->next_input == here->inputs.count || mf_role_of(here->op) == MF_NODE_SOURCE) {
            MF_TRY(build_node(work, path.items[--path.count]));
            continue;
        }
        edge input = here->inputs.items[here->next_input++];
        if (is_fed(input) || input.from->state == BUILT)
            continue;
        if (input.from->state == OPEN)
            return mf_fail_at(work->reader->error, MF_INVALID, input.from->op,
                              "is in a cycle that has no NextIteration");
        input.from->state = OPEN;
        mf_push_in(&work->arena, &path, input.from);
    }
    return MF_OK;
}

/* The nodes that the results depend on, in the file's order. */
static edges list_needed(body *work, edges results) {
    edges pending = {0}, needed = {0};
    MF_EACH (i, results)
        mf_push_in(&work->arena, &pending, results.items[i]);
    MF_EACH (i, work->nodes)
        work->nodes.items[i]->is_listed = false;
    while (pending.count) {
        edge next = pending.items[--pending.count];
        for (int i = 0; !is_fed(next) && !next.from->is_listed && i < next.from->inputs.count; i++)
            mf_push_in(&work->arena, &pending, next.from->inputs.items[i]);
        next.from->is_listed |= !is_fed(next);
    }
    MF_EACH (i, work->nodes)
        if (work->nodes.items[i]->is_listed)
            mf_push_in(&work->arena, &needed, (edge){work->nodes.items[i], CONTROL});
    return needed;
}

static mf_status build_body(body *work, edges results, mf_types types) {
    mf_op *graph = mf_op_named(work->reader->module, mf_span_of("tf_executor.graph"));
    mf_insert(mf_body(work->function, 0), NULL, graph);
    work->fetch = mf_tf_add_body(graph, "tf_executor.fetch");
    MF_TRY(build_for(work, list_needed(work, results)));
    MF_TRY(build_for(work, results));
    MF_EACH (i, work->sources) {
        node *source = work->sources.items[i];
        MF_TRY(build_for(work, source->inputs));
        mf_op *sink = mf_insert_new(work->fetch, "tf_executor.NextIteration.Sink", NULL,
                                    &source->op->results.items[1], 1);
        sink->location = source->op->location;
        add_operands(sink, source->inputs, false);
        add_operands(sink, source->inputs, true);
    }
    add_operands(work->fetch, results, false);
    MF_EACH (i, work->fetch->operands)
        mf_add_result(graph, mf_operand_type(work->fetch, i));
    add_operands(work->fetch, results, true);
    mf_finish_function(work->function, graph->results);
    mf_op *exit = mf_return_of(work->function);
    MF_EACH (i, types)
        if (mf_has_unknown_dtype(mf_operand_type(exit, i)))
            mf_set_use(exit->operands.items[i],
                       mf_tf_cast(exit, mf_operand_value(exit, i), types.items[i]));
    mf_update_signature(work->function);
    return MF_OK;
}

static void feed(body *work, edge input, const mf_type *type) {
    while (input.from->fed.count <= input.result)
        mf_push_in(&work->arena, &input.from->fed, NULL);
    input.from->fed.items[input.result] = mf_add_argument(mf_body(work->function, 0), type);
}

/* In a function, a node with effects runs even if nothing uses it. */
static mf_status read_function(body *work, const mf_proto *definition) {
    const mf_proto *signature = mf_proto_field(definition, "signature");
    mf_arena *arena = &work->reader->module->arena;
    edges results = {0};
    mf_types types = {0};
    mf_map returned = {0};
    MF_EACH_FIELD(argument, signature, "input_arg") {
        node *added = add_node(work, mf_proto_text(argument, "name"), argument);
        if (!added)
            return MF_INVALID;
        feed(work, (edge){added, 0}, mf_dtype_type(arena, mf_proto_text(argument, "type")));
    }
    MF_TRY(read_nodes(work, definition));
    MF_EACH_FIELD(entry, definition, "ret")
    *mf_map_slot(&work->arena, &returned, mf_span_of(mf_proto_text(entry, "key"))) = (void *)entry;
    MF_EACH_FIELD(output, signature, "output_arg") {
        const mf_proto *entry = mf_map_get(&returned, mf_span_of(mf_proto_text(output, "name")));
        edge named;
        if (!entry || *mf_proto_text(entry, "value") == '^')
            return mf_fail(work->reader->error, MF_INVALID, output->location,
                           "the function returns nothing for this output");
        MF_TRY(resolve(work, mf_span_of(mf_proto_text(entry, "value")), entry->location, &named));
        mf_push_in(&work->arena, &results, named);
        mf_push_in(&work->arena, &types, mf_dtype_type(arena, mf_proto_text(output, "type")));
    }
    MF_EACH_FIELD(entry, definition, "control_ret") {
        node *target = mf_map_get(&work->by_name, mf_span_of(mf_proto_text(entry, "value")));
        if (target)
            mf_push_in(&work->arena, &results, (edge){target, CONTROL});
    }
    MF_EACH (i, work->nodes) {
        node *here = work->nodes.items[i];
        if (here->op && !here->has_users && !mf_role_of(here->op) && mf_has_effects(here->op) &&
            !mf_is_named(here->op, "tf.Placeholder"))
            mf_push_in(&work->arena, &results, (edge){here, CONTROL});
    }
    return build_body(work, results, types);
}

static int64_t position_of(const node *here) {
    const mf_attr *index = mf_attr_of(here->op, "index");
    return index && index->kind == MF_ATTR_NUMBER ? (int64_t)index->bits : 0;
}

/* Appends output 0 of each node of this op, by their "index" and then in the file's order. */
static void list_nodes(body *work, const char *name, edges *list) {
    int first = list->count;
    MF_EACH (i, work->nodes) {
        if (!mf_is_named(work->nodes.items[i]->op, name))
            continue;
        mf_push_in(&work->arena, list, (edge){work->nodes.items[i], 0});
        for (int k = list->count - 1;
             k > first && position_of(list->items[k - 1].from) > position_of(list->items[k].from);
             k--) {
            edge moved = list->items[k];
            list->items[k] = list->items[k - 1];
            list->items[k - 1] = moved;
        }
    }
}

/* Only the placeholders that the results depend on. */
static void list_default_feeds(body *work, edges fetches, edges *feeds) {
    edges all = {0};
    list_nodes(work, "tf._Arg", &all);
    list_nodes(work, "tf.Placeholder", &all);
    list_needed(work, fetches);
    MF_EACH (i, all)
        if (all.items[i].from->is_listed || mf_is_named(all.items[i].from->op, "tf._Arg"))
            mf_push_in(&work->arena, feeds, all.items[i]);
}

/* A detached copy of a node's op, which has at least so many results. */
static mf_status preview(body *work, const node *here, int results, mf_op **copy) {
    MF_TRY(mf_begin_node(work->reader, here->proto, copy));
    return mf_finish_node(work->reader, *copy, results);
}

static mf_status list_default_fetches(body *work, edges *fetches) {
    edges returns = {0};
    list_nodes(work, "tf._Retval", &returns);
    MF_EACH (i, returns)
        MF_EACH (k, returns.items[i].from->inputs)
            mf_push_in(&work->arena, fetches, returns.items[i].from->inputs.items[k]);
    MF_EACH (i, work->nodes) {
        node *here = work->nodes.items[i];
        mf_op *copy;
        if (here->has_users || mf_is_named(here->op, "tf._Retval"))
            continue;
        MF_TRY(preview(work, here, 0, &copy));
        for (int k = 0; !returns.count && k < copy->results.count; k++)
            mf_push_in(&work->arena, fetches, (edge){here, k});
        if (returns.count || !copy->results.count)
            mf_push_in(&work->arena, fetches, (edge){here, CONTROL});
    }
    return MF_OK;
}

static const mf_attr *names_of(body *work, edges list) {
    mf_buffer text = {0};
    MF_EACH (i, list)
        if (list.items[i].result != CONTROL)
            mf_appendf(&text, "%s%s:%d", text.length ? "," : "",
                       mf_proto_text(list.items[i].from->proto, "name"), list.items[i].result);
    const mf_attr *attr =
        mf_text_attr(&work->reader->module->arena, MF_ATTR_STRING, mf_buffer_span(&text));
    mf_buffer_free(&text);
    return attr;
}

/* Before version 22, a placeholder of any shape had that of a scalar. */
static mf_status feed_tensor(body *work, edge input, const mf_proto *graph) {
    mf_op *copy;
    if (input.result == CONTROL || (is_fed(input)))
        return mf_fail(work->reader->error, MF_INVALID, MF_NOWHERE,
                       "a feed must be a tensor, and be named once");
    MF_TRY(preview(work, input.from, input.result + 1, &copy));
    const mf_type *type = mf_result_type(copy, input.result);
    bool old = strtol(mf_proto_text(mf_proto_field(graph, "versions"), "producer"), NULL, 10) < 22;
    feed(work, input,
         old && type->rank == 0 && !mf_is_handle(type)
             ? mf_unranked_type(&copy->module->arena, type)
             : type);
    return MF_OK;
}

static mf_status read_main(body *work, const mf_proto *graph, mf_graph_ends ends) {
    mf_arena *arena = &work->reader->module->arena;
    edges feeds = {0}, fetches = {0};
    MF_TRY(read_nodes(work, graph));
    if (!ends.fetches)
        MF_TRY(list_default_fetches(work, &fetches));
    MF_TRY(resolve_list(work, ends.fetches, &fetches));
    if (!ends.feeds)
        list_default_feeds(work, fetches, &feeds);
    MF_TRY(resolve_list(work, ends.feeds, &feeds));
    MF_EACH (i, feeds)
        MF_TRY(feed_tensor(work, feeds.items[i], graph));
    mf_attr names = {.kind = MF_ATTR_DICTIONARY, .fields = {0}};
    mf_put_attr(arena, &names.fields, "inputs", names_of(work, feeds));
    mf_put_attr(arena, &names.fields, "outputs", names_of(work, fetches));
    mf_set_attr(work->function, "tf.entry_function", mf_keep_attr(arena, names));
    return build_body(work, fetches, (mf_types){0});
}

static mf_status read_graph(mf_graph_reader *reader, mf_arena *scratch, const mf_proto *graph,
                            mf_graph_ends ends) {
    MF_ARRAY(const mf_proto *) definitions = {0};
    for (const mf_proto *field = graph->first; field; field = field->next)
        if (!mf_has_word("node library versions version debug_info", field->name))
            return mf_fail(reader->error, MF_INVALID, field->location,
                           "a GraphDef has no field '%s'", field->name);
    MF_EACH_FIELD(library, graph, "library") {
        MF_EACH_FIELD(definition, library, "function") {
            const mf_proto *signature = mf_proto_field(definition, "signature");
            void **slot = mf_map_slot(scratch, &reader->library,
                                      mf_span_of(mf_proto_text(signature, "name")));
            if (!*slot && *mf_proto_text(signature, "name"))
                mf_push_in(scratch, &definitions, definition);
            *slot = *slot || !*mf_proto_text(signature, "name") ? *slot : (void *)signature;
        }
    }
    mf_status status = MF_OK;
    for (int i = -1; i < definitions.count && status == MF_OK; i++) {
        const char *name =
            i >= 0 ? mf_proto_text(mf_proto_field(definitions.items[i], "signature"), "name")
            : mf_map_get(&reader->library, mf_span_of("main")) ? "main graph"
                                                               : "main";
        body work = {reader, .function = mf_function_new(reader->module, name, i < 0),
                     .in_library = i >= 0};
        status = i < 0 ? read_main(&work, graph, ends) : read_function(&work, definitions.items[i]);
        mf_arena_free(&work.arena);
    }
    MF_TRY(status);
    MF_TRY(mf_verify_as_read(reader->module, reader->error));
    mf_tf_lift_graphs(reader->module);
    mf_sweep_ops(reader->module->root, false);
    return MF_OK;
}

mf_status mf_read_graphdef(const mf_registry *registry, mf_span text, mf_graph_ends ends,
                           const mf_limits *limits, mf_module **module, mf_error *error) {
    mf_graph_reader reader = { *module = mf_module_new(registry), limits, error};
    mf_arena scratch = {0};
    const mf_proto *graph;
    mf_status status = mf_parse_proto(text, limits, &scratch, &graph, error);
    if (status == MF_OK && !mf_trim(text).length)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "the GraphDef is empty");
    if (status == MF_OK)
        status = read_graph(&reader, &scratch, graph, ends);
    mf_arena_free(&scratch);
    if (status != MF_OK) {
        mf_module_free(*module);
        *module = NULL;
    }
    return status;
}

static bool begins_graph(mf_span word) {
    return mf_span_is(word, "node") || mf_span_is(word, "library") || mf_span_is(word, "versions");
}

mf_status mf_convert_graphdef(const mf_reading *reading, const mf_source *source, mf_case *header,
                              mf_buffer *out, mf_error *error) {
    mf_graph_ends ends = reading->ends;
    ends.feeds = ends.feeds ? ends.feeds : mf_find_note(header, "feed");
    ends.fetches = ends.fetches ? ends.fetches : mf_find_note(header, "fetch");
    mf_module *module;
    MF_TRY(
        mf_read_graphdef(reading->registry, source->text, ends, reading->limits, &module, error));
    mf_print_module(out, module, (mf_print_options){0});
    mf_module_free(module);
    mf_set_note(header, "feed", NULL);
    mf_set_note(header, "fetch", NULL);
    return MF_OK;
}

static mf_status write_graph(const mf_module *module, mf_writing writing, mf_buffer *out,
                             mf_error *error) {
    mf_op *entry;
    size_t start = out->length;
    MF_TRY(mf_find_entry(module, writing.entry, &entry, error));
    mf_status status = mf_append_graphdef(out, entry, (mf_graphdef_options){0}, error);
    out->length = status == MF_OK ? out->length : start;
    return status;
}

const mf_file_format mf_graphdef_format = {".pbtxt",
                                           "#",
                                           .has_ends = true,
                                           .recognises = begins_graph,
                                           .read = mf_convert_graphdef,
                                           .write = write_graph};
