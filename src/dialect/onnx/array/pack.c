/* Codes of a few bits, packed into words along an axis. A group of codes is one number in their
 * radix, and the groups' bits follow each other, the lowest first. */
#include "dialect/onnx/row.h"

typedef struct {
    int axis, group, width; /* codes in a group, and its bits */
    uint64_t radix, limit;  /* that a code, and a group, stays below */
} packing;

static mf_status read_packing(mf_inference *in, packing *how) {
    int64_t bits = mf_int_of(in->op, "bits"), radix = mf_int_of(in->op, "radix"),
            group = mf_int_of(in->op, "group_size");
    MF_REQUIRE(in,
               bits ? bits >= 1 && bits <= 8 && !radix && !group
                    : radix >= 2 && radix <= 256 && group >= 1 && group < 63,
               "needs bits from 1 to 8, or else a radix and a group_size");
    *how = (packing){.group = bits ? 1 : (int)group,
                     .radix = bits ? UINT64_C(1) << bits : (uint64_t)radix,
                     .limit = 1};
    for (int i = 0; i < how->group; i++) {
        MF_REQUIRE(in, how->limit <= INT64_MAX / how->radix, "has groups that 63 bits cannot hold");
        how->limit *= how->radix;
    }
    how->width = 64 - __builtin_clzll(how->limit - 1);
    return mf_onnx_read_axis(in, &how->axis);
}

static mf_status count_words(mf_inference *in, const packing *how, mf_element word, int64_t codes,
                             int64_t *words) {
    MF_REQUIRE(in, word.kind == MF_KIND_UNSIGNED && (word.bits == 8 || word.bits == 32),
               "needs words of ui8 or ui32");
    *words = codes == MF_DYNAMIC
                 ? codes
                 : (mf_size_multiply((codes + how->group - 1) / how->group, how->width) +
                    word.bits - 1) /
                       word.bits;
    return MF_OK;
}

static mf_status infer_pack(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    mf_element word = {0};
    packing how;
    MF_TRY(read_packing(in, &how));
    mf_onnx_element(mf_int_of(in->op, "output_type"), &word);
    MF_TRY(count_words(in, &how, word, shape.at[how.axis], &shape.at[how.axis]));
    return mf_onnx_give(in, shape);
}

static mf_status infer_unpack(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t codes, words;
    packing how;
    MF_TRY(read_packing(in, &how));
    MF_TRY(mf_read_int(in, 1, &codes));
    MF_TRY(count_words(in, &how, mf_in(in, 0)->element, codes, &words));
    MF_REQUIRE(in, mf_sizes_compatible(words, shape.at[how.axis]), "needs %lld words for its codes",
               (long long)words);
    shape.at[how.axis] = codes;
    return mf_onnx_give(in, shape);
}

/* The elements along the axis, at one place in the other dimensions. */
typedef struct {
    mf_tensor *tensor;
    int64_t first, step, count;
} line;

static bool pack_line(const packing *how, line codes, line words) {
    int size = words.tensor->element.bits;
    for (int64_t first = 0, bit = 0; first < codes.count; first += how->group) {
        uint64_t number = 0;
        for (int64_t i = MF_MIN(first + how->group, codes.count) - 1; i >= first; i--) {
            uint64_t code = mf_get_bits(codes.tensor, codes.first + i * codes.step);
            if (code >= how->radix)
                return false;
            number = number * how->radix + code;
        }
        for (int k = 0; k < how->width; k++, bit++) {
            int64_t at = words.first + bit / size * words.step;
            mf_set_bits(words.tensor, at,
                        mf_get_bits(words.tensor, at) | (number >> k & 1) << bit % size);
        }
    }
    return true;
}

static bool unpack_line(const packing *how, line words, line codes) {
    int size = words.tensor->element.bits;
    for (int64_t first = 0, bit = 0; first < codes.count; first += how->group) {
        uint64_t number = 0;
        for (int k = 0; k < how->width; k++, bit++)
            number |=
                (mf_get_bits(words.tensor, words.first + bit / size * words.step) >> bit % size & 1)
                << k;
        if (number >= how->limit)
            return false;
        for (int64_t i = first; i < MF_MIN(first + how->group, codes.count);
             i++, number /= how->radix)
            mf_set_bits(codes.tensor, codes.first + i * codes.step, number % how->radix);
    }
    return true;
}

static line line_of(mf_tensor *tensor, const mf_dims *index, int axis) {
    mf_dims strides = mf_strides(tensor->shape);
    return (line){tensor, mf_offset(index, &strides), strides.at[axis], tensor->shape.at[axis]};
}

static mf_status compute_packing(mf_step *s) {
    mf_inference in = mf_recheck(s);
    packing how;
    MF_TRY(read_packing(&in, &how));
    MF_TRY(mf_require_exact_ints(s, 0));
    mf_tensor *x = mf_keep(s, mf_retain(mf_arg(s, 0))),
              *y = mf_keep(s, mf_tensor_new(mf_result_type(s->op, 0)->element, mf_out_shape(s, 0)));
    mf_dims lines = mf_dims_splice(x->shape, how.axis, 1, MF_DIMS(x->count > 0));
    MF_EACH_INDEX (index, lines)
        MF_CHECK(s,
                 (in.operands.count == 1 ? pack_line : unpack_line)(
                     &how, line_of(x, &index, how.axis), line_of(y, &index, how.axis)),
                 "has a code out of range");
    return mf_out(s, y);
}

#define HOW                                                                                        \
    MF_ONNX_INT("axis", -1), MF_ONNX_INT("bits", 0), MF_ONNX_INT("group_size", 0),                 \
        MF_ONNX_INT("radix", 0)

const mf_op_def mf_onnx_pack_ops[] = {
    {MF_ONNX_OP("Pack", 1, 1, MF_MAY_BE_UNDEFINED, "=ui8 > output_type|=ui8", infer_pack,
                compute_packing),
     .attrs = MF_ATTRS(HOW, MF_ONNX_INT("output_type", 2)), MF_ONNX_SINCE(29)},
    {MF_ONNX_OP("Unpack", 2, 1, MF_MAY_BE_UNDEFINED, "T =i64 > =ui8", infer_unpack,
                compute_packing),
     .shape_operands = 2, .attrs = MF_ATTRS(HOW), MF_ONNX_SINCE(29)},
    {0},
};
