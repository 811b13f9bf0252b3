#include "text/vector.h"

#include "text/attr_parser.h"

const mf_attr *mf_vector_as_tensor(mf_parser *parser, const mf_attr *attr) {
    const char *word = attr && attr->kind == MF_ATTR_OPAQUE && attr->type
                           ? strstr(attr->text.start, "vector<")
                           : NULL;
    if (!word)
        return NULL;
    char *text = mf_format("%.*stensor%s", (int)(word - attr->text.start), attr->text.start,
                           word + strlen("vector"));
    const mf_attr *dense;
    mf_error ignored;
    mf_status status =
        mf_parse_lone_attr(parser->registry, text, parser->limits, parser->arena, &dense, &ignored);
    free(text);
    return status == MF_OK && dense->kind == MF_ATTR_DENSE ? dense : NULL;
}
