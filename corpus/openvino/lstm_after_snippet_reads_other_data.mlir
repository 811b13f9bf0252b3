// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x2x1xf32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<-1> : tensor<1xi64>
// expect: dense<0.0> : tensor<4xf32>
// expect: dense<0.0> : tensor<1x2x2xf32>
// observed: dense<0.0> : tensor<4xf32>
// observed: dense<2.0> : tensor<1x2x2xf32>
// why: An LSTM of a snippet's result, which is returned too, does not get its zeros.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x2x1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: tensor<1xi64>) -> (tensor<?xf32>, tensor<1x2x2xf32>) {
    %0 = "onnx.GroupNormalization"(%arg0, %arg2, %arg1) <{num_groups = 2 : i64}> : (tensor<2x2x1xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2x1xf32>
    %1 = "onnx.Reshape"(%0, %arg3) : (tensor<2x2x1xf32>, tensor<1xi64>) -> tensor<?xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x8x1xf32>}> : () -> tensor<1x8x1xf32>
    %3 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x8x2xf32>}> : () -> tensor<1x8x2xf32>
    %4:3 = "onnx.LSTM"(%0, %2, %3) <{hidden_size = 2 : i64}> : (tensor<2x2x1xf32>, tensor<1x8x1xf32>, tensor<1x8x2xf32>) -> (tensor<2x1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>)
    return %1, %4#2 : tensor<?xf32>, tensor<1x2x2xf32>
  }
}
