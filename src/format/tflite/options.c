/* A table of options is described by one word for each field: "NAME:KIND", or a kind alone.
 *
 *   i, 1  an i32, which is 0 or 1 if it is absent     a, p, m  the activation, padding, mirror mode
 *   b, f  a bool, a float                             w        the format of weights
 *   d, s  a list of i32, a string                     g        a subgraph
 *
 * These follow from the op, whatever its attributes say: the number of its Operands or Results, the
 * depth Multiplier, the Type of its last result or of its Bias; "0" is false, and "-" is unused. */
#include "format/tflite/schema.h"
#include "ir/framework.h"

typedef struct {
    const char *name; /* in the op's arena */
    char kind;
} field;

static field next_field(mf_span *rest, const mf_op *op) {
    mf_span word = mf_split(rest, ' ');
    char kind = word.start[word.length - 1];
    return (field){kind == 'a'   ? "fused_activation_function"
                   : kind == 'p' ? "padding"
                   : word.length > 1
                       ? mf_arena_text(&op->module->arena, word.start, word.length - 2)
                       : NULL,
                   kind};
}

static bool read_field(mf_flat_reader *in, size_t table, int number, field each, mf_op *op) {
    mf_arena *arena = &op->module->arena;
    bool small = strchr("abmpw", each.kind) != NULL;
    int64_t value = mf_flat_int(in, table, number, small ? 1 : 4, each.kind == '1');
    switch (each.kind) {
    case 'a':
    case 'p':
    case 'm':
        mf_set_int(op, each.name, value);
        return value >= 0 && value < (each.kind == 'a' ? 6 : 2);
    case 'w': mf_set_text(op, each.name, value ? "SHUFFLED4x16INT8" : "DEFAULT"); return true;
    case 'b': mf_set_attr(op, each.name, mf_bool_attr(arena, value)); return true;
    case 'f':
        mf_set_attr(
            op, each.name,
            mf_keep_attr(arena, (mf_attr){MF_ATTR_NUMBER, MF_F32, .bits = (uint32_t)value}));
        return true;
    case 's':
        mf_set_attr(op, each.name,
                    mf_text_attr(arena, MF_ATTR_STRING, mf_flat_bytes(in, table, number)));
        return true;
    case 'd': {
        mf_flat_vector list = mf_flat_list(in, table, number, 4);
        mf_dims dims = {0};
        MF_EACH (i, list)
            mf_dims_push(&dims, mf_flat_load(in, list.start + 4 * (size_t)i, 4));
        mf_set_dims(op, each.name, dims);
        return dims.count == list.count;
    }
    default:
        mf_set_attr(op, each.name, mf_number_attr(arena, MF_I32, (mf_scalar){.i = value}));
        return true;
    }
}

bool mf_read_tflite_options(mf_flat_reader *in, size_t table, const char *fields, mf_op *op,
                            int64_t subgraphs[2]) {
    mf_span rest = mf_span_of(fields);
    for (int number = 0; rest.length; number++) {
        field each = next_field(&rest, op);
        if (each.kind == 'g')
            subgraphs[number] = mf_flat_int(in, table, number, 4, 0);
        else if (each.name && !read_field(in, table, number, each, op))
            return false;
    }
    return true;
}

static int64_t last_size(const mf_op *op, int operand) {
    const mf_type *type = mf_operand_type(op, operand);
    return type->rank > 0 ? MF_MAX(type->sizes[type->rank - 1], 1) : 1;
}

static int64_t number_for(const mf_op *op, field each) {
    const mf_attr *attr = each.name ? mf_attr_of(op, each.name) : NULL;
    switch (each.kind) {
    case 'O': return op->operands.count;
    case 'R': return op->results.count;
    case 'M': return last_size(op, 1) / last_size(op, 0);
    case 'T': return mf_tflite_type_of(mf_result_type(op, op->results.count - 1)->element);
    case 'B': {
        mf_element bias = mf_stored_element(mf_operand_type(op, op->operands.count - 1));
        return mf_is_integer(bias) ? mf_tflite_type_of(bias) : 0;
    }
    case 'w': return mf_starts_with(mf_text_of(op, each.name), "SHUFFLED");
    case 'f': {
        float single = (float)mf_float_of(op, each.name, 1);
        int32_t bits;
        memcpy(&bits, &single, sizeof bits);
        return bits;
    }
    default:
        return each.name && mf_find_spec(op->def, mf_span_of(each.name)) ? mf_int_of(op, each.name)
               : attr && attr->kind == MF_ATTR_NUMBER                    ? (int64_t)attr->bits
                                                                         : 0;
    }
}

void mf_write_tflite_options(mf_buffer *out, size_t link, const char *fields, const mf_op *op,
                             const int subgraphs[2]) {
    enum { MOST_FIELDS = 8 };
    size_t table = mf_flat_add_table(out, link, MOST_FIELDS);
    mf_span rest = mf_span_of(fields);
    for (int number = 0; rest.length; number++) {
        field each = next_field(&rest, op);
        if (each.kind == 's') {
            const char *text = mf_text_of(op, each.name);
            mf_flat_add_list(out, mf_flat_slot(out, table, number), text, strlen(text), 1);
        } else if (each.kind == 'd') {
            mf_tensor *list = mf_tensor_of_dims(MF_I32, mf_dims_of(op, each.name));
            mf_flat_add_list(out, mf_flat_slot(out, table, number), list->data, (size_t)list->count,
                             4);
            mf_release(list);
        } else if (each.kind != '-') {
            mf_flat_set(out, table, number,
                        each.kind == 'g' ? subgraphs[number] : (int32_t)number_for(op, each));
        }
    }
}
