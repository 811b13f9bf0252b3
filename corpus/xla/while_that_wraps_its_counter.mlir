// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<-2147483648> : tensor<i32>
// observed: dense<-2147483640> : tensor<i32>
// why: The trips of a loop whose counter wraps are miscounted.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.constant dense<9> : tensor<i32>
    %1:2 = stablehlo.while(%arg2 = %0, %arg3 = %arg0) : tensor<i32>, tensor<i32>
    cond {
      %2 = stablehlo.constant dense<-2147483648> : tensor<i32>
      %3 = stablehlo.compare GT, %arg2, %2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %4 = stablehlo.constant dense<2147483647> : tensor<i32>
      %5 = stablehlo.add %arg2, %4 : tensor<i32>
      stablehlo.return %5, %arg1 : tensor<i32>, tensor<i32>
    }
    return %1#0 : tensor<i32>
  }
}
