// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x2x1xf32>
// input: dense<1.0> : tensor<2xf32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0.0> : tensor<2xf32>
// expect: dense<[[[-316.22778], [-632.45557]], [[-316.22778], [-632.45557]]]> : tensor<2x2x1xf32>
// observed: dense<[[[-316.22778], [-316.22778]], [[-632.45557], [-632.45557]]]> : tensor<2x2x1xf32>
// why: After a reduction, the mean of a BatchNormalization is spread along the batch, not the channels.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<2x2x1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: tensor<2xf32>) -> tensor<2x2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<-1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceSum"(%arg0, %0) : (tensor<2x2x1xf32>, tensor<1xi64>) -> tensor<2x2x1xf32>
    %2 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %3 = "onnx.BatchNormalization"(%1, %arg1, %arg2, %2, %arg3) : (tensor<2x2x1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2x1xf32>
    return %3 : tensor<2x2x1xf32>
  }
}
