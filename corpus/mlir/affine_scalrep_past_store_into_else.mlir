// target: mlir-opt:func.func(affine-scalrep)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: 0 : index
// input: 1 : i32
// why: A load in an else block is replaced by an earlier one, past a store to the same element.
// report: none found
module {
  func.func @main(%arg0: memref<1x2xi32>, %arg1: index, %arg2: i32) {
    %0 = affine.load %arg0[%arg1, 1] : memref<1x2xi32>
    affine.store %arg2, %arg0[0, 1] : memref<1x2xi32>
    affine.if affine_set<() : (-1 >= 0)>() {
    } else {
      %1 = affine.load %arg0[%arg1, 1] : memref<1x2xi32>
      affine.store %1, %arg0[0, 0] : memref<1x2xi32>
    }
    return
  }
}
