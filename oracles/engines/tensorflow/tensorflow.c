#include "oracles/engines/tensorflow/tensorflow.h"

#include "dialect/all.h"
#include "dialect/tf/control.h"
#include "format/graphdef_attr.h"
#include "oracles/run/repro_script.h"
#include "oracles/run/user_script.h"

extern const char mf_tensorflow_worker_py[], mf_tensorflow_source_py[];

typedef struct {
    mf_python_state python;
    mf_map kernels; /* the lines of the worker's list */
} tensorflow_state;

mf_status mf_tensorflow_open(mf_target *target, const char *device, mf_error *error) {
    bool plain = target->argument && mf_streq(target->argument, MF_NO_ONEDNN);
    return mf_tensorflow_open_with(
        target, plain ? &mf_plain_tensorflow_engine : &mf_tensorflow_engine, device, error);
}

mf_status mf_tensorflow_open_with(mf_target *target, const mf_engine *engine, const char *device,
                                  mf_error *error) {
    mf_python_library tensorflow = {engine, "TensorFlow",
                                    MF_WORDS("tensorflow_worker", mf_tensorflow_worker_py,
                                             "tensorflow_source", mf_tensorflow_source_py,
                                             "tensorflow_engine", mf_tensorflow_engine_py)};
    MF_TRY(mf_python_open(target, &tensorflow, sizeof(tensorflow_state), error));
    tensorflow_state *state = target->state;
    mf_buffer names = {0}, lines = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    MF_EACH (i, target->registry->kinds)
        if (target->registry->kinds.items[i]->dialect == &mf_tf_dialect)
            mf_appendf(&names, "%s ", target->registry->kinds.items[i]->def->name);
    mf_request request = {"list-kernels", json_pack("{ss}", "device", device), .text = names.bytes};
    mf_status status = mf_worker_ask(&state->python.worker, &request, fmax(target->timeout, 120),
                                     &outcome, &lines, error);
    if (status == MF_OK && outcome.message)
        status = mf_engine_missing(tensorflow.engine, outcome.message, error);
    for (mf_span rest =
             mf_span_of(mf_arena_text(&state->python.arena, mf_buffer_text(&lines), lines.length));
         rest.length;)
        *mf_map_slot(&state->python.arena, &state->kernels, mf_split(&rest, '\n')) = state;
    json_decref(request.options);
    mf_outcome_free(&outcome);
    mf_buffer_free(&names);
    mf_buffer_free(&lines);
    return status;
}

static bool has_kernels_for(const tensorflow_state *state, const mf_op *op, const char *signature,
                            mf_side side) {
    int count = side == MF_INPUT_PORTS ? op->operands.count : op->results.count;
    mf_ports ports = mf_ports_in(op, signature, side, count);
    mf_buffer line = {0};
    bool has = true;
    for (int i = 0; i < count && has; i++) {
        const mf_port *port = mf_port_at(&ports, i);
        const mf_type *type =
            side == MF_INPUT_PORTS ? mf_operand_type(op, i) : mf_result_type(op, i);
        mf_element fixed;
        if (!port || port->fixed) {
            has = port &&
                  (!mf_element_named(port->type, &fixed) || mf_same_element(fixed, type->element));
            continue;
        }
        line.length = 0;
        mf_appendf(&line, "%s %.*s ", op->def->name, MF_SPAN_ARGS(port->type));
        mf_append_dtype(&line, type);
        has = mf_map_get(&state->kernels, mf_buffer_span(&line)) != NULL;
    }
    mf_buffer_free(&line);
    return has;
}

static bool is_one_of(const mf_op *op, const char *const *prefixes) {
    while (*prefixes && !mf_starts_with(op->def->name, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

/* What the CPU's kernels refuse only when they run. */
static bool is_refused_later(const mf_op *op) {
    mf_dims strides = mf_dims_of(op, "strides");
    mf_element element = op->operands.count ? mf_operand_type(op, 0)->element : MF_F32;
    if ((is_one_of(op, MF_WORDS("Tile")) && mf_is_unsigned(element) && element.bits > 8) ||
        (is_one_of(op, MF_WORDS("Where")) && element.format == MF_FORMAT_F16))
        return true;
    if (is_one_of(op, MF_WORDS("Conv2DBackprop", "Conv3D")) &&
        mf_dims_product(mf_dims_of(op, "dilations")) > 1)
        return true;
    return is_one_of(op, MF_WORDS("Depthwise")) && strides.at[1] != strides.at[2];
}

bool mf_tensorflow_accepts(const mf_target *target, const mf_op *op) {
    const tensorflow_state *state = target->state;
    /* A GraphDef has no place for the other ops with regions. */
    if (!op->def->signature || mf_tf_control_of(op))
        return op->def->signature || target->def->gives == MF_MODULES || !op->regions.count ||
               op->def->flow.kind == MF_FLOW_ONCE;
    return !is_refused_later(op) && mf_map_get(&state->kernels, mf_span_of(op->def->name)) &&
           has_kernels_for(state, op, op->def->signature, MF_INPUT_PORTS) &&
           has_kernels_for(state, op, op->def->signature, MF_OUTPUT_PORTS);
}

mf_status mf_tensorflow_ask(mf_target *target, mf_graph_query query, const mf_case *test,
                            mf_outcome *outcome, mf_buffer *text, mf_error *error) {
    mf_buffer graph = {0};
    mf_status status = MF_OK;
    query.graph.numbered = true;
    if (mf_append_graphdef(&graph, test->entry, query.graph, error) == MF_OK) {
        mf_request request = {query.action, json_incref(query.options), NULL,
                              text ? NULL : &test->inputs, graph.bytes};
        status = mf_python_ask(target, &request, outcome, text, error);
    } else {
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", error->message);
    }
    json_decref(query.options);
    mf_buffer_free(&graph);
    return status;
}

const char *mf_tensorflow_reproduce(const mf_target *target, mf_graph_query query,
                                    const mf_evidence *evidence, mf_buffer *script) {
    mf_buffer graph = {0};
    query.graph.numbered = true;
    mf_append_graphdef(&graph, evidence->test->entry, query.graph, &(mf_error){0});
    const char *name = mf_write_repro(target, evidence,
                                      (mf_repro){mf_tensorflow_engine_py, query.function,
                                                 query.options, .text = mf_buffer_text(&graph)},
                                      script);
    mf_buffer_free(&graph);
    return name;
}

const char *mf_tensorflow_restate(mf_target *target, const char *run, const mf_evidence *evidence,
                                  mf_buffer *script) {
    mf_buffer program = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_tensorflow_ask(target, (mf_graph_query){"source", .options = json_object()}, evidence->test,
                      &outcome, &program, &(mf_error){0});
    mf_user_script parts = {"repro_tf.py", program.bytes, run, .same_value = true};
    const char *name =
        program.length ? mf_confirm_user_script(target, evidence, parts, script) : NULL;
    mf_outcome_free(&outcome);
    mf_buffer_free(&program);
    return name;
}

const char *mf_tensorflow_translate(mf_target *target, const mf_evidence *evidence,
                                    mf_buffer *text) {
    return mf_append_graphdef(text, evidence->test->entry, (mf_graphdef_options){0},
                              &(mf_error){0}) == MF_OK
               ? "graph.pbtxt"
               : NULL;
}
