// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<1x1x1x1xi32>
// expect: dense<0> : tensor<1x1x1x1xi32>
// expect: dense<0> : tensor<1x1xi32>
// expect: dense<1> : tensor<1x1x1x1xi32>
// observed: dense<1> : tensor<1x1x1x1xi32>
// observed: dense<0> : tensor<1x1xi32>
// observed: dense<1> : tensor<1x1x1x1xi32>
// why: A scatter is done in place before another user has read its operand.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x1x1xi32>) -> (tensor<1x1x1x1xi32>, tensor<1x1xi32>, tensor<1x1x1x1xi32>) {
    %0 = "stablehlo.scatter"(%arg2, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 2, 3], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      stablehlo.return %arg4 : tensor<i32>
    }) : (tensor<1x1x1x1xi32>, tensor<1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
    %1 = stablehlo.constant dense<0> : tensor<1x1xi32>
    return %arg2, %1, %0 : tensor<1x1x1x1xi32>, tensor<1x1xi32>, tensor<1x1x1x1xi32>
  }
}
