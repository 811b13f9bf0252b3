// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<1x12x1xf32>
// input: dense<0.0> : tensor<1x12x3xf32>
// input: dense<0.0> : tensor<1x24xf32>
// input: dense<1.0> : tensor<1x1x3xf32>
// input: dense<1.0> : tensor<1x9xf32>
// expect: dense<0.42102936> : tensor<1x1x1x3xf32>
// observed: dense<0.23105858> : tensor<1x1x1x3xf32>
// why: The peephole weights have no effect.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x12x1xf32>, %arg2: tensor<1x12x3xf32>, %arg3: tensor<1x24xf32>, %arg4: tensor<1x1x3xf32>, %arg5: tensor<1x9xf32>) -> tensor<1x1x1x3xf32> {
    %0 = "onnx.NoValue"() : () -> none
    %1:3 = "onnx.LSTM"(%arg0, %arg1, %arg2, %arg3, %0, %0, %arg4, %arg5) <{hidden_size = 3 : i64}> : (tensor<1x1x1xf32>, tensor<1x12x1xf32>, tensor<1x12x3xf32>, tensor<1x24xf32>, none, none, tensor<1x1x3xf32>, tensor<1x9xf32>) -> (tensor<1x1x1x3xf32>, tensor<1x1x3xf32>, tensor<1x1x3xf32>)
    return %1#0 : tensor<1x1x1x3xf32>
  }
}
