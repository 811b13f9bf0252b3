// Beside any quantiser, the offset is moved inside the scale.
// target: openvino
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1xf32>
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1xf32>) -> (tensor<1x1xf32>, tensor<1x1xui8>) {
    %0 = "onnx.Constant"() <{value = dense<1.4382567> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.BatchNormalization"(%arg0, %0, %0, %arg2, %0) <{epsilon = 2.500000e-01 : f32}> : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.QuantizeLinear"(%arg1, %0) : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xui8>
    return %1, %2 : tensor<1x1xf32>, tensor<1x1xui8>
  }
}
