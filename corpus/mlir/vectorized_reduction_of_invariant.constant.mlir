// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<2xf32>
// expect: dense<2.0> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<2xf32>) -> tensor<f32> {
    %0 = linalg.reduce ins(%arg1 : tensor<2xf32>) outs(%arg0 : tensor<f32>) dimensions = [0] (%arg2: f32, %arg3: f32) {
      %1 = arith.constant 1 : i32
      %2 = arith.sitofp %1 : i32 to f32
      %3 = arith.addf %2, %arg3 : f32
      linalg.yield %3 : f32
    }
    return %0 : tensor<f32>
  }
}
