/* The formats of modules, in one table that every command reads and writes through. A file of
 * another format becomes the text of a case file, so that messages have lines to point at. */
#ifndef MF_FORMAT_FORMAT_H
#define MF_FORMAT_FORMAT_H

#include "eval/case.h"
#include "format/source.h"

/* Tensors' names, separated by commas. Without feeds, the placeholders are the arguments. Without
 * fetches, the results are what no node uses. */
typedef struct {
    const char *feeds, *fetches;
} mf_graph_ends;

typedef struct {
    const mf_registry *registry;
    const mf_limits *limits;
    mf_graph_ends ends;
} mf_reading;

typedef struct {
    const char *entry; /* for a format that holds one function; or NULL */
    bool generic;
} mf_writing;

typedef struct {
    const char *suffix;  /* of its files, or NULL */
    const char *comment; /* what begins one in the text that `read` takes; or NULL */
    bool has_ends;       /* it heeds mf_graph_ends */
    /* Of a text format, this is given the first word that is in no comment. */
    bool (*recognises)(mf_span start);
    /* Of a binary format: appends the text that `read` takes or, if there is no `read`, MLIR. */
    mf_status (*decode)(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                        mf_error *error);
    /* Appends the module as MLIR. `header` has the file's notes, and loses those that are used up.
     * NULL for MLIR itself, as text or as bytecode. */
    mf_status (*read)(const mf_reading *reading, const mf_source *source, mf_case *header,
                      mf_buffer *out, mf_error *error);
    /* NULL if it is only read. */
    mf_status (*write)(const mf_module *module, mf_writing writing, mf_buffer *out,
                       mf_error *error);
} mf_file_format;

extern const mf_file_format mf_mlir_format, mf_graphdef_format, mf_onnx_format, mf_tflite_format;
/* These need an engine, so each lies in the formats.c of a folder in oracles/engines. */
extern const mf_file_format mf_hlo_format, mf_stablehlo_bytecode_format, mf_jax_export_format,
    mf_bytecode_format, mf_binary_graphdef_format, mf_saved_model_format;

/* What stands for a folder that holds it. */
#define MF_SAVED_MODEL_FILE "saved_model.pb"

/* MLIR, unless the name or the bytes say otherwise. */
const mf_file_format *mf_find_format(const char *path, mf_span bytes);
/* MLIR, unless the name, which may be NULL, says otherwise. */
const mf_file_format *mf_format_to_write(const char *path);
/* Whether a file that is met in a folder holds a module. */
bool mf_is_module_file(const char *path);

/* As mf_read_source and mf_copy_source, but the text is MLIR whatever the format. */
mf_status mf_read_module_source(const mf_reading *reading, const char *path, mf_source *source,
                                mf_error *error);
mf_status mf_copy_module_source(const mf_reading *reading, const char *name, mf_span bytes,
                                mf_source *source, mf_error *error);

#endif
