// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: 0 : i32
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// expect: dense<1.0> : tensor<1x1xf32>
// observed: dense<0xFFC00000> : tensor<1x1xf32>
// why: A power is expanded to exp(y * log(x)), which is NaN for zero to the power of zero.
module {
  func.func @main(%arg0: i32, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<1x1xf32>) outs(%arg1 : tensor<1x1xf32>) {
    ^bb0(%arg3: f32, %arg4: f32):
      %1 = math.fpowi %arg3, %arg0 : f32, i32
      linalg.yield %1 : f32
    } -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
