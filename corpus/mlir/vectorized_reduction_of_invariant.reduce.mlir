// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// input: dense<0> : tensor<2x2x2x2xi32>
// input: dense<0> : tensor<2x2x2xi32>
// expect: dense<2> : tensor<2x2x2xi32>
// observed: dense<1> : tensor<2x2x2xi32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: i32, %arg1: tensor<2x2x2x2xi32>, %arg2: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
    %0 = linalg.reduce ins(%arg1 : tensor<2x2x2x2xi32>) outs(%arg2 : tensor<2x2x2xi32>) dimensions = [0] (%arg3: i32, %arg4: i32) {
      %1 = arith.addi %arg0, %arg4 : i32
      linalg.yield %1 : i32
    }
    return %0 : tensor<2x2x2xi32>
  }
}
