// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<2x1xi32>
// input: dense<[[0], [-1]]> : tensor<2x1xi32>
// input: dense<0> : tensor<2xi32>
// expect: dense<[0, -1]> : tensor<2xi32>
// observed: dense<[-1, 0]> : tensor<2xi32>
// why: The fusion emitter writes an update of a scatter with two results to the wrong place.
// report: none found
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xi32>) -> tensor<2xi32> {
    %0:2 = "stablehlo.scatter"(%arg2, %arg2, %arg0, %arg1, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<i32>):
      stablehlo.return %arg6, %arg6 : tensor<i32>, tensor<i32>
    }) : (tensor<2xi32>, tensor<2xi32>, tensor<2x1xi32>, tensor<2x1xi32>, tensor<2x1xi32>) -> (tensor<2xi32>, tensor<2xi32>)
    return %0#0 : tensor<2xi32>
  }
}
