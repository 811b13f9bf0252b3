// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// expect: dense<[0, 1]> : tensor<2xi32>
// expect: dense<[0, 1]> : tensor<2xi32>
// observed: dense<[0, 1]> : tensor<2xi32>
// observed: dense<0> : tensor<2xi32>
// why: A scatter into an iota that is also returned loses the elements that it does not update.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
    %0 = stablehlo.iota dim = 0 : tensor<2xi32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      stablehlo.return %arg3 : tensor<i32>
    }) : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    return %0, %1 : tensor<2xi32>, tensor<2xi32>
  }
}
