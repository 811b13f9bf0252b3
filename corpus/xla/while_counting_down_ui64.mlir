// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: A loop that counts a ui64 down aborts the compiler.
// report: none found
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.constant dense<0> : tensor<ui64>
    %1:2 = stablehlo.while(%arg2 = %0, %arg3 = %arg0) : tensor<ui64>, tensor<i32>
    cond {
      %2 = stablehlo.constant dense<1> : tensor<ui64>
      %3 = stablehlo.compare GE, %arg2, %2 : (tensor<ui64>, tensor<ui64>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
      %5 = stablehlo.add %arg2, %4 : tensor<ui64>
      stablehlo.return %5, %arg1 : tensor<ui64>, tensor<i32>
    }
    return %1#1 : tensor<i32>
  }
}
