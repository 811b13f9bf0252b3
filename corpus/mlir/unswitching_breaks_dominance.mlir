// target: mlir-opt:test-affine-loop-unswitch
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// input: 0 : i32
// input: 0 : i32
// why: An affine.if is hoisted out of a loop that has a result, whose use is then out of its reach.
module {
  func.func @main(%arg0: memref<1x1x1xi32>, %arg1: index, %arg2: i32, %arg3: i32) -> i32 {
    %0 = affine.for %arg4 = 0 to 4 iter_args(%arg5 = %arg2) -> (i32) {
      affine.if affine_set<(d0) : (-d0 + 3 >= 0)>(%arg1) {
        affine.store %arg3, %arg0[0, 0, 0] : memref<1x1x1xi32>
      } else {
      }
      affine.yield %arg5 : i32
    }
    return %0 : i32
  }
}
