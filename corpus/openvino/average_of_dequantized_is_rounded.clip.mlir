// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[[-1], [2]]]]> : tensor<1x1x2x1xi8>
// expect: dense<0.5> : tensor<1x1x1x1xf32>
// expect: dense<0> : tensor<1x1x1x1xui8>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<0> : tensor<1x1x1x1xui8>
// why: The mean of two dequantised values is rounded to a step, although nothing quantises it.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x2x1xi8>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xui8>) {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<1x1x2x1xi8>, tensor<f32>) -> tensor<1x1x2x1xf32>
    %2 = "onnx.AveragePool"(%1) <{kernel_shape = array<i64: 2, 1>}> : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.Clip"(%2) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.QuantizeLinear"(%3, %0) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    return %3, %4 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xui8>
  }
}
