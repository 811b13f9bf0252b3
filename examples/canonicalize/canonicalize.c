/* A libFuzzer target that checks MLIR's canonicalize pass in process. Its inputs are case files. */
#include <misfold.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Transforms.h>

#include <stdio.h>
#include <stdlib.h>

static misfold_context *misfold;
static MlirDialectRegistry dialects;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    misfold = misfold_context_new();
    misfold_set(misfold, "dialect", "arith");
    misfold_set(misfold, "latitude", "strict");
    misfold_set(misfold, "steps", "64K");
    dialects = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(dialects);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return misfold_mutate_bytes(misfold, bytes, size, room, seed);
}

static void write_piece(MlirStringRef piece, void *stream) {
    fwrite(piece.data, 1, piece.length, stream);
}

/* Writes nothing if MLIR does not take the module. */
static void canonicalize(MlirStringRef text, FILE *out) {
    MlirContext mlir = mlirContextCreateWithRegistry(dialects, false);
    MlirPassManager passes = mlirPassManagerCreate(mlir);
    mlirPassManagerAddOwnedPass(passes, mlirCreateTransformsCanonicalizer());
    MlirModule module = mlirModuleCreateParse(mlir, text);
    if (!mlirModuleIsNull(module)) {
        MlirOperation root = mlirModuleGetOperation(module);
        if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(passes, root)))
            abort();
        mlirOperationPrint(root, write_piece, out);
        mlirModuleDestroy(module);
    }
    mlirPassManagerDestroy(passes);
    mlirContextDestroy(mlir);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    misfold_case *test = misfold_parse(misfold, (const char *)bytes, size);
    if (!test)
        return 0;
    char *after;
    size_t length;
    FILE *out = open_memstream(&after, &length);
    canonicalize(mlirStringRefCreate((const char *)bytes, size), out);
    fclose(out);
    if (misfold_judge_module(test, after, length, NULL) == MISFOLD_MISCOMPILE) {
        fprintf(stderr, "miscompile: %s\n%s", misfold_message(misfold), after);
        abort();
    }
    free(after);
    misfold_case_free(test);
    return 0;
}
