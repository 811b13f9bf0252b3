/* Counting the n-grams of a sequence of integers. */
#include "dialect/onnx/row.h"

#define MODES MF_WORDS("TF", "IDF", "TFIDF")
enum { TF, IDF, TFIDF };

static bool is_list(const mf_attr *attr, mf_element element) {
    return attr && attr->kind == MF_ATTR_LIST && mf_same_element(attr->element, element);
}

static mf_status infer_counts(mf_inference *in) {
    const mf_attr *places = mf_attr_of(in->op, "ngram_indexes"),
                  *weights = mf_attr_of(in->op, "weights");
    MF_REQUIRE_RANK(in, 0, 1, 2);
    MF_ONNX_REQUIRE_CHOICE(in, "mode", MODES);
    MF_REQUIRE(in,
               is_list(places, MF_I64) && is_list(mf_attr_of(in->op, "pool_int64s"), MF_I64) &&
                   (!weights || (is_list(weights, MF_F32) && weights->count == places->count)),
               "needs a pool of integers, and a place for each n-gram in it");
    mf_dims shape = mf_in_shape(in, 0);
    uint64_t last = 0;
    for (int i = 0; i < places->count; i++)
        last = MF_MAX(last, places->entries[i]);
    shape.at[shape.count - 1] = (int64_t)MF_MIN(last, (uint64_t)MF_HUGE) + 1;
    return mf_onnx_give(in, shape);
}

/* How often a row has these `length` items, equally far apart. */
static int64_t count_in_row(const mf_step *s, int64_t row, const uint64_t *items, int64_t length) {
    mf_term x = mf_arg(s, 0);
    int64_t size = x->shape.at[x->shape.count - 1], count = 0;
    int64_t skips = length == 1 ? 0 : MF_MIN(mf_int_of(s->op, "max_skip_count"), size);
    for (int64_t step = 1; step - 1 <= skips; step++) {
        for (int64_t start = 0; start + (length - 1) * step < size; start++) {
            int64_t matched = 0;
            while (matched < length &&
                   mf_get(x, row * size + start + matched * step).u == items[matched])
                matched++;
            count += matched == length;
        }
    }
    return count;
}

/* The pool has its 1-grams first, then its 2-grams, and so on. */
static mf_status count_all(mf_step *s, mf_tensor *counts, mf_tensor *factors) {
    const mf_attr *pool = mf_attr_of(s->op, "pool_int64s"),
                  *places = mf_attr_of(s->op, "ngram_indexes"),
                  *weights = mf_attr_of(s->op, "weights");
    mf_dims starts = mf_dims_of(s->op, "ngram_counts");
    int64_t work =
        mf_size_multiply(mf_arg(s, 0)->count + 1,
                         MF_CLAMP(mf_int_of(s->op, "max_skip_count"), 0, mf_arg(s, 0)->count) + 1);
    for (int length = 1, gram = 0; length <= starts.count; length++) {
        int64_t end = length < starts.count ? starts.at[length] : pool->count;
        bool wanted = length >= mf_int_of(s->op, "min_gram_length") &&
                      length <= mf_int_of(s->op, "max_gram_length");
        for (int64_t at = starts.at[length - 1]; at < end; at += length, gram++) {
            MF_CHECK(s, at >= 0 && at <= pool->count - length && gram < places->count,
                     "has ngram_counts that do not fit its pool");
            MF_TRY(mf_spend(s->frame, s->op, work));
            int64_t place = (int64_t)places->entries[gram];
            if (weights)
                mf_set_bits(factors, place, weights->entries[gram]);
            for (int64_t row = 0; wanted && row * factors->count < counts->count; row++)
                places_of(counts)[row * factors->count + place] +=
                    count_in_row(s, row, pool->entries + at, length);
        }
    }
    return MF_OK;
}

static mf_status compute_counts(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0), row = MF_DIMS(shape.at[shape.count - 1]);
    mf_tensor *counts;
    MF_TRY(mf_require_exact_ints(s, 0));
    MF_TRY(mf_new_places(s, shape, &counts));
    MF_TRY(mf_afford(s->frame, s->op, MF_F32, row));
    mf_tensor *factors = mf_keep(s, mf_tensor_filled(MF_F32, row, (mf_scalar){.f = 1}));
    MF_TRY(count_all(s, counts, factors));
    int mode = mf_onnx_choice(s->op, "mode", MODES);
    mf_term y = mf_converted(s, mode == IDF ? stands(s, counts, MF_GREATER, 0) : counts, MF_F32);
    return mf_out(s, mode == TF ? y : times(s, y, factors));
}

const mf_op_def mf_onnx_ngram_ops[] = {
    {MF_ONNX_OP("TfIdfVectorizer", 1, 1, MF_MAY_BE_UNDEFINED, "T > =f32", infer_counts,
                compute_counts, MF_SIGNED_INTS),
     .attrs = MF_ATTRS({"mode", MF_AS_STRING}, {"ngram_counts", MF_AS_DIMS},
                       {"ngram_indexes", MF_AS_ANY}, {"min_gram_length", MF_AS_INT},
                       {"max_gram_length", MF_AS_INT}, {"max_skip_count", MF_AS_INT},
                       MF_ONNX_ANY("pool_int64s"), MF_ONNX_ANY("weights"))},
    {0},
};
