#include "format/foreign.h"

#include <ctype.h>

#define VALUES ", which holds values: give it with --input or --observed"
#define UNPACK ": unpack it first"
#define EXPORT ": export the model to StableHLO"

enum { SAMPLE = 200 };

static const struct {
    size_t offset;
    const char *magic, *kind;
} kinds[] = {
    {0, "\x93NUMPY", "a .npy file" VALUES},
    {0, "PK\3\4",
     "a zip archive, such as a .npz, .pt or .keras file. Give a .npz file with --input, and "
     "export a model to StableHLO"},
    {0, "\x80\2", "a Python pickle, which can run code and is never loaded" EXPORT},
    {0, "\x80\3", "a Python pickle, which can run code and is never loaded" EXPORT},
    {0, "\x80\4", "a Python pickle, which can run code and is never loaded" EXPORT},
    {0, "\x80\5", "a Python pickle, which can run code and is never loaded" EXPORT},
    {0, "\x89HDF", "an HDF5 file, such as Keras writes: export a SavedModel"},
    {0, "GGUF", "a GGUF file, which holds weights and no module"},
    {0, "\x1f\x8b", "a gzip file" UNPACK},
    {0, "\x28\xb5\x2f\xfd", "a Zstandard file" UNPACK},
    {0, "\3757zXZ", "an xz file" UNPACK},
    {0, "BZh9", "a bzip2 file" UNPACK},
    {0, "\177ELF", "a compiled program or library"},
    {0, "BC\xc0\xde", "LLVM bitcode, which is not MLIR's bytecode"},
    {0, "version https://git-lfs", "a Git LFS pointer: run 'git lfs pull'"},
};

bool mf_has_magic(mf_span bytes, size_t offset, const char *magic) {
    return bytes.length >= offset + strlen(magic) &&
           !memcmp(bytes.start + offset, magic, strlen(magic));
}

bool mf_accept_field(mf_span *bytes, int field, size_t *length) {
    enum { WITH_LENGTH = 2, LONGEST_LENGTH = 5 };
    if (!bytes->length || bytes->start[0] != (field << 3 | WITH_LENGTH))
        return false;
    *length = 0;
    for (size_t i = 1; i < bytes->length && i <= LONGEST_LENGTH; i++) {
        *length |= (size_t)(bytes->start[i] & 0x7f) << 7 * (i - 1);
        if (!(bytes->start[i] & 0x80)) {
            *bytes = (mf_span){bytes->start + i + 1, bytes->length - i - 1};
            return true;
        }
    }
    return false;
}

static const char *kind_by_magic(mf_span bytes) {
    for (int i = 0; i < MF_COUNT(kinds); i++)
        if (mf_has_magic(bytes, kinds[i].offset, kinds[i].magic))
            return kinds[i].kind;
    if (mf_has_magic(bytes, 8, "{\"") && !memcmp(bytes.start + 4, "\0\0\0", 4))
        return "a safetensors file" VALUES;
    return NULL;
}

static bool is_foreign(mf_span bytes) {
    return kind_by_magic(bytes) != NULL;
}

/* Text may have a stray control byte, which the parser then points at. */
static bool is_binary(mf_span bytes) {
    size_t sample = MF_MIN(bytes.length, SAMPLE), controls = 0;
    for (size_t i = 0; i < sample; i++)
        controls += iscntrl((unsigned char)bytes.start[i]) &&
                    !isspace((unsigned char)bytes.start[i]) && bytes.start[i] != '\033';
    return controls > 2 && !mf_is_wide_text(bytes) && !mf_has_magic(bytes, 0, "//");
}

static mf_status refuse(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                        mf_error *error) {
    mf_span bytes = mf_buffer_span(&source->bytes);
    const char *kind = kind_by_magic(bytes);
    if (!kind && *bytes.start && strchr("\x08\x0a\x12\x1a\x22", *bytes.start))
        kind = "a binary protobuf that is no GraphDef or SavedModel, or a damaged one. Convert an "
               "HloModuleProto with 'xla-translate --hlo-to-stablehlo'";
    return mf_fail(error, MF_INVALID, MF_NOWHERE, "this file seems to be %s",
                   kind ? kind : "binary, and of no kind that misfold reads; it may be damaged");
}

const mf_file_format mf_foreign_format = {.recognises = is_foreign, .decode = refuse},
                     mf_binary_format = {.recognises = is_binary, .decode = refuse};
