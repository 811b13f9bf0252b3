// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<1x1x1xf32>
// expect: dense<0> : tensor<1x1xui8>
// observed: dense<0.0> : tensor<1x1xf32>
// observed: dense<0> : tensor<1x1xui8>
// why: An Add of zeros to a dequantised value is dropped although they have a higher rank.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1xui8>) {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.BatchNormalization"(%arg0, %0, %arg2, %arg1, %0) : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %3 = "onnx.Add"(%1, %2) : (tensor<1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %4 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %5 = "onnx.QuantizeLinear"(%1, %4) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xui8>
    return %3, %5 : tensor<1x1x1xf32>, tensor<1x1xui8>
  }
}
