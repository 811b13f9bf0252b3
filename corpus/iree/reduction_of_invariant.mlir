// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<i32>
// expect: dense<2> : tensor<i32>
// observed: dense<1> : tensor<i32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%arg0 : tensor<2xi32>) outs(%arg1 : tensor<i32>) {
    ^bb0(%arg2: i32, %arg3: i32):
      %1 = arith.constant 1.000000e+00 : f32
      %2 = arith.fptosi %1 : f32 to i32
      %3 = arith.addi %arg3, %2 : i32
      linalg.yield %3 : i32
    } -> tensor<i32>
    return %0 : tensor<i32>
  }
}
