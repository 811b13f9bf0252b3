// target: mlir-opt:func.func(buffer-loop-hoisting)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 0 : i32
// why: An alloca is hoisted out of an affine.parallel, whose iterations then race on it.
module {
  func.func @main(%arg0: i32) {
    affine.parallel (%arg1) = (0) to (2) {
      %0 = memref.alloca() : memref<1xi32>
      affine.store %arg0, %0[0] : memref<1xi32>
    }
    return
  }
}
