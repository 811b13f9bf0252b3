// target: mlir-opt:linalg-specialize-generic-ops
// versions: reproduces on LLVM 22.1.8; not on LLVM 19.1.7; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0.0> : tensor<1x2xf16>
// input: dense<0.0> : tensor<1x1xf16>
// input: dense<0.0> : tensor<2x1xf32>
// why: A contraction whose first factor is transposed becomes a plain linalg.matmul, whose shapes do not fit.
module {
  func.func @main(%arg0: tensor<1x2xf16>, %arg1: tensor<1x1xf16>, %arg2: tensor<2x1xf32>) -> tensor<2x1xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x2xf16>, tensor<1x1xf16>) outs(%arg2 : tensor<2x1xf32>) {
    ^bb0(%arg3: f16, %arg4: f16, %arg5: f32):
      %1 = arith.extf %arg3 : f16 to f32
      %2 = arith.extf %arg4 : f16 to f32
      %3 = arith.mulf %1, %2 : f32
      %4 = arith.addf %arg5, %3 : f32
      linalg.yield %4 : f32
    } -> tensor<2x1xf32>
    return %0 : tensor<2x1xf32>
  }
}
