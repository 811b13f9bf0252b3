// target: mlir-opt:func.func(affine-loop-invariant-code-motion)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// input: 0 : i32
// input: 0 : i32
// why: A division by what may be zero is hoisted out of a loop that runs no iteration.
// like: https://github.com/llvm/llvm-project/issues/128273
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i32, %arg3: i32) {
    affine.for %arg4 = 0 to 0 {
      %0 = arith.divsi %arg3, %arg1 : i32
    }
    return
  }
}
