// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1x1x2xi32>
// why: A reverse is moved across a map as if that were a binary op.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32> {
    %0 = stablehlo.constant dense<0> : tensor<1x1x1x2xi32>
    %1 = "stablehlo.map"(%0, %arg0) <{dimensions = array<i64: 0, 1, 2, 3>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %2 = stablehlo.constant dense<-1> : tensor<i32>
      %3 = stablehlo.multiply %2, %arg1 : tensor<i32>
      stablehlo.return %3 : tensor<i32>
    }) : (tensor<1x1x1x2xi32>, tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
    %4 = stablehlo.reverse %1, dims = [0, 1, 3] : tensor<1x1x1x2xi32>
    return %4 : tensor<1x1x1x2xi32>
  }
}
