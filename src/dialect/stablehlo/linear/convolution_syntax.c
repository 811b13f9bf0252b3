/* [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], and window = {stride = [1, 1], ...}. */
#include "dialect/stablehlo/linear/convolution.h"
#include "dialect/stablehlo/reduction/sliding.h"

#include <ctype.h>

static bool parse_conv_record(mf_parser *parser, mf_named_attrs *fields);
static void print_conv_record(mf_buffer *out, const mf_attr *record);

/* Three fields for each tensor, in the order of mf_hlo_conv_layout. */
const mf_attr_def mf_hlo_conv_dims = {
    "conv", MF_SPELL_RECORD,
    MF_WORDS("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions",
             "kernel_input_feature_dimension", "kernel_output_feature_dimension",
             "kernel_spatial_dimensions", "output_batch_dimension", "output_feature_dimension",
             "output_spatial_dimensions"),
    .parse = parse_conv_record, .print = print_conv_record};

static const char *const letters[MF_CONV_TENSORS][3] = {{"b", "f"}, {"i", "o"}, {"b", "f"}};
static const char *const separators[MF_CONV_TENSORS] = {"", "x", "->"};

static bool read_dimension(const mf_attr *attr, int64_t *dimension) {
    bool integer = attr && attr->kind == MF_ATTR_NUMBER && mf_is_integer(attr->element);
    *dimension = integer ? mf_attr_scalar(attr).i : 0;
    return integer || !attr;
}

bool mf_hlo_read_conv_layouts(const mf_attr *record, mf_hlo_conv_layout layouts[MF_CONV_TENSORS]) {
    const char *const *names = mf_hlo_conv_dims.words;
    bool valid = true;
    for (int t = 0; t < MF_CONV_TENSORS; t++, names += 3) {
        valid &= read_dimension(mf_field(record, names[0]), &layouts[t].batch);
        valid &= read_dimension(mf_field(record, names[1]), &layouts[t].feature);
        valid &= mf_read_dims(mf_field(record, names[2]), &layouts[t].spatial);
    }
    return valid;
}

static mf_named_attrs fields_of(mf_arena *arena, const mf_hlo_conv_layout *layouts) {
    const char *const *names = mf_hlo_conv_dims.words;
    mf_named_attrs fields = {0};
    for (int t = 0; t < MF_CONV_TENSORS; t++, names += 3) {
        mf_put_attr(arena, &fields, names[0], mf_int_attr(arena, layouts[t].batch));
        mf_put_attr(arena, &fields, names[1], mf_int_attr(arena, layouts[t].feature));
        if (layouts[t].spatial.count)
            mf_put_attr(arena, &fields, names[2], mf_dims_attr(arena, layouts[t].spatial));
    }
    return fields;
}

void mf_hlo_set_conv_layouts(mf_op *op, const mf_hlo_conv_layout layouts[MF_CONV_TENSORS]) {
    mf_arena *arena = &op->module->arena;
    mf_set_attr(op, "dimension_numbers",
                mf_record_attr(arena, op->kind->dialect->name, &mf_hlo_conv_dims,
                               fields_of(arena, layouts)));
}

mf_dims mf_hlo_conv_order(const mf_hlo_conv_layout *layout) {
    return mf_dims_join(mf_dims_join(MF_DIMS(layout->batch), layout->spatial),
                        MF_DIMS(layout->feature));
}

/* The field that the next label names, or NULL after an error. */
static int64_t *parse_label(mf_parser *parser, int tensor, mf_hlo_conv_layout *layout) {
    mf_location where = mf_here(parser);
    int letter = mf_accept_one_of(parser, letters[tensor]);
    if (letter >= 0)
        return letter ? &layout->feature : &layout->batch;
    int64_t number = 0;
    if (!isdigit((unsigned char)mf_peek(parser)) || !mf_parse_int(parser, &number) ||
        number >= MF_MAX_RANK - 2) {
        mf_parse_error(parser, where, "expected '%s', '%s' or a spatial dimension below %d",
                       letters[tensor][0], letters[tensor][1], MF_MAX_RANK - 2);
        return NULL;
    }
    layout->spatial.count = MF_MAX(layout->spatial.count, (int)number + 1);
    return &layout->spatial.at[number];
}

static bool parse_layout(mf_parser *parser, int tensor, mf_hlo_conv_layout *layout) {
    enum { UNSET = -1 };
    mf_location where = mf_here(parser);
    *layout = (mf_hlo_conv_layout){UNSET, UNSET, mf_dims_filled(MF_MAX_RANK, UNSET)};
    layout->spatial.count = 0;
    mf_expect(parser, "[");
    for (int d = 0; mf_more(parser, d, "]"); d++) {
        int64_t *field = mf_accept(parser, "?") ? NULL : parse_label(parser, tensor, layout);
        if (field && *field != UNSET)
            return mf_parse_error(parser, where, "a label occurs twice among these dimensions");
        if (field)
            *field = d;
    }
    if (!parser->failed && mf_dims_find(mf_hlo_conv_order(layout), UNSET) >= 0)
        mf_parse_error(parser, where, "these dimensions lack '%s', '%s' or a spatial one",
                       letters[tensor][0], letters[tensor][1]);
    return !parser->failed;
}

static bool parse_layouts(mf_parser *parser, mf_hlo_conv_layout *layouts) {
    for (int t = 0; t < MF_CONV_TENSORS; t++)
        if ((t && !mf_expect(parser, separators[t])) || !parse_layout(parser, t, &layouts[t]))
            return false;
    return true;
}

static bool parse_conv_record(mf_parser *parser, mf_named_attrs *fields) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    if (mf_accept(parser, "raw"))
        return mf_parse_fields(parser, &mf_hlo_conv_dims, fields);
    if (!parse_layouts(parser, layouts))
        return false;
    *fields = fields_of(parser->arena, layouts);
    return true;
}

/* Whether each dimension has exactly one label. */
static bool has_short_form(const mf_attr *record, mf_hlo_conv_layout *layouts) {
    bool valid = mf_hlo_read_conv_layouts(record, layouts);
    for (int t = 0; t < MF_CONV_TENSORS && valid; t++) {
        int rank = layouts[t].spatial.count + 2;
        valid = rank <= MF_MAX_RANK && mf_are_axes(mf_hlo_conv_order(&layouts[t]), rank);
    }
    return valid;
}

static void print_conv_record(mf_buffer *out, const mf_attr *record) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    if (!has_short_form(record, layouts)) {
        mf_append(out, "raw ");
        mf_append_fields(out, record);
        return;
    }
    for (int t = 0; t < MF_CONV_TENSORS; t++) {
        mf_appendf(out, "%s[", separators[t]);
        for (int d = 0; d < layouts[t].spatial.count + 2; d++) {
            int spatial = mf_dims_find(layouts[t].spatial, d);
            mf_append(out, d ? ", " : "");
            if (spatial >= 0)
                mf_append_int(out, spatial);
            else
                mf_append(out, letters[t][d == layouts[t].feature]);
        }
        mf_append(out, "]");
    }
}

enum { PAD = 1 };
static const char *const window_keys[] = {"stride",     "pad",     "lhs_dilate",
                                          "rhs_dilate", "reverse", NULL};
static const char *const window_attrs[] = {"window_strides", "padding", "lhs_dilation",
                                           "rhs_dilation", "window_reversal"};

static bool parse_padding(mf_parser *parser, mf_op *op) {
    mf_dims low = {0}, high = {0}, pair;
    mf_expect(parser, "[");
    while (mf_more(parser, low.count, "]")) {
        mf_location where = mf_here(parser);
        if (!mf_parse_dims(parser, &pair))
            return false;
        if (pair.count != 2 || low.count == MF_MAX_RANK)
            return mf_parse_error(parser, where, "expected [low, high] for each dimension");
        mf_dims_push(&low, pair.at[0]);
        mf_dims_push(&high, pair.at[1]);
    }
    mf_hlo_set_padding(op, low, high);
    return !parser->failed;
}

static bool parse_window_entry(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    int key = mf_accept_one_of(parser, window_keys);
    if (key < 0)
        return mf_expected(parser, "stride, pad, lhs_dilate, rhs_dilate or reverse");
    if (mf_attr_of(op, window_attrs[key]))
        return mf_parse_error(parser, where, "'%s' is given twice", window_keys[key]);
    if (!mf_expect(parser, "="))
        return false;
    if (key == PAD)
        return parse_padding(parser, op);
    mf_dims values;
    if (!mf_parse_dims(parser, &values))
        return false;
    for (int d = 0; d < values.count && mf_streq(window_keys[key], "reverse"); d++)
        values.at[d] = values.at[d] != 0;
    mf_set_dims(op, window_attrs[key], values);
    return true;
}

bool mf_hlo_parse_convolution(mf_parser *parser, mf_op *op) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    if (!parse_layouts(parser, layouts) || !mf_expect(parser, ",") ||
        !mf_expect(parser, "window") || !mf_expect(parser, "=") || !mf_expect(parser, "{"))
        return false;
    mf_hlo_set_conv_layouts(op, layouts);
    while (!mf_accept(parser, "}")) {
        if (!parse_window_entry(parser, op))
            return false;
        if (!mf_accept(parser, ","))
            return mf_expect(parser, "}");
    }
    return true;
}

static void print_padding(mf_buffer *out, const mf_attr *padding) {
    const mf_tensor *values = padding->tensor;
    mf_append(out, "[");
    for (int64_t d = 0; d < padding->type->sizes[0]; d++) {
        mf_append(out, d ? ", " : "");
        mf_appendf(out, "[%lld, %lld]", (long long)mf_get(values, 2 * d % values->count).i,
                   (long long)mf_get(values, (2 * d + 1) % values->count).i);
    }
    mf_append(out, "]");
}

void mf_hlo_print_convolution(mf_printer *printer, const mf_op *op) {
    const char *separator = "";
    mf_print(printer, " ");
    print_conv_record(printer->out, mf_attr_of(op, "dimension_numbers"));
    mf_print(printer, ", window = {");
    for (int key = 0; key < MF_COUNT(window_attrs); key++) {
        const mf_attr *attr = mf_attr_of(op, window_attrs[key]);
        if (!attr)
            continue;
        mf_appendf(printer->out, "%s%s = ", separator, window_keys[key]);
        if (key == PAD)
            print_padding(printer->out, attr);
        else
            mf_print_short_attr(printer, op, mf_find_spec(op->def, mf_span_of(window_attrs[key])));
        separator = ", ";
    }
    mf_print(printer, "}");
}

/* An op with an unranked operand has not been checked. */
bool mf_hlo_convolution_fits_syntax(const mf_op *op) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    const mf_attr *padding = mf_attr_of(op, "padding");
    return has_short_form(mf_attr_of(op, "dimension_numbers"), layouts) &&
           (!padding || (padding->kind == MF_ATTR_DENSE && padding->type->rank == 2 &&
                         mf_same_element(padding->type->element, MF_I64) &&
                         padding->type->sizes[0] <= MF_MAX_RANK && padding->type->sizes[1] == 2));
}
