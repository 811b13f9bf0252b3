// target: mlir-opt:transform-interpreter{entry-point=misfold.tile_reduction.0.0.2}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<3x3xi64>
// input: dense<0> : tensor<3x4xi64>
// input: dense<0> : tensor<3x4xi64>
// why: Tiling the reduction of a matmul whose output has a dynamic size leaves a merge that does not verify.
module {
  func.func @main(%arg0: tensor<3x3xi64>, %arg1: tensor<3x?xi64>, %arg2: tensor<3x4xi64>) -> tensor<3x?xi64> {
    %0 = linalg.matmul ins(%arg0, %arg2 : tensor<3x3xi64>, tensor<3x4xi64>) outs(%arg1 : tensor<3x?xi64>) -> tensor<3x?xi64>
    return %0 : tensor<3x?xi64>
  }
}
