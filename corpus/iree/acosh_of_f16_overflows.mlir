// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[115, 74, 260, 170]> : tensor<4xi32>
// input: dense<0.0> : tensor<4xf16>
// expect: dense<[5.438, 4.996, 6.254, 5.83]> : tensor<4xf16>
// observed: dense<[5.438, 4.996, 0x7C00, 5.83]> : tensor<4xf16>
// why: acosh is expanded in f16, where the square of 260 overflows.
module {
  func.func @main(%arg0: tensor<4xi32>, %arg1: tensor<4xf16>) -> tensor<4xf16> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xi32>) outs(%arg1 : tensor<4xf16>) {
    ^bb0(%arg2: i32, %arg3: f16):
      %1 = arith.uitofp %arg2 : i32 to f16
      %2 = math.acosh %1 fastmath<ninf> : f16
      linalg.yield %2 : f16
    } -> tensor<4xf16>
    return %0 : tensor<4xf16>
  }
}
