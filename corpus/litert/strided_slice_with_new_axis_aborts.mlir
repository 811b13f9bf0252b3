// target: litert
// options: xnnpack,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2xi32>
// input: dense<1> : tensor<2xi32>
// why: The converter aborts on a strided slice with a new axis and variable bounds.
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>, %arg3: tensor<2xi32>) -> tensor<1x1xf32> {
    %0 = "tfl.strided_slice"(%arg0, %arg1, %arg2, %arg3) <{begin_mask = 2 : i32, ellipsis_mask = 0 : i32, end_mask = 2 : i32, new_axis_mask = 1 : i32, shrink_axis_mask = 0 : i32}> : (tensor<1xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
