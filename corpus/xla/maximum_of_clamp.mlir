// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<-1> : tensor<i32>
// expect: dense<0> : tensor<i32>
// observed: dense<-1> : tensor<i32>
// why: max(clamp(a, x, b), a) becomes the clamp, which is wrong if b is below a.
// report: none found
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.clamp %arg0, %arg1, %arg1 : tensor<i32>
    %1 = stablehlo.maximum %0, %arg0 : tensor<i32>
    return %1 : tensor<i32>
  }
}
