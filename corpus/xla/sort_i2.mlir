// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// flaky: yes
// input: dense<[0, -2]> : tensor<2xi2>
// expect: dense<[0, -2]> : tensor<2xi2>
// observed: dense<[1, -1]> : tensor<2xi2>
// why: Packed 2-bit integers are sorted as if each had a byte.
// report: none found
module {
  func.func @main(%arg0: tensor<2xi2>) -> tensor<2xi2> {
    %0 = "stablehlo.sort"(%arg0) ({
    ^bb0(%arg1: tensor<i2>, %arg2: tensor<i2>):
      %1 = stablehlo.compare GT, %arg1, %arg2 : (tensor<i2>, tensor<i2>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }) : (tensor<2xi2>) -> tensor<2xi2>
    return %0 : tensor<2xi2>
  }
}
