/* Raw bytes as a safetensors file. Every element of what is accepted must be there to read. */
#include "base/map.h"
#include "format/archive.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void read_all(mf_span header, mf_span data) {
    mf_limits limits = mf_fuzzing_limits();
    mf_tensor *file = mf_tensor_new(MF_UINT(8), MF_DIMS((int64_t)(header.length + data.length)));
    memcpy(file->data, header.start, header.length);
    memcpy((char *)file->data + header.length, data.start, data.length);
    mf_members members = {0};
    mf_error error;
    bool listed = mf_parse_safetensors(file, &limits, &members, &error) == MF_OK;
    MF_EACH (i, members)
        members.items[i].wanted = true;
    if (listed && mf_parse_safetensors(file, &limits, &members, &error) == MF_OK)
        MF_EACH (i, members)
            mf_hash(members.items[i].value->data, mf_data_size(members.items[i].value), 0);
    mf_members_free(&members);
    mf_release(file);
}

/* A mutation seldom keeps the length right, so the bytes are also read as a header that ends at the
 * first NUL, and its data. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mf_span text = {(const char *)bytes, size};
    uint64_t length = strnlen(text.start, size);
    read_all(mf_span_of(""), text);
    read_all((mf_span){(const char *)&length, sizeof length}, text);
    return 0;
}
