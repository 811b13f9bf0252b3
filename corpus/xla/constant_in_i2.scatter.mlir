// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// expect: dense<[[-2, 1]]> : tensor<1x2xi2>
// observed: dense<[[-2, -1]]> : tensor<1x2xi2>
// why: A scatter into a constant of 2-bit integers changes an element that it does not update.
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1x2xi2> {
    %0 = stablehlo.constant dense<1> : tensor<1x2xi2>
    %1 = stablehlo.constant dense<1> : tensor<1x1xi2>
    %2 = "stablehlo.scatter"(%0, %arg0, %1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<i2>, %arg2: tensor<i2>):
      %3 = stablehlo.add %arg1, %arg2 : tensor<i2>
      stablehlo.return %3 : tensor<i2>
    }) : (tensor<1x2xi2>, tensor<1xi32>, tensor<1x1xi2>) -> tensor<1x2xi2>
    return %2 : tensor<1x2xi2>
  }
}
