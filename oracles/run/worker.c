#include "oracles/run/worker.h"

#include "base/activity.h"
#include "base/crash.h"
#include "base/interrupt.h"
#include "text/printer.h"

#include <signal.h>
#include <sys/wait.h>

#include <ctype.h>

/* Engines leak, so a worker is replaced after this many requests. */
enum { MOST_REQUESTS = 4000, STARTUP_SECONDS = 120, LONGEST_HEADER = 1 << 26, LONGEST_QUOTE = 200 };

static void consume(mf_buffer *received, size_t count) {
    memmove(received->bytes, received->bytes + count, received->length - count + 1);
    received->length -= count;
}

/* Gives MF_INVALID for what is not the protocol. */
static mf_status read_header(mf_process *process, double deadline, json_t **header) {
    const char *end;
    while (!(end = memchr(mf_buffer_text(&process->received), '\n', process->received.length))) {
        if (process->received.length > LONGEST_HEADER)
            return MF_INVALID;
        MF_TRY(mf_process_receive(process, deadline));
    }
    size_t length = (size_t)(end - process->received.bytes);
    *header = json_loadb(process->received.bytes, length, JSON_ALLOW_NUL, NULL);
    if (!json_is_object(*header))
        return MF_INVALID;
    consume(&process->received, length + 1);
    return MF_OK;
}

/* Says what became of the worker, or of its child. */
static void explain_loss(const mf_worker *worker, mf_status status, double timeout,
                         mf_error *error) {
    mf_buffer text = {0};
    const char *unread = mf_buffer_text(&worker->process.received);
    if (status == MF_INTERRUPTED) {
        mf_append(&text, "misfold was told to stop");
    } else if (status == MF_TIMED_OUT) {
        mf_append(&text, "the worker ");
        mf_describe_overrun(&worker->process, timeout, &text);
    } else if (status == MF_INVALID) {
        mf_append(&text, "the worker's answer broke the protocol");
        int printable = 0;
        while (printable < LONGEST_QUOTE && isprint((unsigned char)unread[printable]))
            printable++;
        if (printable && unread[printable] == '\n')
            mf_appendf(&text, " with the line '%.*s' on standard output", printable, unread);
    } else {
        mf_append(&text, "the worker ended with ");
        mf_describe_ending(&worker->process, &text);
        size_t ending = text.length;
        const char *log = mf_buffer_text(&worker->process.log);
        mf_append_stack(&text, log);
        /* The last line of a stack trace says nothing, nor does the one before a sudden death. */
        int ended = worker->process.wait_status;
        bool sudden = text.length > ending || (WIFSIGNALED(ended) && WTERMSIG(ended) != SIGABRT);
        mf_span words = sudden ? mf_find_assertion(log) : mf_last_words(&worker->process);
        /* Nor does a line of an engine's ordinary log. */
        words.length = words.length && mf_starts_with(words.start, "INFO: ") ? 0 : words.length;
        mf_appendf(&text, "%s%.*s", words.length ? ": " : "", MF_SPAN_ARGS(words));
    }
    mf_fail(error, status == MF_INVALID ? MF_DIED : status, MF_NOWHERE, "%s", text.bytes);
    mf_buffer_free(&text);
}

mf_status mf_worker_start(mf_worker *worker, mf_error *error) {
    MF_TRY(mf_process_start(&worker->process, &worker->command, error));
    worker->served = 0;
    worker->forks = false;
    json_t *greeting = NULL;
    int protocol = 0;
    const char *engine;
    mf_status status = read_header(&worker->process, mf_now() + STARTUP_SECONDS, &greeting);
    if (status == MF_OK &&
        (json_unpack(greeting, "{si ss}", "protocol", &protocol, "engine", &engine) != 0 ||
         protocol != MF_WORKER_PROTOCOL)) {
        mf_worker_stop(worker);
        status = mf_fail(error, MF_DIED, MF_NOWHERE,
                         "the worker must greet with {\"protocol\": %d, \"engine\": \"NAME\"}",
                         MF_WORKER_PROTOCOL);
    } else if (status == MF_OK) {
        free(worker->engine);
        worker->engine = mf_strdup(engine);
        worker->forks = json_is_true(json_object_get(greeting, "forks"));
    } else {
        mf_worker_stop(worker);
        explain_loss(worker, status, STARTUP_SECONDS, error);
    }
    json_decref(greeting);
    return status == MF_OK ? MF_OK : error->status;
}

void mf_worker_stop(mf_worker *worker) {
    if (worker->forks && worker->process.output >= 0)
        mf_process_dismiss(&worker->process);
    mf_process_stop(&worker->process);
}

void mf_worker_free(mf_worker *worker) {
    mf_worker_stop(worker);
    mf_process_free(&worker->process);
    free(worker->engine);
    worker->engine = NULL;
}

/* {"type": "f32", "shape": [2, 3]}. */
static json_t *describe_tensor(const mf_tensor *tensor) {
    mf_buffer type = {0};
    json_t *shape = json_array();
    mf_append_element(&type, tensor->element);
    MF_EACH (d, tensor->shape)
        json_array_append_new(shape, json_integer(tensor->shape.at[d]));
    json_t *description = json_pack("{ss so}", "type", type.bytes, "shape", shape);
    mf_buffer_free(&type);
    return description;
}

/* Takes over the reference. Each string becomes its length, in 8 bytes, and then its own bytes. */
static mf_tensor *as_sent(mf_tensor *tensor) {
    if (!mf_is_string(tensor->element))
        return tensor;
    mf_buffer data = {0};
    for (int64_t i = 0; i < tensor->count; i++) {
        mf_span text = mf_get_string(tensor, i);
        mf_append_bytes(&data, &(uint64_t){text.length}, sizeof(uint64_t));
        mf_append_bytes(&data, text.start, text.length);
    }
    mf_tensor *bytes = mf_tensor_unset(MF_UINT(8), MF_DIMS((int64_t)data.length));
    memcpy(bytes->data, mf_buffer_text(&data), data.length);
    mf_buffer_free(&data);
    mf_release(tensor);
    return bytes;
}

/* Small tensors are gathered, to save on writes. Weights go from where they lie. */
static mf_status send_payload(mf_process *process, mf_buffer *pending, const mf_tensors *leaves,
                              double deadline) {
    enum { LARGEST_GATHERED = 1 << 16 };
    MF_EACH (i, *leaves) {
        mf_span data = {leaves->items[i]->data, mf_data_size(leaves->items[i])};
        if (data.length <= LARGEST_GATHERED) {
            mf_append_bytes(pending, data.start, data.length);
            continue;
        }
        MF_TRY(mf_process_send(process, mf_buffer_span(pending), deadline));
        pending->length = 0;
        MF_TRY(mf_process_send(process, data, deadline));
    }
    return mf_process_send(process, mf_buffer_span(pending), deadline);
}

static mf_status send_request(mf_process *process, const mf_request *request, double deadline) {
    mf_buffer text = {0};
    if (request->module)
        mf_print_module(&text, request->module, (mf_print_options){0});
    else if (request->text)
        mf_append(&text, request->text);
    else
        mf_append_bytes(&text, request->binary.start, request->binary.length);
    json_t *sets = json_array(),
           *header = json_pack("{ss sO sI so}", "action", request->action, "options",
                               request->options, "text", (json_int_t)text.length, "inputs", sets);
    mf_tensors leaves = {0};
    size_t data_size = 0;
    for (int set = 0; request->inputs && set < request->inputs->count; set++) {
        int first = leaves.count;
        json_t *descriptions = json_array();
        MF_EACH (i, request->inputs->items[set])
            mf_flatten(request->inputs->items[set].items[i], &leaves);
        for (int i = first; i < leaves.count; i++) {
            json_array_append_new(descriptions, describe_tensor(leaves.items[i]));
            leaves.items[i] = as_sent(leaves.items[i]);
            data_size += mf_data_size(leaves.items[i]);
        }
        json_array_append_new(sets, descriptions);
    }
    json_object_set_new(header, "data", json_integer((json_int_t)data_size));
    if (request->binary.start)
        json_object_set_new(header, "binary", json_true());
    char *line = json_dumps(header, JSON_COMPACT);
    size_t length = strlen(line);
    line[length] = '\n';
    mf_status status = mf_process_send(process, (mf_span){line, length + 1}, deadline);
    if (status == MF_OK)
        status = send_payload(process, &text, &leaves, deadline);
    free(line);
    json_decref(header);
    mf_tensors_free(&leaves);
    mf_buffer_free(&text);
    return status;
}

/* Waits for `size` more bytes after `*offset`, and steps over them. */
static mf_status await_bytes(mf_process *process, double deadline, int64_t size, size_t *offset,
                             const char **bytes) {
    if (size < 0)
        return MF_INVALID;
    while (process->received.length - *offset < (size_t)size)
        MF_TRY(mf_process_receive(process, deadline));
    *bytes = mf_buffer_text(&process->received) + *offset;
    *offset += (size_t)size;
    return MF_OK;
}

static mf_status read_strings(mf_process *process, double deadline, size_t *offset,
                              mf_tensor *strings) {
    for (int64_t i = 0, length; i < strings->count; i++) {
        const char *bytes;
        MF_TRY(await_bytes(process, deadline, sizeof length, offset, &bytes));
        memcpy(&length, bytes, sizeof length);
        MF_TRY(await_bytes(process, deadline, length, offset, &bytes));
        mf_set(strings, i, mf_string_value((mf_span){bytes, (size_t)length}));
    }
    return MF_OK;
}

static mf_status read_tensor(mf_process *process, double deadline, json_t *description,
                             size_t *offset, mf_tensors *results) {
    const char *type, *bytes;
    json_t *sizes, *size;
    mf_element element;
    mf_dims shape = {0};
    size_t d;
    if (json_unpack(description, "{ss so}", "type", &type, "shape", &sizes) != 0 ||
        !mf_element_named(mf_span_of(type), &element) || json_array_size(sizes) > MF_MAX_RANK)
        return MF_INVALID;
    json_array_foreach (sizes, d, size) {
        if (!json_is_integer(size) || json_integer_value(size) < 0)
            return MF_INVALID;
        mf_dims_push(&shape, json_integer_value(size));
    }
    size_t start = *offset;
    MF_TRY(await_bytes(process, deadline,
                       mf_size_multiply(mf_dims_product(shape), (int64_t)mf_element_size(element)),
                       offset, &bytes));
    mf_tensor *tensor = mf_tensor_new(element, shape);
    mf_push(results, tensor);
    if (mf_is_string(element)) {
        *offset = start;
        return read_strings(process, deadline, offset, tensor);
    }
    memcpy(tensor->data, bytes, mf_data_size(tensor));
    return MF_OK;
}

static mf_status read_answer(mf_process *process, const mf_request *request, json_t *header,
                             double deadline, mf_outcome *outcome, mf_buffer *text) {
    json_t *message = json_object_get(header, "error"), *sets = json_object_get(header, "results"),
           *set, *description;
    if (json_is_string(message)) {
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", json_string_value(message));
        return MF_OK;
    }
    size_t offset = 0, i, j;
    const char *bytes;
    MF_TRY(await_bytes(process, deadline, json_integer_value(json_object_get(header, "text")),
                       &offset, &bytes));
    if (text)
        mf_append_bytes(text, bytes, offset);
    if (json_array_size(sets) != (size_t)(request->inputs ? request->inputs->count : 0))
        return MF_INVALID;
    json_array_foreach (sets, i, set) {
        mf_push(&outcome->results, (mf_tensors){0});
        json_array_foreach (set, j, description)
            MF_TRY(
                read_tensor(process, deadline, description, &offset, &outcome->results.items[i]));
    }
    json_array_foreach (json_object_get(header, "fired"), i, description)
        if (json_is_string(description))
            mf_push(&outcome->fired, mf_strdup(json_string_value(description)));
    consume(&process->received, offset);
    return MF_OK;
}

void mf_worker_renew(mf_worker *worker) {
    double deadline = mf_now() + STARTUP_SECONDS;
    json_t *header = NULL;
    worker->served = 0;
    if (!worker->forks || !worker->process.id ||
        mf_process_send(&worker->process, mf_span_of("{\"action\": \"renew\"}\n"), deadline) !=
            MF_OK ||
        read_header(&worker->process, deadline, &header) != MF_OK ||
        json_integer_value(json_object_get(header, "ended")))
        mf_worker_stop(worker);
    json_decref(header);
}

mf_status mf_worker_ask(mf_worker *worker, const mf_request *request, double timeout,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error) {
    if (worker->served++ == MOST_REQUESTS)
        mf_worker_renew(worker);
    /* Once more if need be: whatever kills a worker may kill one that is just starting. */
    if (!worker->process.id && mf_worker_start(worker, error) != MF_OK)
        MF_TRY(mf_interrupted() ? error->status : mf_worker_start(worker, error));
    mf_process *process = &worker->process;
    process->log.length = 0;
    double deadline = mf_now() + timeout;
    json_t *header = NULL;
    mf_set_activity((mf_activity){"waiting for", worker->engine});
    mf_status status = send_request(process, request, deadline);
    if (status == MF_OK)
        status = read_header(process, deadline, &header);
    const json_t *ended =
        status == MF_OK && worker->forks ? json_object_get(header, "ended") : NULL;
    if (ended) {
        mf_process_read_log(process);
        process->wait_status = (int)json_integer_value(ended);
        status = MF_DIED;
    } else if (status == MF_OK) {
        status = read_answer(process, request, header, deadline, outcome, text);
    }
    mf_end_activity();
    if (status != MF_OK && !ended)
        mf_worker_stop(worker);
    json_decref(header);
    if (status != MF_OK) {
        explain_loss(worker, status, timeout, error);
        mf_outcome_free(outcome);
        mf_outcome_fail(outcome, status == MF_TIMED_OUT ? MF_VERDICT_TIMEOUT : MF_VERDICT_CRASH,
                        "%s", error->message);
        outcome->signal = status == MF_DIED ? mf_fatal_signal(process) : 0;
    }
    return status == MF_INTERRUPTED ? status : MF_OK;
}
