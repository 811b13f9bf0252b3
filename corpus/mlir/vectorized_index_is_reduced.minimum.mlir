// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize_all}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0.0> : tensor<1x2xf32>
// why: An op with no reduction loop that subtracts its output from an index is vectorised as a reduction.
module {
  func.func @main(%arg0: tensor<1x2xf32>) -> tensor<1x2xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x2xf32>) {
    ^bb0(%arg1: f32):
      %1 = linalg.index 1 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = arith.uitofp %2 : i32 to f32
      %4 = arith.minimumf %3, %arg1 : f32
      linalg.yield %4 : f32
    } -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}
