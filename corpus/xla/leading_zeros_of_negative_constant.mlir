// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<0> : tensor<i32>
// observed: dense<-32> : tensor<i32>
// why: The constant folder sign-extends to 64 bits before it counts.
// report: none found
module {
  func.func @main() -> tensor<i32> {
    %0 = stablehlo.constant dense<-4> : tensor<i32>
    %1 = stablehlo.count_leading_zeros %0 : tensor<i32>
    return %1 : tensor<i32>
  }
}
