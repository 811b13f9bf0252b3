// target: mlir-opt:transform-interpreter{entry-point=misfold.decompose}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0.0> : tensor<1x2x1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// why: A pool whose window has one row is decomposed as if its input had one too.
module {
  func.func @main(%arg0: tensor<1x2x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = linalg.pooling_nhwc_max ins(%arg0, %arg2 : tensor<1x2x1x1xf32>, tensor<1x1xf32>) outs(%arg1 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
