// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<64> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<i32>
// observed: dense<1> : tensor<i32>
// why: An integer power looks only at the low bits of its exponent, so 0 to a multiple of 64 is 1.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.power %arg1, %arg0 : tensor<i32>
    return %0 : tensor<i32>
  }
}
