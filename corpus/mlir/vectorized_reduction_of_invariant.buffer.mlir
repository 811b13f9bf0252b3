// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<2xi32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: i32, %arg1: memref<i32>, %arg2: memref<2xi32>) {
    linalg.reduce ins(%arg2 : memref<2xi32>) outs(%arg1 : memref<i32>) dimensions = [0] (%arg3: i32, %arg4: i32) {
      %0 = arith.addi %arg4, %arg0 : i32
      linalg.yield %0 : i32
    }
    return
  }
}
