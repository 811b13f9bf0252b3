// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// reason: INTERNAL: during context [hlo verifier]: Expected the sort_dimension -3 of sort to be non-negative and smaller than the rank 3 of the operand(s).    Suspected Python Code Location:   -:3  Failed after pipeline-start
// why: A negative dimension, which the spec permits, reaches HLO as it is.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = "stablehlo.sort"(%arg0) <{dimension = -3 : i64}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %1 = stablehlo.compare LT, %arg1, %arg2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
