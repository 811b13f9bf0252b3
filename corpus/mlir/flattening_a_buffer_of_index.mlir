// target: mlir-opt:flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1x1xindex>
// input: 0 : index
// input: 0 : index
// input: 0 : index
// input: 0 : index
// why: flatten-memref asks for the width of index, and crashes.
module {
  func.func @main(%arg0: memref<1x1x1xindex>, %arg1: index, %arg2: index, %arg3: index, %arg4: index) {
    memref.store %arg4, %arg0[%arg3, %arg1, %arg2] : memref<1x1x1xindex>
    return
  }
}
