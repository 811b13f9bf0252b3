// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<2x1xi32>
// input: dense<[0.9407937, -2.2557974]> : tensor<2xf32>
// input: dense<1.6696535> : tensor<1xf32>
// input: dense<-1.6521649> : tensor<f32>
// expect: dense<3> : tensor<1xi16>
// expect: dense<-1> : tensor<i64>
// expect: dense<-2.2557974> : tensor<1xf32>
// observed: dense<-2> : tensor<1xi16>
// observed: dense<-1> : tensor<i64>
// observed: dense<-2.2557974> : tensor<1xf32>
// why: A scatter is done in place before another user has read its operand.
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<2xf32>, %arg2: tensor<1xf32>, %arg3: tensor<f32>) -> (tensor<1xi16>, tensor<i64>, tensor<1xf32>) {
    %0 = stablehlo.add %arg2, %arg2 : tensor<1xf32>
    %1 = stablehlo.convert %0 : (tensor<1xf32>) -> tensor<1xi16>
    %2 = "stablehlo.scatter"(%0, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      stablehlo.return %arg5 : tensor<f32>
    }) : (tensor<1xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<1xf32>
    %3 = stablehlo.convert %arg3 : (tensor<f32>) -> tensor<i64>
    return %1, %3, %2 : tensor<1xi16>, tensor<i64>, tensor<1xf32>
  }
}
