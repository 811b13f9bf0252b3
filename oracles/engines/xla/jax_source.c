/* A StableHLO case as a function of jax.lax. */
#include "oracles/engines/xla/jax_source.h"

#include "oracles/engines/xla/options.h"
#include "oracles/run/user_script.h"

/* In a form:
 *
 *     $0                 an operand              $S, $T   the result's shape and dtype
 *     $*, $<, $>         all operands, or a half of them: one as it is, several as a tuple
 *     $L, $1L            the operands from the first, or the second, as a list
 *     $a, $b             a region, as a function       $B   all regions, as a list
 *     $o                 what a scatter's region does
 *     $I, $J             the indices of a gather or a scatter, and their batching dimensions
 *     {name|default}     an attribute, or `name.field` of one; an absent list is ()
 *
 * A region's arguments come in `groups`, each as $* has them; with 0 they are separate. */
typedef struct {
    const char *op, *form;
    int groups;
} row;

#define ONES "(1,) * ($0.ndim - 2)"
#define SCATTER_DIMS                                                                               \
    "lax.ScatterDimensionNumbers({scatter_dimension_numbers.update_window_dims}, "                 \
    "{scatter_dimension_numbers.inserted_window_dims}, "                                           \
    "{scatter_dimension_numbers.scatter_dims_to_operand_dims}, "                                   \
    "{scatter_dimension_numbers.input_batching_dims}, $J)"
#define SCATTER_HINTS                                                                              \
    "indices_are_sorted={indices_are_sorted|False}, "                                              \
    "unique_indices={unique_indices|False}"
#define POOLING_GRADIENT(monoid)                                                                   \
    "jax.vjp(lambda x: lax.reduce_window(x, " monoid ", {window_dimensions}, "                     \
    "{window_strides|(1,) * $0.ndim}, {padding|\"VALID\"}), "                                      \
    "$0.astype(\"float32\"))[1]($1.astype(\"float32\"))[0].astype($T)"

static const row rows[] = {
    {"batch_norm_inference",
     "(lambda b: ($0 - b($3)) / lax.sqrt(b($4) + {epsilon}) * b($1) + b($2))"
     "(lambda v: lax.broadcast_in_dim(v, $S, [{feature_index}]))"},
    {"bitcast_convert", "lax.bitcast_convert_type($0, $T)"},
    {"broadcast", "lax.broadcast($0, {broadcast_sizes})"},
    {"broadcast_in_dim", "lax.broadcast_in_dim($0, $S, {broadcast_dimensions})"},
    {"broadcast_add", "jax.numpy.add($0, $1)"},
    {"broadcast_subtract", "jax.numpy.subtract($0, $1)"},
    {"case", "lax.switch($0, $B)"},
    {"cholesky", "lax.linalg.cholesky($0, symmetrize_input=False)"},
    {"compare", "lax.{comparison_direction}($0, $1)"},
    /* In total order, by direction. */
    {"EQ", "lax.eq_to_p.bind($0, $1)"},
    {"NE", "~lax.eq_to_p.bind($0, $1)"},
    {"GE", "lax.le_to_p.bind($1, $0)"},
    {"GT", "lax.lt_to_p.bind($1, $0)"},
    {"LE", "lax.le_to_p.bind($0, $1)"},
    {"LT", "lax.lt_to_p.bind($0, $1)"},
    {"concatenate", "lax.concatenate($L, {dimension})"},
    {"constant_like", "np.full($S, {value}, $T)"},
    {"convert", "lax.convert_element_type($0, $T)"},
    {"convolution",
     "lax.conv_general_dilated($0, $1, {window_strides|" ONES "}, {padding|\"VALID\"}, "
     "{lhs_dilation|None}, {rhs_dilation|None}, lax.ConvDimensionNumbers("
     "({dimension_numbers.input_batch_dimension}, {dimension_numbers.input_feature_dimension}, "
     "*{dimension_numbers.input_spatial_dimensions}), "
     "({dimension_numbers.kernel_output_feature_dimension}, "
     "{dimension_numbers.kernel_input_feature_dimension}, "
     "*{dimension_numbers.kernel_spatial_dimensions}), "
     "({dimension_numbers.output_batch_dimension}, {dimension_numbers.output_feature_dimension}, "
     "*{dimension_numbers.output_spatial_dimensions})), {feature_group_count}, "
     "{batch_group_count}, preferred_element_type=$T)"},
    {"dot", "lax.dot($0, $1, preferred_element_type=$T)"},
    {"dot_general",
     "lax.dot_general($0, $1, (({dot_dimension_numbers.lhs_contracting_dimensions}, "
     "{dot_dimension_numbers.rhs_contracting_dimensions}), "
     "({dot_dimension_numbers.lhs_batching_dimensions}, "
     "{dot_dimension_numbers.rhs_batching_dimensions})), preferred_element_type=$T)"},
    {"dynamic_slice", "lax.dynamic_slice($0, $1L, {slice_sizes}, allow_negative_indices=False)"},
    {"dynamic_update_slice", "lax.dynamic_update_slice($0, $1, $2L, allow_negative_indices=False)"},
    {"fft", "lax.fft($0, \"{fft_type}\".upper(), {fft_length})"},
    {"gather", "lax.gather($0, $I, lax.GatherDimensionNumbers({dimension_numbers.offset_dims}, "
               "{dimension_numbers.collapsed_slice_dims}, {dimension_numbers.start_index_map}, "
               "{dimension_numbers.operand_batching_dims}, $J), {slice_sizes}, mode=\"clip\")"},
    {"get_dimension_size", "np.int32($0.shape[{dimension}])"},
    {"get_tuple_element", "$0[{index}]"},
    {"if", "lax.cond($0, $a, $b)"},
    {"iota", "lax.broadcasted_iota($T, $S, {iota_dimension})"},
    {"is_inf", "jax.numpy.isinf($0)"},
    {"is_neg_inf", "jax.numpy.isneginf($0)"},
    {"is_pos_inf", "jax.numpy.isposinf($0)"},
    {"map", "jax.numpy.vectorize($a)(*$L)"},
    {"optimization_barrier", "lax.optimization_barrier($*)"},
    {"pad",
     "lax.pad($0, $1, list(zip({edge_padding_low}, {edge_padding_high}, {interior_padding})))"},
    {"reduce", "lax.reduce($<, $>, $a, {dimensions})", 2},
    {"reduce_precision", "lax.reduce_precision($0, {exponent_bits}, {mantissa_bits})"},
    {"reduce_window",
     "lax.reduce_window($<, $>, $a, {window_dimensions}, {window_strides|(1,) * $0.ndim}, "
     "{padding|\"VALID\"}, {base_dilations|None}, {window_dilations|None})",
     2},
    {"reshape", "lax.reshape($0, $S)"},
    {"reverse", "lax.rev($0, {dimensions})"},
    {"round_nearest_even", "lax.round($0, lax.RoundingMethod.TO_NEAREST_EVEN)"},
    {"scatter", "lax.scatter$o($0, $I, $2, " SCATTER_DIMS ", " SCATTER_HINTS ", mode=\"drop\")"},
    {"scatter-apply", "lax.scatter_apply($0, $I, lambda x: $a(x, x), " SCATTER_DIMS
                      ", update_shape=$2.shape, " SCATTER_HINTS ", mode=\"drop\")"},
    {"select_and_scatter", POOLING_GRADIENT("-np.inf, lax.max")},
    {"select_and_scatter-less", POOLING_GRADIENT("np.inf, lax.min")},
    {"sort-greater",
     "lax.rev(lax.sort($*, {dimension|-1}, is_stable=False), [{dimension|-1} % $0.ndim])"},
    {"slice", "lax.slice($0, {start_indices}, {limit_indices}, {strides})"},
    {"sort", "lax.sort($*, {dimension|-1}, is_stable={is_stable|False})"},
    {"top_k", "lax.top_k($0, {k})"},
    {"transpose", "lax.transpose($0, {permutation})"},
    {"triangular_solve",
     "lax.linalg.triangular_solve($0, $1, left_side={left_side}, lower={lower}, "
     "transpose_a=\"{transpose_a}\" != \"no_transpose\", conjugate_a=\"{transpose_a}\" == "
     "\"adjoint\", unit_diagonal={unit_diagonal})"},
    {"tuple", "tuple($L)"},
    {"while", "lax.while_loop($a, $b, $*)", 1},
};

/* For what the functions above would rewrite, or cannot say. */
static const row primitive_rows[] = {
    {"scatter", "lax.scatter_p.bind($0, $I, $2, update_consts=(), out_sharding=None, "
                "update_jaxpr=jax.make_jaxpr($a)(*[np.zeros((), $T)] * 2).jaxpr, "
                "dimension_numbers=" SCATTER_DIMS ", " SCATTER_HINTS
                ", mode=lax.GatherScatterMode.FILL_OR_DROP)"},
    {"select_and_scatter",
     "lax.select_and_scatter_p.bind($0, $1, $2, select_jaxpr=jax.make_jaxpr($a)($2, $2).jaxpr, "
     "scatter_jaxpr=jax.make_jaxpr($b)($2, $2).jaxpr, select_consts=(), scatter_consts=(), "
     "window_dimensions={window_dimensions}, window_strides={window_strides|(1,) * $0.ndim}, "
     "padding=tuple(map(tuple, {padding|[(0, 0)] * $0.ndim})))"},
    {"sort", "lax.sort_p.bind($0, dimension={dimension|-1}, is_stable={is_stable|False}, "
             "num_keys=1)[0]"},
};

/* Ops that take only their operands, under another name or their own. */
static const char *const renamed[][2] = {
    {"and", "bitwise_and"},    {"cosine", "cos"},      {"count_leading_zeros", "clz"},
    {"divide", "div"},         {"exponential", "exp"}, {"exponential_minus_one", "expm1"},
    {"log_plus_one", "log1p"}, {"maximum", "max"},     {"minimum", "min"},
    {"multiply", "mul"},       {"negate", "neg"},      {"next_after", "nextafter"},
    {"not", "bitwise_not"},    {"or", "bitwise_or"},   {"popcnt", "population_count"},
    {"power", "pow"},          {"remainder", "rem"},   {"round_nearest_afz", "round"},
    {"sine", "sin"},           {"subtract", "sub"},    {"xor", "bitwise_xor"}};
static const char same_name[] =
    "abs acos acosh add asin asinh atan atan2 atanh bessel_i1e cbrt ceil clamp complex conj cosh "
    "digamma erf erf_inv erfc exp2 floor fma imag is_finite lgamma log log2 logistic mulhi "
    "polygamma real rsqrt select shift_left shift_right_arithmetic shift_right_logical sign sinh "
    "sqrt square tan tanh zeta";

typedef struct {
    mf_buffer *out;
    int *numbers; /* of the values, by id */
    int values, functions, depth;
    bool primitives, failed;
} writer;

static const char *plain_name(const mf_op *op) {
    for (int i = 0; i < MF_COUNT(renamed); i++)
        if (mf_streq(op->def->name, renamed[i][0]))
            return renamed[i][1];
    return mf_has_word(same_name, op->def->name) ? op->def->name : NULL;
}

/* The op, if all that a block does is to apply it to its two arguments. */
static const mf_op *sole_op(const mf_block *block) {
    const mf_op *op = block->first;
    return op->next == block->last && op->kind && block->arguments.count == 2 &&
                   op->operands.count == 2 && block->last->operands.count == 1 &&
                   mf_operand_value(block->last, 0)->op == op &&
                   mf_operand_value(op, 0) == block->arguments.items[0] &&
                   mf_operand_value(op, 1) == block->arguments.items[1]
               ? op
               : NULL;
}

static void append_names(writer *w, mf_buffer *out, mf_values values, int first, int end) {
    for (int i = first; i < end; i++) {
        int *number = &w->numbers[values.items[i]->id];
        *number = *number ? *number : ++w->values;
        mf_appendf(out, "%sx%d", i > first ? ", " : "", *number - 1);
    }
}

static void append_group(writer *w, mf_buffer *out, mf_values values, int first, int end) {
    mf_append(out, end - first == 1 ? "" : "(");
    append_names(w, out, values, first, end);
    mf_append(out, end - first == 1 ? "" : ")");
}

static void begin_line(const writer *w) {
    mf_appendf(w->out, "%*s", 4 * w->depth, "");
}

static void append_op(writer *w, const mf_op *op);

/* JAX would drop what a loop carries to no use, which may be what the bug needs. */
static void append_spare_results(writer *w, const mf_block *block) {
    MF_EACH_OP (op, block) {
        for (int i = 0; op->def->flow.kind == MF_FLOW_LOOP && i < op->results.count; i++) {
            if (mf_result(op, i)->uses)
                continue;
            mf_append(w->out, ", ");
            append_names(w, w->out, op->results, i, i + 1);
        }
    }
}

/* The entry gives a list, however many results it has. */
static void append_function(writer *w, const char *name, const mf_region *region, int groups,
                            bool entry) {
    enum { DEEPEST = 12 };
    w->failed |= region->blocks.count != 1 || w->depth > DEEPEST;
    if (w->failed)
        return;
    const mf_block *block = region->blocks.items[0];
    int size = groups ? block->arguments.count / groups : 1;
    begin_line(w);
    mf_appendf(w->out, "def %s(", name);
    if (size == 1)
        append_names(w, w->out, block->arguments, 0, block->arguments.count);
    mf_appendf(w->out, "%s):\n", size == 1 ? "" : groups == 1 ? "a" : "a, b");
    w->depth++;
    for (int i = 0; size > 1 && i < groups; i++) {
        begin_line(w);
        append_names(w, w->out, block->arguments, i * size, (i + 1) * size);
        mf_appendf(w->out, " = %c\n", 'a' + i);
    }
    for (const mf_op *op = block->first; op != block->last; op = op->next)
        append_op(w, op);
    begin_line(w);
    mf_append(w->out, entry ? "return [" : "return ");
    append_names(w, w->out, mf_operand_values(block->last, 0), 0, block->last->operands.count);
    if (entry)
        append_spare_results(w, block);
    mf_append(w->out, entry ? "]\n" : "\n");
    w->depth--;
}

/* Defines it before the line in hand, which then gets its name. */
static void append_region(writer *w, mf_buffer *line, const mf_region *region, int groups) {
    const mf_op *sole = region->blocks.count == 1 ? sole_op(region->blocks.items[0]) : NULL;
    if (groups == 2 && sole && plain_name(sole)) {
        mf_appendf(line, "lax.%s", plain_name(sole));
        return;
    }
    char *name = mf_format("g%d", w->functions++);
    append_function(w, name, region, groups, false);
    mf_append(line, name);
    free(name);
}

static void append_scatter_kind(writer *w, mf_buffer *line, const mf_op *op) {
    const mf_block *body = mf_body(op, 0);
    const char *name =
        body->first->next == body->last && body->first->kind ? plain_name(body->first) : NULL;
    w->failed |= op->results.count != 1 || (!name && body->first != body->last);
    if (name)
        mf_appendf(line, "_%s", name);
}

static const mf_attr *indexing_of(const mf_op *op) {
    return mf_attr_of(op, op->regions.count ? "scatter_dimension_numbers" : "dimension_numbers");
}

static int64_t index_vector_dim(const mf_op *op) {
    const mf_attr *field = mf_field(indexing_of(op), "index_vector_dim");
    return field ? (int64_t)field->bits : 0;
}

/* JAX wants the vectors of indices along the last dimension. */
static void append_indices(writer *w, mf_buffer *line, const mf_op *op) {
    int64_t axis = index_vector_dim(op), rank = mf_operand_type(op, 1)->rank;
    mf_append(line, axis < rank - 1 ? "jax.numpy.moveaxis(" : "");
    append_names(w, line, mf_operand_values(op, 0), 1, 2);
    if (axis < rank - 1)
        mf_appendf(line, ", %lld, -1)", (long long)axis);
    mf_append(line, axis == rank ? "[..., None]" : "");
}

static void append_index_batching(mf_buffer *line, const mf_op *op) {
    mf_dims dims =
        mf_attr_dims(mf_field(indexing_of(op), op->regions.count ? "scatter_indices_batching_dims"
                                                                 : "start_indices_batching_dims"));
    MF_EACH (d, dims)
        dims.at[d] -= dims.at[d] > index_vector_dim(op);
    mf_append_python_tuple(line, dims);
}

static void append_attr(writer *w, mf_buffer *line, const mf_attr *attr) {
    mf_tensor *values = mf_attr_tensor(attr);
    mf_dims dims;
    if (attr->kind == MF_ATTR_ENUM)
        for (const char *at = attr->def->words[attr->bits]; *at; at++)
            mf_appendf(line, "%c", *at == '_' ? *at : *at | 0x20);
    else if (values && values->shape.count != 1)
        mf_append_python_values(line, values);
    else if (mf_read_dims(attr, &dims))
        mf_append_python_tuple(line, dims);
    else
        w->failed = true;
    mf_release(values);
}

static void expand(writer *w, mf_buffer *line, const mf_op *op, mf_span form, int groups);

static void expand_attr(writer *w, mf_buffer *line, const mf_op *op, mf_span text) {
    mf_span field = mf_split(&text, '|'), name = mf_split(&field, '.');
    char *outer = mf_format("%.*s", MF_SPAN_ARGS(name)),
         *inner = mf_format("%.*s", MF_SPAN_ARGS(field));
    const mf_attr *attr = *inner ? mf_field(mf_attr_of(op, outer), inner) : mf_attr_of(op, outer);
    if (attr)
        append_attr(w, line, attr);
    else
        expand(w, line, op, text.length ? text : mf_span_of("()"), 0);
    free(outer);
    free(inner);
}

static void expand_letter(writer *w, mf_buffer *line, const mf_op *op, char letter, int groups) {
    mf_values operands = mf_operand_values(op, 0);
    int half = operands.count / 2;
    switch (letter) {
    case '*': append_group(w, line, operands, 0, operands.count); break;
    case '<': append_group(w, line, operands, 0, half); break;
    case '>': append_group(w, line, operands, half, operands.count); break;
    case 'S': mf_append_python_tuple(line, mf_shape_of(mf_result_type(op, 0))); break;
    case 'T': mf_append_numpy_dtype(line, mf_result_type(op, 0)->element); break;
    case 'I': append_indices(w, line, op); break;
    case 'J': append_index_batching(line, op); break;
    case 'o': append_scatter_kind(w, line, op); break;
    case 'B':
        MF_EACH (i, op->regions) {
            mf_append(line, i ? ", " : "[");
            append_region(w, line, op->regions.items[i], groups);
        }
        mf_append(line, "]");
        break;
    default: append_region(w, line, op->regions.items[letter - 'a'], groups);
    }
}

static void expand(writer *w, mf_buffer *line, const mf_op *op, mf_span form, int groups) {
    for (const char *at = form.start; at < form.start + form.length; at++) {
        bool numbered = *at == '$' && at[1] >= '0' && at[1] <= '9';
        int first = numbered ? at[1] - '0' : 0;
        if (*at == '{') {
            expand_attr(w, line, op, (mf_span){at + 1, strcspn(at, "}") - 1});
            at += strcspn(at, "}");
        } else if (*at == '$' && at[1 + numbered] == 'L') {
            mf_append(line, "[");
            append_names(w, line, mf_operand_values(op, 0), first, op->operands.count);
            mf_append(line, "]");
            at += 1 + numbered;
        } else if (numbered) {
            append_names(w, line, mf_operand_values(op, 0), first, first + 1);
            at++;
        } else if (*at == '$') {
            expand_letter(w, line, op, *++at, groups);
        } else {
            mf_append_bytes(line, at, 1);
        }
    }
}

static void append_constant(writer *w, mf_buffer *line, const mf_attr *attr) {
    mf_tensor *values = mf_attr_tensor(attr);
    w->failed |= !values || !mf_append_numpy_array(line, values);
    mf_release(values);
}

static const mf_op *callee_of(const mf_op *op) {
    const mf_attr *decomposition = mf_attr_of(op, "decomposition");
    return decomposition                            ? mf_find_symbol(op, decomposition->text.start)
           : op->kind == op->module->registry->call ? mf_callee(op)
                                                    : NULL;
}

/* Which way the comparison that ends an op's first region goes, from its first argument. */
static char direction_of(const mf_op *op) {
    const mf_op *last = mf_operand_value(mf_body(op, 0)->last, 0)->op;
    const mf_attr *direction = last ? mf_attr_of(last, "comparison_direction") : NULL;
    if (!direction)
        return 0;
    bool swapped = mf_operand_value(last, 0) == mf_body(op, 0)->arguments.items[1];
    return (direction->def->words[direction->bits][0] == 'G') != swapped ? '>' : '<';
}

/* JAX has other functions for some kinds of region, and for total order. */
static const char *row_name(const mf_op *op) {
    const mf_attr *order = mf_attr_of(op, "compare_type"),
                  *direction = mf_attr_of(op, "comparison_direction");
    if (order && direction && mf_streq(order->def->words[order->bits], "TOTALORDER"))
        return direction->def->words[direction->bits];
    if (mf_is_named(op, "stablehlo.scatter") && op->results.count == 1 &&
        !mf_body(op, 0)->arguments.items[1]->uses)
        return "scatter-apply";
    if (mf_is_named(op, "stablehlo.sort") && op->results.count == 1 && direction_of(op) == '>')
        return "sort-greater";
    if (mf_is_named(op, "stablehlo.select_and_scatter") && direction_of(op) == '<')
        return "select_and_scatter-less";
    return op->def->name;
}

static const row *find_row(const row *table, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (mf_streq(table[i].op, name))
            return &table[i];
    return NULL;
}

static void append_expression(writer *w, mf_buffer *line, const mf_op *op) {
    const row *found = w->primitives && op->results.count == 1
                           ? find_row(primitive_rows, MF_COUNT(primitive_rows), op->def->name)
                           : NULL;
    found = found ? found : find_row(rows, MF_COUNT(rows), row_name(op));
    if (found) {
        expand(w, line, op, mf_span_of(found->form), found->groups);
        return;
    }
    if (mf_constant_attr(mf_result(op, 0))) {
        append_constant(w, line, mf_constant_attr(mf_result(op, 0)));
        return;
    }
    if (callee_of(op))
        append_region(w, line, callee_of(op)->regions.items[0], 0);
    else if (plain_name(op))
        mf_appendf(line, "lax.%s", plain_name(op));
    else
        w->failed = true;
    mf_append(line, "(");
    append_names(w, line, mf_operand_values(op, 0), 0, op->operands.count);
    mf_append(line, ")");
}

static void append_op(writer *w, const mf_op *op) {
    w->failed |= !op->kind || !op->results.count || !mf_are_static(op->results);
    if (w->failed)
        return;
    mf_buffer line = {0};
    append_expression(w, &line, op);
    begin_line(w);
    append_names(w, w->out, op->results, 0, op->results.count);
    mf_appendf(w->out, " = %s\n", mf_buffer_text(&line));
    mf_buffer_free(&line);
}

static bool has_wide_types(const mf_module *module) {
    MF_WALK (op, module->root) {
        MF_EACH (i, op->operands)
            if (mf_operand_type(op, i)->element.bits == 64)
                return true;
    }
    return false;
}

bool mf_append_jax_program(mf_buffer *out, const mf_case *test, bool primitives) {
    writer w = {out, mf_alloc((size_t)test->module->value_count + 1, sizeof(int)),
                .primitives = primitives};
    mf_appendf(out, "import jax\nimport numpy as np\nfrom jax import lax\n%s\n\n",
               has_wide_types(test->module) ? "\njax.config.update(\"jax_enable_x64\", True)\n"
                                            : "");
    append_function(&w, "f", test->entry->regions.items[0], 0, true);
    free(w.numbers);
    return !w.failed;
}

/* JSON's strings and numbers are Python's too. */
static void append_run(mf_buffer *out, json_t *options) {
    const char *name;
    json_t *value;
    mf_append(out, json_object_size(options) ? "options = {\n" : "");
    json_object_foreach (options, name, value) {
        json_t *key = json_string(name);
        char *left = json_dumps(key, JSON_ENCODE_ANY), *right = json_dumps(value, JSON_ENCODE_ANY);
        mf_appendf(out, "    %s: %s,\n", left,
                   json_is_true(value)    ? "True"
                   : json_is_false(value) ? "False"
                                          : right);
        free(left);
        free(right);
        json_decref(key);
    }
    mf_append(out, json_object_size(options)
                       ? "}\nresults = jax.jit(f, compiler_options=options)(*args)\n"
                       : "results = jax.jit(f)(*args)\n");
}

const char *mf_restate_in_jax(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    json_t *options = mf_xla_options(target, evidence->options);
    mf_buffer programs[2] = {0}, run = {0};
    const char *name = NULL;
    char *lowering = mf_format("print(jax.jit(lambda *a: f(*a)[:%d], "
                               "keep_unused=True).lower(*args).as_text(), flush=True)\n",
                               mf_signature(evidence->test->entry)->results.count);
    append_run(&run, options);
    for (int i = 0; i < 2 && !name && !json_object_get(options, "platform"); i++)
        if (mf_append_jax_program(&programs[i], evidence->test, i) &&
            !(i && mf_streq(programs[0].bytes, programs[1].bytes)))
            name = mf_confirm_user_script(
                target, evidence,
                (mf_user_script){"repro_jax.py", programs[i].bytes, run.bytes, lowering}, script);
    mf_buffer_free(&programs[0]);
    mf_buffer_free(&programs[1]);
    mf_buffer_free(&run);
    json_decref(options);
    free(lowering);
    return name;
}
