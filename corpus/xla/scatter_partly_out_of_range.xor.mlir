// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<1x2xi32>
// expect: dense<[[0, 1]]> : tensor<1x2xi32>
// observed: dense<0> : tensor<1x2xi32>
// why: The spec skips each update that is out of range. XLA skips its whole window.
// report: none found
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<i32>, %arg2: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1], scatter_dims_to_operand_dims = [1], index_vector_dim = 0>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      %1 = stablehlo.xor %arg3, %arg4 : tensor<i32>
      stablehlo.return %1 : tensor<i32>
    }) : (tensor<1x2xi32>, tensor<i32>, tensor<1x2xi32>) -> tensor<1x2xi32>
    return %0 : tensor<1x2xi32>
  }
}
