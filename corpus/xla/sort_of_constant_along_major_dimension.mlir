// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; crash on jaxlib 0.12.2
// verdict: miscompile
// flaky: yes
// input: dense<false> : tensor<i1>
// input: dense<[[false, false], [false, true]]> : tensor<2x2xi1>
// input: dense<false> : tensor<2x2xi1>
// expect: dense<[[false, true], [false, false]]> : tensor<2x2xi1>
// observed: dense<[[false, false], [false, true]]> : tensor<2x2xi1>
// why: A constant that is sorted along its first dimension comes back unsorted.
// report: none found
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<2x2xi1>, %arg2: tensor<2x2xi1>) -> tensor<2x2xi1> {
    %0 = stablehlo.constant dense<[[false, false], [false, true]]> : tensor<2x2xi1>
    %1 = "stablehlo.sort"(%0) <{dimension = -2 : i64}> ({
    ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
      %2 = stablehlo.compare GT, %arg3, %arg4 : (tensor<i1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2x2xi1>) -> tensor<2x2xi1>
    return %1 : tensor<2x2xi1>
  }
}
